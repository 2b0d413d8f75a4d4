"""What an operator keeps switched off while hosts of an earlier release, which cannot serve it, still run."""

from django.conf import settings

from games import errors


def check_friends_are_on() -> None:
    # A settings module that was written from scratch for an earlier release lacks the name.
    if not getattr(settings, "SOLITAIRE_FRIENDS", True):
        raise errors.SwitchedOff
