"""How values are written in lists and on a row's page."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html

from games.registry import GAMES

WITHHELD = "Withheld until the board closes"


def link(text: object, page: str, *args: object, **query: str) -> str:
    return format_html('<a href="{}">{}</a>', reverse(f"admin:{page}", args=args, query=query), text)


def duration(ms: int) -> str:
    minutes, tenths = divmod(ms // 100, 600)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{tenths // 10:02}" if hours else f"{minutes}:{tenths / 10:04.1f}"


def moment(field: str, heading: str) -> Callable[[Any, Any], str]:
    """A method for a ModelAdmin that shows a time to the second."""

    @admin.display(description=f"{heading} (UTC)")
    def column(model_admin: Any, row: Any) -> str:
        value: datetime | None = getattr(row, field)
        if value is None:
            return "-"
        return format_html('<time datetime="{}">{}</time>', value.isoformat(), f"{value:%Y-%m-%d %H:%M:%S}")

    return column


class GameColumn:
    @admin.display(description="game")
    def game_name(self, row: Any) -> str:
        name = GAMES[row.game].rules.name if row.game in GAMES else row.game
        return f"{name}, face up" if getattr(row, "face_up", False) else name


class PlayerColumn:
    @admin.display(description="player")
    def player(self, row: Any) -> str:
        return link(row.user.username, "accounts_user_change", row.user_id)
