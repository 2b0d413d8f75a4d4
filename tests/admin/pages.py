"""Addresses of the panel, and rows to show on it."""

from typing import NamedTuple

from bs4 import BeautifulSoup
from django.contrib.messages import get_messages
from django.utils import timezone

from accounts.models import DeniedWord
from accounts.services import reports
from games import days
from games.models import OperatorAction, Result
from games.registry import GAMES
from games.services import deals, events, series, service_keys
from tests.players import TRIPEAKS

USERS, DEALS, DAILIES, SESSIONS, RESULTS, QUEUE, LOG, REPORTS, CONTESTS, WORDS, KEYS, SERIES = LISTS = (
    "/admin/accounts/user/",
    "/admin/games/deal/",
    "/admin/games/dailydeal/",
    "/admin/games/gamesession/",
    "/admin/games/result/",
    "/admin/games/flaggedresult/",
    "/admin/games/operatoraction/",
    "/admin/games/reportedplayer/",
    "/admin/games/contest/",
    "/admin/accounts/deniedword/",
    "/admin/games/servicekey/",
    "/admin/games/eventseries/",
)
BOARDS = "/admin/boards/"


def page_of(client, page, row, **query):
    response = client.get(f"{page}{row.pk}/change/", query)
    assert response.status_code == 200
    return response.text


def action_url(page, action, *rows):
    return f"{page}do/{action}/?" + "&".join(f"id={row.pk}" for row in rows)


def act(client, page, action, *rows, reason="Checked it", **fields):
    return client.post(action_url(page, action, *rows), {"reason": reason, **fields})


class DrawnForm(NamedTuple):
    url: str
    values: dict[str, str]


def drawn_form(client, page, action, *rows):
    """What a browser would send if nothing were typed."""
    url = action_url(page, action, *rows)
    form = BeautifulSoup(client.get(url).text, "html.parser").select_one("form.operation")
    boxes = form.select("input[name]:not([type=checkbox]), input[checked]")
    values = {box["name"]: box.get("value", "on" if box["type"] == "checkbox" else "") for box in boxes}
    for menu in form.select("select"):
        values[menu["name"]] = (menu.select_one("[selected]") or menu.option)["value"]
    return DrawnForm(url, values)


def send(client, form, **changes):
    return client.post(form.url, form.values | {"reason": "Checked it"} | changes)


def done(response):
    assert response.status_code == 302, refusal(response)
    return [str(message) for message in get_messages(response.wsgi_request)]


def refusal(response):
    assert response.status_code == 200
    return " ".join(error for errors in response.context["form"].errors.values() for error in errors)


def listed(client, page, **query):
    response = client.get(page, query)
    assert response.status_code == 200
    return response.context["cl"].result_list


def logged():
    """Who, what and why, apart from the fixtures' own grants of access."""
    entries = OperatorAction.objects.exclude(reason="New staff").order_by("pk")
    return list(entries.values_list("operator_name", "action", "reason"))


def fast_win(player, **wish):
    """Today's TriPeaks daily, won in no time, which flags it."""
    session = player.win_unsuspected(player.start(TRIPEAKS, **wish or {"deal": "daily"}))
    return Result.objects.get(session=session["id"])


def daily(days_ahead, slug=TRIPEAKS):
    game = GAMES[slug]
    return deals.schedule_daily(game, days.today() + days_ahead * days.ONE_DAY, deals.prove_for_daily(game, 60))


def pool_deal(slug=TRIPEAKS):
    deal = next(deals.proofs(GAMES[slug], deals.short_number, 60)).pool_deal(GAMES[slug])
    deal.save()
    return deal


def ranks(anyone):
    return [(row["rank"], row["username"]) for row in anyone.board(TRIPEAKS, "daily")["results"]]


def report(reporter, player, reason="Rude name"):
    return reports.report(reporter.user, player.user.player_id, reason)[0]


def event(**changes):
    now = timezone.now()
    terms = {"title": "Spring Cup", "game": TRIPEAKS, "deals": 1, "face_up": False, "difficulty": None}
    return events.schedule_event(**terms | {"opens_at": now, "closes_at": now + days.ONE_DAY} | changes)


def a_row_of_each_list(player, stranger):
    win = fast_win(player)
    report(stranger, player)
    rows = {USERS: player.user, REPORTS: player.user, RESULTS: win, QUEUE: win, SESSIONS: win.session}
    word = DeniedWord.objects.create(word="rude", key="rude")
    return rows | {
        DEALS: pool_deal(),
        DAILIES: daily(1),
        CONTESTS: event(),
        SERIES: series.start(event(title="Weekly Cup"), "week"),
        WORDS: word,
        KEYS: service_keys.create("Push")[0],
    }
