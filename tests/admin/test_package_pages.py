"""What a package's usual Django page needs of the panel."""

import json

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.admin.views.autocomplete import AutocompleteJsonView
from django.contrib.sessions.models import Session

from accounts.models import User
from games import admin as games_admin
from games.admin import panel


def test_a_player_is_picked_from_a_popup(operator, player, stranger):
    page = operator.get("/admin/accounts/user/", {"_popup": 1, "_to_field": "id", "q": "own"})
    assert page.text.count("data-popup-opener=") == 1
    assert f'data-popup-opener="{player.user.pk}"' in page.text
    assert operator.get("/admin/accounts/user/", {"_popup": 1, "_to_field": "password"}).status_code == 400


def test_autocomplete_finds_a_player_by_name(operator, player, stranger, rf):
    request = rf.get("/", {"app_label": "games", "model_name": "gamesession", "field_name": "user", "term": "OWN"})
    request.user = operator.user
    found = json.loads(AutocompleteJsonView.as_view(admin_site=panel)(request).content)["results"]
    assert [row["id"] for row in found] == [str(player.user.pk)]


def test_operators_edit_a_page_and_its_inlines_and_viewers_read_them(operator, viewer, monkeypatch):
    monkeypatch.setattr(panel, "_registry", dict(panel._registry))
    monkeypatch.setattr(panel, "package_models", [])
    inline = type("Inline", (admin.TabularInline,), {"model": LogEntry})
    games_admin.add_package_page(Session, type("Page", (admin.ModelAdmin,), {"inlines": [inline]}))
    games_admin.let_staff_see_every_page(type("App", (), {"label": "games"}))
    asked = ("sessions.view_session", "admin.view_logentry", "admin.change_logentry", "games.change_gamesession")
    allowed = [[User.objects.get(pk=staff.user.pk).has_perm(name) for name in asked] for staff in (operator, viewer)]
    assert allowed == [[True, True, True, False], [True, True, False, False]]
