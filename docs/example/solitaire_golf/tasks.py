from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from solitaire_golf.models import RemoteSetting


@shared_task
def remove_expired_settings() -> None:
    RemoteSetting.objects.filter(until__lte=timezone.now()).delete()


PERIODIC = {remove_expired_settings: timedelta(seconds=30)}
