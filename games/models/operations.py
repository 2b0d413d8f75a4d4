"""What the admin panel keeps: the operators' log, and the totals for its chart."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.results import Result

MAX_REASON_LENGTH = 500


class Action(models.TextChoices):
    REFILL_POOL = "refill_pool", "Refill pool"
    REPLACE_DAILY = "replace_daily", "Replace daily"
    VOID = "void"
    RESTORE = "restore"
    CLEAR_FLAG = "clear_flag", "Looks fine"
    BAN = "ban"
    UNBAN = "unban"
    RENAME = "rename"
    SET_ACCESS = "set_access", "Set access"


class OperatorAction(models.Model):
    """Who did what, and why. Names are copied in, so an entry outlives a rename or a deleted account."""

    created_at = models.DateTimeField("when", default=timezone.now)
    operator = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    operator_name = models.TextField("who")
    action = models.CharField(max_length=20, choices=Action)
    subject = models.TextField(db_index=True, blank=True, help_text="The row acted on, as `subject_of` names it.")
    summary = models.TextField("what")
    reason = models.CharField("why", max_length=MAX_REASON_LENGTH)

    class Meta:
        verbose_name, verbose_name_plural = "log entry", "log entries"
        default_permissions = ["view"]
        permissions = [("operate", "Can run the operators' actions")]
        constraints = [models.CheckConstraint(condition=~models.Q(reason=""), name="action_has_a_reason")]

    def __str__(self) -> str:
        return f"Log entry {self.pk}"

    @staticmethod
    def subject_of(row: models.Model) -> str:
        return f"{(row._meta.concrete_model or row)._meta.label_lower}:{row.pk}"


class FlaggedResult(Result):
    """Gives the queue of implausibly fast results a page of its own."""

    class Meta:
        proxy = True
        default_permissions = ["view"]


class DayTotal(models.Model):
    """One day's play, counted by the worker so that the dashboard need not."""

    date = models.DateField(primary_key=True)
    players = models.IntegerField(help_text="Accounts that started a game.")
    games = models.IntegerField()
    wins = models.IntegerField()
    counted_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Totals of {self.date}"
