from typing import Any, TypedDict

from django.utils import timezone
from packaging.version import Version
from rest_framework import serializers

from accounts.http.operations import Access, Call, Endpoint, Operation
from accounts.http.parsing import Input, field
from solitaire_golf import achievements
from solitaire_golf.models import PLATFORMS, MinimumVersion, RemoteSetting, check_version


class PlayerAchievements(TypedDict):
    results: list[achievements.PlayerAchievement]


class MyAchievements(Endpoint):
    @Operation("listAchievements", "Golf club", limit="achievements")
    def get(self, call: Call) -> PlayerAchievements:
        """List the achievements, and when I earned each."""
        return {"results": achievements.of_player(call.user)}


class AppQuery(Input):
    platform = field(serializers.CharField(max_length=40, help_text="android, ios or web."))
    app_version = field(serializers.CharField(max_length=40, validators=[check_version]))

    def validate_platform(self, text: str) -> str:
        if text.lower() not in PLATFORMS:
            raise serializers.ValidationError(f"The platforms are {', '.join(PLATFORMS)}.", "invalid_choice")
        return text.lower()


class AppSettings(TypedDict):
    """`min_app_version` is null if the platform has none."""

    settings: dict[str, Any]
    min_app_version: str | None
    update_required: bool


class RemoteSettings(Endpoint):
    @Operation("getRemoteSettings", "Golf club", access=Access.SIGN_IN, limit="remote_settings", etag=True)
    def get(self, call: Call, query: AppQuery) -> AppSettings:
        """Read the remote settings, and whether this app is too old. It needs no token."""
        minimum = MinimumVersion.objects.filter(platform=query.platform).first()
        current = RemoteSetting.objects.exclude(until__lte=timezone.now()).order_by("key")
        return {
            "settings": dict(current.values_list("key", "value")),
            "min_app_version": minimum.version if minimum else None,
            "update_required": minimum is not None and Version(query.app_version) < Version(minimum.version),
        }
