"""Wins, and the leaderboards that are derived from them."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models.sessions import GameSession


class Result(models.Model):
    """A win. It is written in the transaction of the winning move."""

    session = models.OneToOneField(GameSession, models.CASCADE, related_name="result")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="results")
    game = models.CharField(max_length=40)
    face_up = models.BooleanField()
    date = models.DateField(null=True, blank=True, help_text="Of a daily.")
    ranked = models.BooleanField(help_text="A ranked attempt, and for a daily, won before its board closed.")
    hints = models.IntegerField()
    undos = models.BigIntegerField()
    moves = models.BigIntegerField(help_text="Undone ones too.")
    time_ms = models.BigIntegerField()
    best_run = models.IntegerField()
    finished_at = models.DateTimeField(db_index=True)
    flagged = models.BooleanField(default=False, help_text="Implausibly fast, and no operator has looked at it yet.")
    voided = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["finished_at"], condition=Q(flagged=True), name="results_flagged")]

    def __str__(self) -> str:
        return f"{self.game} result {self.pk}"


class Standing(models.Model):
    """A player's row on one board. `games.services.standings` derives it from the player's results."""

    board = models.TextField(db_collation="C")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="standings", db_index=False)
    key = models.BinaryField(help_text="The whole order of the board, tie-breaks included, as bytes.")
    score = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["board", "key"], name="board_order"),
            models.UniqueConstraint(fields=["user", "board"], name="one_standing_a_board"),
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} on {self.board}"


class StandingBucket(models.Model):
    """How many standings lie from `first_key` up to the next bucket of the board.

    A rank is then a sum over buckets plus a count inside one, not a count of the whole board. Triggers on the
    standings keep the buckets right in the same transaction, whatever writes them, cascading deletes included.
    """

    board = models.TextField(db_collation="C")
    first_key = models.BinaryField()
    size = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "first_key"], name="bucket_order")]

    def __str__(self) -> str:
        return f"{self.size} on {self.board}"
