import uuid
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games import competition, positions
from games.models.contests import Contest
from games.models.deals import DIFFICULTIES
from games.registry import GAMES
from games.rules.protocol import Rules

MAX_LABEL_LENGTH = 100


class Status(models.TextChoices):
    PLAYING = "playing"
    STUCK = "stuck"
    WON = "won"
    ABANDONED = "abandoned"


class DealKind(models.TextChoices):
    RANDOM = "random"
    WINNABLE = "winnable"
    DAILY = "daily"
    NUMBER = "number"


class GameSession(models.Model):
    """One attempt at one deal. Its position is never stored: it is the deal plus the moves that stand."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sessions", db_index=False)
    game = models.CharField(max_length=40)
    deal = models.CharField(max_length=10, choices=DealKind)
    number = models.BigIntegerField()
    date = models.DateField(null=True, blank=True, help_text="Of a daily.")
    face_up = models.BooleanField(default=False)
    difficulty = models.CharField(max_length=10, blank=True, choices=DIFFICULTIES)
    ranked = models.BooleanField(default=False, help_text="A first attempt at a deal that the server chose.")
    created_at = models.DateTimeField(default=timezone.now)
    offline = models.BooleanField(default=False, db_default=False, help_text="Played on a device, then imported.")
    practice = models.BooleanField(default=False, db_default=False, help_text="One more try at a daily that is open.")
    label = models.TextField(blank=True, default="", db_default="", help_text="The client's own text.")
    contest = models.ForeignKey(Contest, models.PROTECT, null=True, blank=True, related_name="sessions", db_index=False)
    round = models.SmallIntegerField(null=True, blank=True, help_text="Of a contest, from 1.")
    # Copied from the contest, so that a reply knows whether to withhold the number without another query.
    contest_closes_at = models.DateTimeField(null=True, blank=True)
    set_aside = models.IntegerField(
        default=0,
        db_default=0,
        help_text="0 on its contest's board. After the close, a merge numbers the entries that it takes off.",
    )

    # What a move changes. No index covers these until the game ends, so PostgreSQL updates the row in place.
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    version = models.BigIntegerField(default=0)
    moves = models.TextField(blank=True, help_text="Between spaces: the moves that stand, then those to redo.")
    move_count = models.IntegerField(default=0, help_text="How many of the moves stand.")
    move_times = ArrayField(models.BigIntegerField(), default=list, help_text="Of each that stands, in ms.")
    moves_made = models.BigIntegerField(default=0, help_text="Undone ones too.")
    undos = models.BigIntegerField(default=0)
    best_run = models.IntegerField(default=0)
    updated_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    # Fingerprint of the last request, to recognise a retry, and the move count before it, to repeat its events.
    last_request = models.CharField(max_length=32, blank=True)
    previous_move_count = models.IntegerField(default=0)
    active_ms = models.BigIntegerField(default=0, db_default=0, help_text="Time between moves, long gaps cut short.")

    # Evidence for games.services.fair_play.
    paced_ms = models.BigIntegerField(default=0, db_default=0, help_text="Time between moves, every pause cut short.")
    shown_cards = models.BigIntegerField(
        null=True, blank=True, help_text="A bit for each card that a reply has shown. Kept only on sealed deals."
    )
    shown_places = models.TextField(
        blank=True, default="", db_default="", help_text="The same for cards with twins, by place in the deal. In hex."
    )
    unshown_plays = models.IntegerField(default=0, db_default=0, help_text="Cards played before a reply showed them.")
    last_probe = models.CharField(
        max_length=32,
        blank=True,
        default="",
        db_default="",
        help_text="Fingerprint of the last refusal that cost moves.",
    )

    hints = models.IntegerField(default=0)
    # The version at which each kind of hint was last counted, so that a retry is free.
    hinted_version = models.BigIntegerField(null=True, blank=True)
    fair_hinted_version = models.BigIntegerField(null=True, blank=True)
    hint_line = models.TextField(blank=True, help_text="The winning line of the last hint, from the deal on.")

    idempotency_key = models.CharField(max_length=200, blank=True)
    idempotent_request = models.CharField(max_length=32, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "game", "number"], condition=Q(ranked=True), name="one_ranked_attempt_a_deal"
            ),
            models.UniqueConstraint(
                fields=["user", "idempotency_key"], condition=~Q(idempotency_key=""), name="idempotency_key_once"
            ),
        ]
        indexes = [
            models.Index(fields=["user", "created_at"], name="sessions_of_user"),
            models.Index(fields=["user", "game", "number"], name="attempts_at_deal"),
            models.Index(fields=["user", "game", "date"], condition=Q(date__isnull=False), name="attempts_at_daily"),
            models.Index(fields=["user"], condition=Q(finished_at=None), name="open_sessions"),
            models.Index(fields=["created_at"], name="sessions_by_age"),
            models.Index(fields=["number", "created_at"], name="admin_sessions_by_number"),
            # Stands in for an index on updated_at, which every move would have to rewrite.
            models.Index(fields=["user", "finished_at"], condition=~Q(finished_at=None), name="finished_sessions"),
            models.Index(fields=["contest", "user"], condition=Q(contest__isnull=False), name="attempts_at_contest"),
            models.Index(fields=["user", "label", "created_at"], condition=~Q(label=""), name="sessions_by_label"),
            models.Index(
                fields=["user", "label", "finished_at"],
                condition=~Q(label="") & ~Q(finished_at=None),
                name="finished_sessions_by_label",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} session {self.id}"

    @property
    def rules(self) -> Rules[Any]:
        return GAMES[self.game].rules

    @property
    def is_over(self) -> bool:
        return self.finished_at is not None

    @property
    def is_secret(self) -> bool:
        """The number gives away every card, so it is withheld while the game's daily or contest is open."""
        return competition.is_sealed(self)

    @property
    def standing_moves(self) -> list[str]:
        return self.moves.split()[: self.move_count]

    @property
    def undone_moves(self) -> list[str]:
        """Those that redo would play, the next first."""
        return self.moves.split()[self.move_count :]

    def position(self, move_count: int | None = None) -> Any:
        """The position now, or after that many of the stored moves."""
        moves = self.standing_moves if move_count is None else self.moves.split()[:move_count]
        return positions.position_after(self.id, self.rules, self.number, moves)

    def settle(self, position: Any, moment: datetime) -> None:
        """Bring the status, and all else that follows from the position, up to that moment. Saves nothing."""
        rules = self.rules
        if rules.is_won(position):
            self.status = Status.WON
        elif self.status != Status.ABANDONED:
            self.status = Status.STUCK if rules.is_stuck(position) else Status.PLAYING
        self.best_run = rules.best_run(position)
        self.updated_at = moment
        if self.status in (Status.WON, Status.ABANDONED):
            self.finished_at = moment

    def ms_at(self, moment: datetime) -> int:
        """The game's clock. Never negative, though web servers' clocks may differ a little."""
        return max(0, (moment - self.created_at) // timedelta(milliseconds=1))


class PackedDeal(models.Model):
    """A pool deal that a pack gave this player. They may have practised it, so it is never dealt to them ranked."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="packed_deals", db_index=False)
    number = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "number"], name="deal_packed_once")]

    def __str__(self) -> str:
        return f"Deal {self.number} of user {self.user_id}"
