import pytest

from accounts import name_words
from accounts.http.problems import Invalid
from accounts.models import DeniedWord
from accounts.services import denied_names, reports, titles
from tests.players import ok

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.fixture(autouse=True)
def _deny_list(db):
    DeniedWord.objects.all().delete()
    for word in ("penis", "ass", "whore", "hell", "bully", "green eggs", "1488"):
        denied_names.add(word)
    for word in ("spam", "shit", "\u50bb\u74dc"):
        denied_names.add(word, anywhere=True)


def refusal(text):
    with pytest.raises(Invalid) as raised:
        titles.clean(text)
    return raised.value.body()["error_codes"]


@pytest.mark.parametrize(
    "title",
    [
        "The pen is mightier",
        "Top 5 hits",
        "Beat 455 points, as Sam did",
        "Who're you? He'll win, it's hit or miss",
        "Tom vs Hitesh",
        "Chris Pamplin's class assignment",
        "Admin vs support staff: the official final",
        "Green tea and eggs",
        "Ready...go! Win or lose. Me first",
        "<b>50% & rising</b>\u2026 \u2122",
        f"{FAMILY} {SCOTLAND} \u2764\ufe0f 1\ufe0f\u20e3 \u203c\ufe0f",
        "\u4f60\u771f\u50bb\uff0c\u74dc\u5f88\u751c\uff01",
        "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645 \u0928\u092e\u0938\u094d\u0924\u0947 Vi\u1ec7t",
        "x" * 80,
    ],
)
def test_an_ordinary_title_stays_as_it_is(title):
    assert titles.clean(title) == title


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Friday\n\tnight\u00a0 ", "Friday night"),
        ("a\0b\ud800c\x1b \u202edef\u2066\u200b\U000e0041", "abc def"),
        ("Cafe\u0301" + " " * 200, "Caf\u00e9"),
        ("x" + "\u0301\u200d" * 100, "x\u0301\u200d"),
        ("x" + "".join(map(chr, range(0x363, 0x370))), "x\u0363\u0364\u0365\u0366"),
        (" \u200b\u200d\u3164\u2800\ufe0f", ""),
        ("", ""),
    ],
)
def test_a_title_is_tidied(typed, shown):
    assert titles.clean(typed) == titles.clean(shown) == shown


@pytest.mark.parametrize(
    "word",
    [
        *("ASS", "a s s", "a.s.s", "a-ss", "4ss", "a$$", "@ss", "BigAss99", "asses", "ass's", "\u0430ss", "\u00e4ss"),
        *("a\u200bss", "pe\u200dnis", "\uff41\uff53\uff53", "peeeenis", "pen-is", "p e n 1 s", "bullies", "1488"),
        *("Spamford", "s p a m", "sp am", "sh!t", "bullsh1t", "Green  Eggs", "greeneggs"),
        *("\u4f60\u662f\u50bb\u74dc\u5417", "\u4f60\u662f\u50bb \u74dc"),
    ],
)
def test_a_denied_word_is_seen_through_its_disguises(word):
    assert refusal(word) == refusal(f"Come and play, {word} friends!") == {"title": ["title_denied"]}


@pytest.mark.parametrize(
    "address",
    [
        *("casino.com", "casino.com.", "WWW.casino", "https://casino.example", "casino.to/x", "casino.com.au"),
        *("me@casino.net", "casino\u3002com", "casino\uff0ecom", "casino.\u200dcom", "(casino.com)", "casino.com's"),
    ],
)
def test_a_web_address_is_refused(address):
    assert refusal(address) == refusal(f"Go to {address} now") == {"title": ["title_web_address"]}


def test_a_long_title_is_refused():
    assert refusal("x" * 81) == refusal("\u0301" * 30_000) == {"title": ["title_length"]}


def test_a_title_of_many_pieces_is_not_read_in_every_way(monkeypatch):
    read, original = [], name_words.whole_readings
    monkeypatch.setattr(name_words, "whole_readings", lambda text: read.append(text) or original(text))
    title = "class" + "".join(f"{chr(0x430 + index % 32)}{index % 10}" for index in range(37))
    assert titles.clean(title) == title
    assert len(read) < 10 * len(title)


def test_a_report_keeps_the_title_that_it_was_about(player, stranger):
    reports.report(player.user, stranger.user.player_id, "Rude", title="First")
    reports.report(player.user, stranger.user.player_id, "Rude again", title="Second")
    ok(player.post("/reports", player_id=stranger.user.player_id, reason="And the name"))
    assert [(row["reason"], row["title"]) for row in ok(player.get("/me/export"))["reports"]] == [
        ("And the name", "Second")
    ]
