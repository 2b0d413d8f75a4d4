from typing import Any

from django.core.mail.message import sanitize_address
from rest_framework import serializers

from accounts import names
from accounts.http.parsing import Input, StrictInput


def _password(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=256, trim_whitespace=False, **options)


def _username(**options: Any) -> serializers.CharField:
    rule = f"{names.MIN_LENGTH} to {names.MAX_LENGTH} letters, digits, spaces or `. _ - '`."
    return serializers.CharField(max_length=200, help_text=rule, **options)


def _check_mailable(address: str) -> None:
    try:
        sanitize_address(address, "utf-8")
    except ValueError:
        raise serializers.ValidationError("Mail cannot be sent to this address.") from None


class OptionalEmailField(serializers.EmailField):
    def __init__(self) -> None:
        super().__init__(
            max_length=254, required=False, allow_blank=True, allow_null=True, validators=[_check_mailable]
        )

    def run_validation(self, data: Any = serializers.empty) -> str:
        return super().run_validation(data) or ""


class RegisterRequest(Input):
    username = _username()
    password = _password()
    email = OptionalEmailField()


class LoginRequest(Input):
    login = serializers.CharField(max_length=254, help_text="The name or the email address.")
    password = _password()


class ChangePasswordRequest(Input):
    current_password = _password()
    new_password = _password()


class ResetRequest(Input):
    email = serializers.EmailField(max_length=254)


class ConfirmResetRequest(Input):
    token = serializers.CharField(max_length=200, help_text="From the mail.")
    new_password = _password()


class ProfileRequest(Input):
    username = _username(required=False)
    email = OptionalEmailField()
    current_password = _password(required=False, help_text="Needed to change the email address.")


class SettingsRequest(StrictInput):
    autoplay = serializers.BooleanField(required=False, help_text="Allow taps; if off, only drags move.")
    auto_complete = serializers.BooleanField(required=False, help_text="Finish a game that is as good as won.")
    winnable = serializers.BooleanField(required=False, help_text="Make new deals proved ones.")
    face_up = serializers.BooleanField(required=False, help_text="Show every card, from the next game on.")
