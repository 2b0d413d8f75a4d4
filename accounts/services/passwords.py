"""Changing a password, and resetting it by mail."""

import logging
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import errors, names, rate_limits
from accounts.http.problems import Invalid
from accounts.models import ResetRequest, User
from accounts.redis import queue_task
from accounts.sql import claim

logger = logging.getLogger(__name__)

RETRY_MAIL_FOR = timedelta(hours=1)
MAILS_PER_TASK = 50

_RESET_MAIL = """Hello {name},

Someone asked to reset the password of your solitaire account. To choose a new one, open this link within an hour:

{link}

If your app asks for a code, it is:

{token}

If you did not ask for this, ignore this mail. Your password stays as it is.
"""


def check_strength(password: str, user: User, *, field: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Invalid({field: error.messages}) from None


def check_current(user: User, password: str) -> None:
    rate_limits.spend_password_check(user)
    if not user.check_password(password):
        raise errors.WrongPassword({"current_password": ["Give the account's current password."]})


def change(user: User, current_password: str, new_password: str, *, keep_token: int) -> None:
    check_current(user, current_password)
    if not _replace(user, new_password, keep_token=keep_token):
        raise errors.WrongPassword({"current_password": ["The password has just been changed."]})


def request_reset(email: str) -> None:
    """Does the same work for any address: only the worker looks for the account."""
    rate_limits.spend_for_name("reset_account", email)
    ResetRequest.objects.create(email_key=names.match_key(email))
    queue_task("accounts.tasks.send_reset_mail")


def confirm_reset(token: str, new_password: str) -> None:
    user_id, _, signature = token.partition(".")
    user = _resettable().filter(pk=user_id).first() if user_id.isascii() and user_id.isdigit() else None
    if not (user and default_token_generator.check_token(user, signature) and _replace(user, new_password)):
        raise errors.InvalidResetToken({"token": ["The link is wrong, used or expired. Ask for a new one."]})


def _resettable() -> QuerySet[User]:
    return User.objects.filter(is_active=True, is_guest=False)


def _replace(user: User, new_password: str, keep_token: int = 0) -> bool:
    """False if the password changed since `user` was read, so a reset link works once even in a race."""
    check_strength(new_password, user, field="new_password")
    hashed = make_password(new_password)
    with transaction.atomic():
        if not User.objects.filter(pk=user.pk, password=user.password).update(password=hashed):
            return False
        user.tokens.exclude(pk=keep_token).delete()
    return True


def send_owed_mail() -> None:
    ResetRequest.objects.filter(created_at__lt=timezone.now() - RETRY_MAIL_FOR).delete()
    # Newest first, so that addresses that the mail server keeps refusing cannot hold up the others.
    for request_id in ResetRequest.objects.order_by("-pk").values_list("pk", flat=True)[:MAILS_PER_TASK]:
        try:
            _send_once(request_id)
        except (SMTPRecipientsRefused, SMTPDataError, ValueError) as error:  # faults of this one mail
            logger.warning("A reset mail could not be sent (%s).", type(error).__name__)
        except OSError as error:
            logger.warning("The mail server is unavailable (%s); reset mail will be retried.", type(error).__name__)
            return


def _send_once(request_id: int) -> None:
    with claim(f"reset mail {request_id}") as mine:
        request = ResetRequest.objects.filter(pk=request_id).first() if mine else None
        if request is None:  # another worker is sending it, or has
            return
        if user := _resettable().filter(email_key=request.email_key).first():
            token = f"{user.pk}.{default_token_generator.make_token(user)}"
            link = settings.SOLITAIRE_RESET_URL.replace("{token}", token)
            text = _RESET_MAIL.format(name=user.username, link=link, token=token)
            send_mail("Reset your solitaire password", text, None, [user.email])
        request.delete()
