"""What one player does about another."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models.users import User


class Block(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="block_once")]

    def __str__(self) -> str:
        return f"Block {self.pk}"


class Follow(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(User, models.CASCADE, related_name="followers")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "followed"], name="follow_once")]

    def __str__(self) -> str:
        return f"Follow {self.pk}"


class Report(models.Model):
    """A complaint about a player. It is open until an operator resolves it."""

    reporter = models.ForeignKey(User, models.CASCADE, related_name="reports_made")
    player = models.ForeignKey(User, models.CASCADE, related_name="reports_against")
    player_name = models.TextField(help_text="The name when it was reported.")
    title = models.TextField(blank=True, default="", db_default="", help_text="Of their challenge, if it is about one.")
    reason = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    resolved_at = models.DateTimeField(null=True, blank=True)
    outcome = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "reporter"], condition=Q(resolved_at=None), name="report_once")
        ]
        indexes = [models.Index(fields=["player", "id"], condition=Q(resolved_at=None), name="open_reports")]

    def __str__(self) -> str:
        return f"Report {self.pk}"
