"""A broken app stops the start with its package's name. The example's own tests cover one that works."""

import re

import pytest

from tests.extensions.packages import last_words, lay_out, python

CHECK = ("-m", "django", "check")
LIMITS = "from accounts.limits import Limit\nLIMITS = {{{!r}: Limit(5, 60)}}"
EXPORT = "from typing import TypedDict\nclass Export(TypedDict):\n    sessions: int"
CLASHING_TYPE = """
    from typing import TypedDict
    from django.urls import path
    from accounts.http.operations import Call, Endpoint, Operation

    class Token(TypedDict):
        coins: int

    class Wallet(Endpoint):
        @Operation("getWallet", "Shop")
        def get(self, call: Call) -> Token: ...

    urlpatterns = [path("wallet", Wallet.as_view())]
"""
FORGOTTEN_MODEL = """
    from django.db import models

    class Coin(models.Model):
        owner = models.ForeignKey("accounts.User", models.CASCADE)

    class Level(models.Model):
        fans = models.ManyToManyField("accounts.User")
"""
PROTECTED = """
    class Receipt(models.Model):
        coin = models.ForeignKey(Coin, models.PROTECT)
        level = models.ForeignKey(Level, models.PROTECT)
        session = models.ForeignKey("games.GameSession", models.RESTRICT)
"""
TAKEN_ROUTE = "from django.urls import path\nurlpatterns = [path('me/stats', print)]"


def shop(folder, app="shop", **modules):
    files = {f"shop/{name}.py": text for name, text in ({"__init__": ""} | modules).items()}
    lay_out(folder, "studio-shop", files, apps=app)
    return folder


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"app": "shpo"}, "No module named 'shpo'"),
        ({"app": "shop.games", "games": ""}, "solitaire-server has an app labelled 'games' too"),
        ({"models": "def ("}, "SyntaxError"),
        ({"apps": "import django.apps as a\nclass C(a.AppConfig):\n name = 'shop'\n ready = lambda _: 1/0"}, "Zero"),
        ({"limits": LIMITS.format("moves_address")}, "There is a rate limit 'moves_address' already"),
        ({"account_data": EXPORT}, "Export has these fields already: sessions"),
        ({"account_data": "def export(user): ..."}, "has export, and so needs Export"),
        ({"hooks": "def game_ended(game): ..."}, "must take two arguments"),
        ({"hooks": "async def game_ended(player, game): ..."}, "must not be async"),
        ({"tasks": "import celery\n@celery.shared_task\ndef tick(): ...\nPERIODIC = {tick: 0}"}, "a second or more"),
        ({"tasks": "PERIODIC = {print: 60}"}, "PERIODIC maps a Celery task"),
        ({"admin": "import missing_library"}, "No module named 'missing_library'"),
        ({"urls": CLASHING_TYPE}, "Two different types are named Token"),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, dict) else "",
)
def test_a_broken_part_is_named(tmp_path, parts, cause):
    message = last_words(python(shop(tmp_path, **parts), *CHECK))
    assert "studio-shop" in message
    assert cause in message


@pytest.mark.parametrize(
    "command",
    [
        ("-c", "import config.wsgi"),
        ("-m", "celery", "--app=config.celery:app", "worker", "--pool=solo"),
        ("-m", "celery", "--app=config.celery:app", "beat"),
    ],
    ids=["web", "worker", "beat"],
)
def test_no_kind_of_process_starts(tmp_path, command):
    result = python(shop(tmp_path, urls=TAKEN_ROUTE), *command)
    assert "studio-shop cannot be loaded (shop). Its route /api/v1/me/stats is taken" in last_words(result)


def test_an_operator_sets_its_limits_and_a_misspelt_one_is_still_refused(tmp_path):
    shop(tmp_path, limits=LIMITS.format("buying"), models=FORGOTTEN_MODEL)
    passed = python(tmp_path, *CHECK, SOLITAIRE_RATE_LIMITS="buying=1/10,moves=9/9")
    assert passed.returncode == 0, passed.stderr
    assert "shop.Coin: (solitaire.W001) The package studio-shop keeps rows for a player" in passed.stderr
    assert "shop.Level: (solitaire.W001)" in passed.stderr
    refusal = last_words(python(tmp_path, *CHECK, SOLITAIRE_RATE_LIMITS="buyign=1/10"))
    assert "SOLITAIRE_RATE_LIMITS must be" in refusal
    assert "'buying'" in refusal


def test_a_key_that_would_stop_a_deletion_is_refused(tmp_path):
    result = python(shop(tmp_path, models=FORGOTTEN_MODEL + PROTECTED), *CHECK)
    assert result.returncode == 1
    refused = re.findall(r"(\S+): \(solitaire.E002\) The package studio-shop", result.stderr)
    assert refused == ["shop.Receipt.coin", "shop.Receipt.session"]
