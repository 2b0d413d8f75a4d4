from celery import shared_task

from accounts.services import passwords


@shared_task
def send_reset_mail() -> None:
    passwords.send_owed_mail()
