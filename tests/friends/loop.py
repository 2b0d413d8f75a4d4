"""The steps of a challenge between friends, as the tests take them."""

from games.api import feed as feed_api
from games.services import feed
from tests.api.test_contests import challenge, id_of, read, start
from tests.players import Player, ok


def invite(maker, *players, **fields):
    return challenge(maker, invite=[id_of(player) for player in players], **fields)


def act(player, contest, action, **body):
    return player.post(f"/contests/{contest['id']}/{action}", **body)


def block(player, other):
    ok(player.request("put", f"/me/blocks/{id_of(other)}"), 204)


def win(player, contest, clock=None, seconds=30):
    session = start(player, contest)
    if clock:
        clock.shift(seconds)
    return player.win(session)


def give_up(player, contest):
    return player.abandon(start(player, contest))


def statuses(player, contest):
    return {row["username"]: row["status"] for row in read(player, contest, "/players")["results"]}


def state(contest):
    return read(Player(), contest)["state"]


def on_home(player, **query):
    return [one["id"] for one in ok(player.get("/me/home", **query))["contests"]]


def news():
    """The feed's events about contests, as (type, player, whom to tell)."""
    events = map(feed_api._event, feed.after(0, 1000))
    return [(one["type"], one["player_id"], one["contest"]["notify"]) for one in events if one["contest"]]
