"""Contests on sealed deals: a player's challenge, or the operator's public event."""

import uuid
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from accounts.services import titles
from games.models.deals import DIFFICULTIES

MAX_DEALS = 10
MAX_TITLE_LENGTH = titles.MAX_LENGTH
MAX_INVITED = 20


class Contest(models.Model):
    """The same few deals for every entrant, with one attempt at each between two moments."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)  # random: it is the invitation
    game = models.CharField(max_length=40)
    public = models.BooleanField(default=False, help_text="An event, listed for all. Otherwise a player's challenge.")
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    maker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="challenges"
    )
    deals = models.SmallIntegerField(default=1)
    face_up = models.BooleanField(default=False)
    difficulty = models.CharField(max_length=10, blank=True, choices=DIFFICULTIES)
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    ready = models.BooleanField(default=False, help_text="Every round has its proved deal.")
    created_at = models.DateTimeField(default=timezone.now)
    by_invitation = models.BooleanField(default=False, db_default=False, help_text="Only those invited can enter.")
    rematch_of = models.UUIDField(null=True, blank=True, help_text="The challenge before. It may have been removed.")
    title_from = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="lent_titles",
        db_index=False,
        db_constraint=False,  # as for an invitation
        help_text="Who wrote the title, if a rematch took it over from another player.",
    )
    # What `games.services.closing` keeps.
    planned_close = models.DateTimeField(null=True, blank=True, help_text="Set if it closed sooner than that.")
    awaits_close = models.BooleanField(default=True, db_default=True, help_text="The feed has not told of its close.")
    unsettled = models.BooleanField(
        default=False, db_default=False, help_text="It may be over, or copies of its close may be out of date."
    )

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(deals__range=(1, MAX_DEALS)), name="contest_has_deals"),
            models.CheckConstraint(condition=Q(closes_at__gt=F("opens_at")), name="contest_opens_first"),
        ]
        indexes = [
            models.Index(fields=["closes_at"], condition=Q(public=True), name="events_by_close"),
            models.Index(fields=["opens_at"], condition=Q(ready=False), name="contests_to_prepare"),
            models.Index(fields=["created_at"], name="contests_by_age"),
            models.Index(fields=["rematch_of"], condition=Q(rematch_of__isnull=False), name="rematches"),
            models.Index(fields=["title_from"], condition=Q(title_from__isnull=False), name="lent_titles"),
            models.Index(fields=["closes_at"], condition=Q(awaits_close=True), name="contests_to_close"),
            models.Index(fields=["closes_at"], condition=Q(unsettled=True), name="contests_to_settle"),
        ]

    def __str__(self) -> str:
        return self.title or f"Challenge {self.id}"

    @property
    def board(self) -> str:
        return self.board_of(self.id)

    @staticmethod
    def board_of(contest_id: uuid.UUID) -> str:
        """The name under which a contest's standings are stored."""
        return f"contest/{contest_id}"

    @property
    def has_opened(self) -> bool:
        return self.closed_early or timezone.now() >= self.opens_at

    @property
    def has_closed(self) -> bool:
        """An early close holds on every host at once, even one whose clock is behind."""
        return self.closed_early or timezone.now() >= self.closes_at

    @property
    def closed_early(self) -> bool:
        return self.planned_close is not None

    @property
    def author_id(self) -> int | None:
        """Who answers for a challenge's title."""
        return self.title_from_id or self.maker_id

    @property
    def planned_length(self) -> timedelta:
        return (self.planned_close or self.closes_at) - self.opens_at


class ContestDeal(models.Model):
    """One round's proved deal. Kept apart from the pool, so that no query for a pack or a number can find it."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="rounds", db_index=False)
    round = models.SmallIntegerField(help_text="From 1.")
    number = models.BigIntegerField()
    line = models.TextField(help_text="A winning line, as moves between spaces.")
    difficulty = models.CharField(max_length=10, choices=DIFFICULTIES)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "round"], name="one_deal_a_round")]

    def __str__(self) -> str:
        return f"Round {self.round} of contest {self.contest_id}"


class PlayerStatus(models.TextChoices):
    INVITED = "invited"
    PLAYING = "playing"
    FINISHED = "finished"
    DECLINED = "declined"


class ContestEntry(models.Model):
    """A player made the contest, or has started one of its rounds."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entries")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="contest_entries", db_index=False)
    joined_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField(help_text="The contest's, copied so that an index finds a player's open ones.")
    status = models.CharField(
        max_length=10, choices=PlayerStatus, default=PlayerStatus.PLAYING, db_default=PlayerStatus.PLAYING
    )
    unopened = models.BooleanField(default=True, db_default=True, help_text="The player has not seen how it ended.")

    class Meta:
        verbose_name_plural = "contest entries"
        constraints = [models.UniqueConstraint(fields=["user", "contest"], name="one_entry_a_contest")]
        indexes = [
            models.Index(fields=["user", "closes_at"], name="entries_by_close"),
            models.Index(fields=["user", "closes_at"], condition=Q(status="playing"), name="entries_in_play"),
            models.Index(fields=["user", "closes_at"], condition=Q(unopened=True), name="entries_unopened"),
            models.Index(fields=["contest", "joined_at"], name="entries_by_age"),
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} in contest {self.contest_id}"


class Invitation(models.Model):
    """A player who was invited and has not entered. Entering replaces it with an entry."""

    # No constraints, so that a host of an earlier release, which does not know this table, can still delete both.
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="invitations", db_constraint=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="contest_invitations",
        db_index=False,
        db_constraint=False,
    )
    status = models.CharField(max_length=10, choices=PlayerStatus, default=PlayerStatus.INVITED)
    delivered = models.BooleanField(help_text="If not, the player's settings or a block stopped it. Only they know.")
    created_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField(help_text="The contest's, copied as in an entry.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "contest"], name="one_invitation_a_contest")]
        indexes = [
            models.Index(
                fields=["user", "closes_at"], condition=Q(status="invited", delivered=True), name="invitations_waiting"
            )
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} invited to contest {self.contest_id}"
