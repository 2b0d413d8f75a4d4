"""Removes what no one can use any more. Each row is looked at when it falls due, not on every run."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from accounts.models import RateWindow, Receipt, Token, UsedIdToken, User
from accounts.services import deletion, storage_data, tokens
from accounts.services.account_data import account_data

IDLE_GUEST_LIFE = timedelta(days=30)
GUESTS_PER_RUN = 2000


def purge() -> bool:
    """True if there may be more to remove."""
    now = timezone.now()
    RateWindow.objects.filter(ends_at__lt=now).delete()
    Receipt.objects.filter(expires_at__lt=now).delete()
    UsedIdToken.objects.filter(expires_at__lt=now).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    idle_tokens = Token.objects.filter(of_guest=False, last_used_at__lt=now - settings.SOLITAIRE_TOKEN_IDLE)
    idle_tokens.filter(user__is_guest=True).update(of_guest=True)
    idle_tokens.delete()
    more_leftovers = storage_data.purge_leftovers()
    return _review_guests(now) == GUESTS_PER_RUN or more_leftovers


def _review_guests(now: datetime) -> int:
    """Remove the guests that have been away too long, which is sooner for one who never played."""
    is_due = Q(kept_until=None, created_at__lt=now - IDLE_GUEST_LIFE) | Q(kept_until__lte=now)
    due = User.objects.present().filter(is_due, is_guest=True)
    with transaction.atomic():
        # Locked, so that a guest who is registering at this moment is passed over.
        ids = list(due.select_for_update(skip_locked=True).values_list("pk", flat=True)[:GUESTS_PER_RUN])
        batch = User.objects.filter(pk__in=ids)
        guests = list(batch.annotate(last_seen=Max("tokens__last_used_at")))
        idle = set(account_data().without_activity(batch).values_list("pk", flat=True))
        kept, gone = [], []
        for guest in guests:
            life = IDLE_GUEST_LIFE if guest.pk in idle else tokens.idle_life(guest)
            if guest.last_seen and guest.last_seen + life > now:
                guest.kept_until = guest.last_seen + life
                kept.append(guest)
            else:
                gone.append(guest.pk)
        User.objects.filter(pk__in=idle.intersection(gone)).delete()
        User.objects.bulk_update(kept, ["kept_until"], batch_size=500)
    for guest_id in set(gone) - idle:
        with transaction.atomic():  # one each, since leaving a board may hold up its other players
            leaving = due.select_for_update(no_key=True).filter(pk=guest_id).first()
            if leaving:
                deletion.close(leaving)
        if leaving:
            deletion.erase_soon(leaving)
    return len(ids)
