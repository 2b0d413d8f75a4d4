import sys
from types import ModuleType

import pytest
from django.apps import apps
from django.db import OperationalError

from accounts.models import User
from accounts.services import account_data, users
from accounts.tasks import erase_closed_accounts
from tests.players import PASSWORD, Player, ok, problem


def test_every_model_with_a_user_is_covered():
    covered = {model for module in account_data.modules() for model in module.MODELS}
    with_a_user = {
        model
        for model in apps.get_models()
        if not model.__module__.startswith("django.")
        and not model._meta.proxy
        and any(field.related_model is User for field in model._meta.get_fields() if field.concrete)
    }
    assert len(with_a_user) > 8
    assert with_a_user - covered == set(), "List each in MODELS of a module that ACCOUNT_DATA names."


@pytest.fixture
def feature(settings, monkeypatch):
    """A studio's own module, with no members yet."""
    module = ModuleType("feature")
    monkeypatch.setitem(sys.modules, "feature", module)
    settings.ACCOUNT_DATA = [*(known.__name__ for known in account_data.modules()[1:]), "feature"]
    return module


def test_a_module_hears_of_each_change(feature, guest):
    heard = []
    for hook in ("account_registered", "account_changed", "account_deleted", "adopt"):
        setattr(feature, hook, lambda *accounts, hook=hook: heard.append((hook, accounts[-1].is_active)))
    guest.register("newcomer")
    Player.guest().login("newcomer")
    ok(guest.delete("/me"), 204)
    expected = [("account_registered", True), ("account_changed", True), ("adopt", True), ("account_deleted", False)]
    assert heard == expected


def test_the_setting_may_name_one_module(feature, settings, player):
    settings.ACCOUNT_DATA = "feature"
    feature.export = lambda user: {"badges": [user.username]}
    assert account_data.account_data().export(player.user)["badges"] == ["owner"]


def test_a_large_account_is_closed_at_once_and_erased_by_the_worker(feature, player, anyone):
    batches = list(range(9))
    feature.erase = lambda user: bool(batches and batches.pop())
    account = player.user
    ok(player.delete("/me"), 204)
    assert batches
    assert problem(player.get("/me")) == (401, "invalid_token")
    assert problem(anyone.post("/auth/login", login="owner", password=PASSWORD)) == (401, "invalid_credentials")
    with pytest.raises(Exception, match="no longer exists"):
        users.set_banned(account, banned=False)
    successor = Player.registered("owner", email="owner@example.com").user
    assert User.objects.count() == 2
    erase_closed_accounts()
    assert (batches, list(User.objects.all())) == ([], [successor])


def test_a_deletion_stands_if_the_erasing_is_interrupted(feature, player):
    def erase(user):
        del feature.erase
        raise OperationalError("canceling statement due to lock timeout")

    feature.erase = erase
    ok(player.delete("/me"), 204)
    assert (User.objects.count(), User.objects.present().count()) == (1, 0)
    erase_closed_accounts()
    assert not User.objects.exists()


def test_an_erase_that_returns_what_delete_did_comes_to_an_end(feature, guest):
    feature.erase = lambda user: user.tokens.all().delete()
    ok(guest.delete("/me"), 204)
    assert not User.objects.exists()
