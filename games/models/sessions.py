import uuid
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games import days
from games.models.deals import DIFFICULTIES
from games.registry import GAMES
from games.rules.protocol import Rules, after
from games.rules.shuffle import deck_for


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
    # Enough to know the last request again, and to give it the same events.
    last_request = models.CharField(max_length=32, blank=True)
    previous_move_count = models.IntegerField(default=0)

    hints = models.IntegerField(default=0)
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
        """A daily's number gives away every card, so it is withheld while the day's board is open."""
        return self.date is not None and days.is_open(self.date)

    @property
    def standing_moves(self) -> list[str]:
        return self.moves.split()[: self.move_count]

    def position(self, move_count: int | None = None) -> Any:
        """The position now, or after that many of the stored moves."""
        moves = self.standing_moves if move_count is None else self.moves.split()[:move_count]
        return after(self.rules, self.rules.deal(deck_for(self.number)), moves)

    def ms_at(self, moment: datetime) -> int:
        """The game's clock. Never negative, though web servers' clocks may differ a little."""
        return max(0, (moment - self.created_at) // timedelta(milliseconds=1))
