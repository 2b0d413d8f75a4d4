"""Events that repeat by the calendar of the service's time zone."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from games.models.contests import MAX_TITLE_LENGTH, Contest
from games.models.deals import DIFFICULTIES


class Every(models.TextChoices):
    DAY = "day", "Daily"
    WEEK = "week", "Weekly"
    MONTH = "month", "Monthly"


class EventSeries(models.Model):
    """The terms that each repeat gets, and one event's times, from which those of the later ones are counted."""

    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    game = models.CharField(max_length=40)
    deals = models.SmallIntegerField()
    face_up = models.BooleanField()
    difficulty = models.CharField(max_length=10, blank=True, choices=DIFFICULTIES)
    every = models.CharField(max_length=10, choices=Every)
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    day_of_month = models.SmallIntegerField(help_text="Of a monthly opening. A shorter month has it on its last day.")
    made_until = models.DateTimeField(help_text="When the latest repeat was planned to open. The next is made then.")
    stopped = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = "repeating event", "repeating events"
        default_permissions = ["view"]
        constraints = [models.CheckConstraint(condition=Q(closes_at__gt=F("opens_at")), name="series_opens_first")]

    def __str__(self) -> str:
        return self.title


class Repeat(models.Model):
    """A series has had its event for this opening. The row outlives a cancelled event, which is not made again."""

    series = models.ForeignKey(EventSeries, models.CASCADE, related_name="repeats", db_index=False)
    opens_at = models.DateTimeField(help_text="As planned. The event's own may have been edited.")
    # No constraint, so that a host of an earlier release, which does not know this table, can still cancel the event.
    event = models.OneToOneField(Contest, models.DO_NOTHING, related_name="repeat", db_constraint=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["series", "opens_at"], name="repeat_once")]

    def __str__(self) -> str:
        return f"Repeat of series {self.series_id} at {self.opens_at}"
