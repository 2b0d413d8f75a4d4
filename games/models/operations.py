"""What the admin panel keeps: the operators' log, and the totals that the worker counts for it."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models.results import Result
from games.models.series import EventSeries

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
    SEND_RESET_LINK = "send_reset_link", "Send reset link"
    SIGN_OUT = "sign_out", "Sign out everywhere"
    VOID_ALL = "void_all", "Void all results"
    EXPORT = "export", "Export data"
    DELETE_ACCOUNT = "delete_account", "Delete account"
    CLOSE_REPORTS = "close_reports", "Dismiss reports"
    DENY_WORD = "deny_word", "Add word"
    ALLOW_WORD = "allow_word", "Remove word"
    CREATE_KEY = "create_key", "Make key"
    REVOKE_KEY = "revoke_key", "Revoke key"
    SCHEDULE_EVENT = "schedule_event", "Schedule event"
    CANCEL_EVENT = "cancel_event", "Cancel event"
    EDIT_EVENT = "edit_event", "Edit event"
    CLOSE_EVENT = "close_event", "Close now"
    REPEAT_EVENT = "repeat_event", "Repeat"
    CHANGE_SERIES = "change_series", "Change repeats"
    STOP_SERIES = "stop_series", "Stop repeating"
    RESUME_SERIES = "resume_series", "Resume repeating"
    REMOVE_TITLE = "remove_title", "Remove title"
    REMOVE_DISPLAY_NAME = "remove_display_name", "Remove display name"


class OperatorAction(models.Model):
    """Who did what, and why. Names are copied in, so an entry outlives a rename."""

    created_at = models.DateTimeField("when", default=timezone.now)
    operator = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    operator_name = models.TextField("who")
    action = models.CharField(max_length=20, choices=Action)
    subject = models.TextField(db_index=True, blank=True, help_text="The row acted on, as `subject_of` names it.")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", help_text="Whom the entry is about."
    )
    summary = models.TextField("what")
    reason = models.CharField("why", max_length=MAX_REASON_LENGTH)
    submission = models.TextField(  # noqa: DJ001 (empty strings would not be unique)
        null=True, unique=True, help_text="Fingerprint of the form that was sent, to recognise a double click."
    )

    secret = ""  # of a service key that this action has just made; never stored

    class Meta:
        verbose_name, verbose_name_plural = "log entry", "log entries"
        default_permissions = ["view"]
        permissions = [("operate", "Can run the operators' actions")]
        constraints = [models.CheckConstraint(condition=~models.Q(reason=""), name="action_has_a_reason")]

    def __str__(self) -> str:
        return f"Log entry {self.pk}"

    @staticmethod
    def subject_of(row: models.Model) -> str:
        # An earlier release links to whatever has a colon, and its log would fail on a page that it lacks.
        mark = "#" if isinstance(row, EventSeries) else ":"
        return f"{(row._meta.concrete_model or row)._meta.label_lower}{mark}{row.pk}"

    @property
    def subject_parts(self) -> tuple[str, str]:
        """The model's label and the row's id. Both are empty if there is no subject."""
        label, _, pk = self.subject.replace("#", ":", 1).partition(":")
        return label, pk


class FlaggedResult(Result):
    """Gives the queue of flagged and held results a page of its own."""

    class Meta:
        proxy = True
        default_permissions = ["view"]


class ReportedPlayer(User):
    """Gives the queue of reports a page of its own."""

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


class WinRate(models.Model):
    """How one day's first attempts at one kind of deal went. The worker counts it, like DayTotal."""

    DAILY = "daily"

    date = models.DateField()
    game = models.CharField(max_length=40)
    face_up = models.BooleanField()
    kind = models.CharField(max_length=10, help_text="`daily`, or the difficulty of other deals.")
    attempts = models.IntegerField()
    wins = models.IntegerField()
    unaided_wins = models.IntegerField(help_text="With no hint and no undo.")
    counted_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "game", "face_up", "kind"], name="win_rate_once")]

    def __str__(self) -> str:
        return f"{self.game} {self.kind} on {self.date}"
