"""These need the package installed, with `solitaire-server[conformance]`."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from config.conformance.players import ok, problem
from solitaire_golf.models import Achievement, MinimumVersion, RemoteSetting
from solitaire_golf.tasks import remove_expired_settings

pytestmark = pytest.mark.django_db(transaction=True)  # a hook runs after a commit

# Taps that win, with scores of 36 and 37.
DEAL_23 = """
    draw 9C draw draw draw 7H 6H draw 3C 4H 3S 2S AH draw JH QC draw QS draw 8C 9H draw 6D 5C 4C 5S 6S 5H draw
    QH JS TH 9S 8D 7D 8H 7S draw draw draw 5D 4S 3D 2C AC 2D AD draw draw 3H
"""
DEAL_18 = """
    AD 2H AH draw KD draw draw draw draw 5D 4C 5H 4S draw JH TH JD draw draw 4H draw 2C AS draw 8C 9C 8H 9D 8S
    7C 6C 5C 6S draw TD JC QD JS QS KS draw 4D 5S draw 8D 7H 6H draw 2D
"""


def win_golf(player, number, taps):
    assert player.move(player.start("golf", number=number), *taps.split())["status"] == "won"


def earned(player):
    return {row["name"]: row["earned_at"] for row in ok(player.get("/me/achievements"))["results"] if row["earned_at"]}


def test_each_achievement_is_earned_once(player, clock):
    player.abandon(player.start("golf", number=1))
    assert earned(player) == {}
    win_golf(player, 23, DEAL_23)
    first = earned(player)
    assert list(first) == ["first_win"]
    clock.shift(60)
    win_golf(player, 18, DEAL_18)
    assert list(earned(player)) == ["first_win", "under_par"]
    player.win(player.start("tripeaks", deal="daily"))
    assert list(earned(player)) == ["first_win", "daily_win", "under_par"]
    assert earned(player)["first_win"] == first["first_win"]


def test_achievements_follow_a_merge_an_export_and_a_deletion(guest, player, clock):
    win_golf(guest, 18, DEAL_18)
    as_guest = earned(guest)
    clock.shift(60)
    player.win(player.start("tripeaks"))
    guest.login("owner")
    assert earned(player) == as_guest
    assert ok(player.get("/me/export"))["achievements"] == ok(player.get("/me/achievements"))["results"]
    ok(player.delete("/me"), 204)
    assert not Achievement.objects.exists()


@pytest.mark.parametrize(("version", "too_old"), [("2.9", True), ("2.10.0-beta.1", True), ("v2.10.0", False)])
def test_an_old_app_is_told_to_update(anyone, version, too_old):
    MinimumVersion.objects.create(platform="ios", version="2.10")
    assert ok(anyone.get("/remote-settings", platform="iOS", app_version=version))["update_required"] == too_old
    assert not ok(anyone.get("/remote-settings", platform="web", app_version=version))["update_required"]


def test_a_bad_query_is_refused_by_name(anyone):
    refusal = anyone.get("/remote-settings", platform="palm", app_version="latest")
    assert refusal.json()["error_codes"] == {"platform": ["invalid_choice"], "app_version": ["bad_version"]}


def test_a_setting_from_the_admin_lasts_until_its_time(anyone, client, clock):
    operator = User.objects.create_user("operator", is_staff=True)
    operator.groups.add(operator.groups.model.objects.get(name="Operators"))
    client.force_login(operator)
    assert "Remote settings" in client.get("/admin/").text
    until = timezone.now() + timedelta(hours=1)
    form = {"key": "banner", "value": '"Sale!"', "until_0": until.date(), "until_1": until.time()}
    assert client.post("/admin/solitaire_golf/remotesetting/add/", form).status_code == 302
    for settings in ({"banner": "Sale!"}, {}):
        assert ok(anyone.get("/remote-settings", platform="web", app_version="1"))["settings"] == settings
        remove_expired_settings()
        assert RemoteSetting.objects.count() == len(settings)
        clock.shift(3600)


def test_reading_achievements_is_limited(guest, settings):
    settings.SOLITAIRE_THROTTLING = True
    for _ in range(60):
        ok(guest.get("/me/achievements"))
    assert problem(guest.get("/me/achievements")) == (429, "rate_limited")
