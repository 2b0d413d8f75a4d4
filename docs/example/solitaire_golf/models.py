from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from packaging.version import InvalidVersion, Version

PLATFORMS = {"android": "Android", "ios": "iOS", "web": "Web"}


class Achievement(models.Model):
    """One that a player has earned."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=40)
    earned_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="golf_earned_once")]

    def __str__(self) -> str:
        return self.name


class RemoteSetting(models.Model):
    key = models.SlugField(unique=True)
    value = models.JSONField(help_text='JSON, such as true, 3 or "Text in quotes".')
    until = models.DateTimeField(null=True, blank=True, help_text="In UTC. The setting is then removed.")

    def __str__(self) -> str:
        return self.key


def check_version(text: str) -> None:
    try:
        Version(text)
    except InvalidVersion:
        raise ValidationError("A version is like 2.10 or 2.10.1.", "bad_version") from None


class MinimumVersion(models.Model):
    platform = models.CharField(primary_key=True, choices=PLATFORMS)
    version = models.CharField(max_length=40, validators=[check_version], help_text="Older apps are told to update.")

    def __str__(self) -> str:
        return f"{self.get_platform_display()} {self.version}"
