"""Removes what no one can use any more."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import RateWindow, Token, User
from accounts.services.account_data import account_data

IDLE_GUEST_LIFE = timedelta(days=30)
GUESTS_PER_RUN = 2000


def purge() -> bool:
    """True if there may be more guests to remove."""
    now = timezone.now()
    RateWindow.objects.filter(ends_at__lt=now).delete()
    Token.objects.filter(last_used_at__lt=now - settings.SOLITAIRE_TOKEN_IDLE).delete()
    old_guests = User.objects.filter(is_guest=True, created_at__lt=now - IDLE_GUEST_LIFE)
    with transaction.atomic():
        # Locked, so that a guest who is registering at this moment is passed over.
        idle = account_data().without_activity(old_guests).select_for_update(skip_locked=True)
        batch = list(idle.values_list("pk", flat=True)[:GUESTS_PER_RUN])
        User.objects.filter(pk__in=batch).delete()
    return len(batch) == GUESTS_PER_RUN
