from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.utils import timezone

from accounts import name_search, name_tails
from accounts.models.users import User


class FormerName(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    name = models.TextField()
    name_key = models.TextField(db_index=True, editable=False)
    forced = models.BooleanField(default=False, help_text="An operator took it away, so the player cannot go back.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            GinIndex(name_search.words("name_key"), name="former_names_by_word"),
            GinIndex(name_tails.tails("name"), name="former_names_by_tail"),
        ]

    def __str__(self) -> str:
        return self.name


class DeniedWord(models.Model):
    """A word or phrase that no new name may hold."""

    word = models.TextField()
    key = models.TextField(db_index=True, editable=False)
    anywhere = models.BooleanField(default=False, help_text="Also refuse it inside longer words.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["word"], name="denied_word_once")]

    def __str__(self) -> str:
        return self.word
