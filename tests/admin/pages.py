"""Addresses of the panel, and rows to show on it."""

from django.contrib.messages import get_messages

from games import days
from games.models import OperatorAction, Result
from games.registry import GAMES
from games.services import deals
from tests.players import TRIPEAKS

USERS, DEALS, DAILIES, SESSIONS, RESULTS, QUEUE, LOG = LISTS = (
    "/admin/accounts/user/",
    "/admin/games/deal/",
    "/admin/games/dailydeal/",
    "/admin/games/gamesession/",
    "/admin/games/result/",
    "/admin/games/flaggedresult/",
    "/admin/games/operatoraction/",
)


def action_url(page, action, *rows):
    return f"{page}do/{action}/?" + "&".join(f"id={row.pk}" for row in rows)


def act(client, page, action, *rows, reason="Checked it", **fields):
    return client.post(action_url(page, action, *rows), {"reason": reason, **fields})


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


def fast_win(player):
    """Today's TriPeaks daily, won in one batch, which flags it."""
    return Result.objects.get(session=player.win(player.start(TRIPEAKS, deal="daily"))["id"])


def daily(days_ahead, slug=TRIPEAKS):
    game = GAMES[slug]
    return deals.schedule_daily(game, days.today() + days_ahead * days.ONE_DAY, deals.prove_for_daily(game, 60))


def pool_deal(slug=TRIPEAKS):
    deal = next(deals.proofs(GAMES[slug], deals.short_number, 60)).pool_deal(GAMES[slug])
    deal.save()
    return deal
