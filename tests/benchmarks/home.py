"""What the home screen costs for a player with many challenges, against one with none.

    python -m tests.benchmarks.home [--open 100] [--closed 5000] [--deals 3]

It is the worst case: every open challenge waits for the player, half of them as invitations, and none of the closed
ones has been opened. Both players are asked in turn, so a noisy machine treats them alike.
"""

import argparse
import uuid
from datetime import timedelta

from django.utils import timezone

from tests.benchmarks.in_process import Meter, PlainPlayer, query, service
from tests.players import TRIPEAKS, ok

ROUNDS = 300


def copy_of(row, **changes):
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return type(row)(**values | {"id": uuid.uuid4() if isinstance(row.pk, uuid.UUID) else None} | changes)


def multiply(contest_id, count, step):
    """Copies of a challenge that was made and played through the API, each closing a step after the last."""
    from games.models import GameSession, Result, Standing
    from games.models.contests import Contest

    contest = Contest.objects.get(pk=contest_id)
    games, standings = (
        list(contest.sessions.select_related("result")),
        list(Standing.objects.filter(board=contest.board)),
    )
    deals, places = list(contest.rounds.all()), [*contest.entries.all(), *contest.invitations.all()]
    rows = []
    for index in range(1, count):
        close = contest.closes_at + index * step
        one = copy_of(contest, opens_at=min(close - timedelta(hours=1), timezone.now()), closes_at=close)
        rows += [one, *(copy_of(row, board=one.board) for row in standings)]
        rows += [copy_of(deal, contest_id=one.pk, number=deal.number + index) for deal in deals]
        rows += [copy_of(place, contest_id=one.pk, closes_at=close) for place in places]
        for game in games:
            rows.append(copy_of(game, contest_id=one.pk, contest_closes_at=close, number=game.number + index))
            rows += [copy_of(game.result, session_id=rows[-1].pk)] if game.status == "won" else []
    for model in dict.fromkeys([Contest, GameSession, Result, *map(type, rows)]):
        model.objects.bulk_create((row for row in rows if type(row) is model), batch_size=1000)


def fill(player, rival, options):
    def challenge(maker, other):
        terms = {"game": TRIPEAKS, "face_up": True, "deals": options.deals, "title": "The Friday cup"}
        return ok(maker.post("/contests", **terms, invite=[other.user.player_id]), 201)["id"]

    closed, started, invitation = challenge(player, rival), challenge(player, rival), challenge(rival, player)
    for one, contest, rounds in ((player, closed, 0), (rival, closed, 0), (player, started, 1), (rival, invitation, 0)):
        for _ in range(options.deals - rounds):
            one.win(one.start(TRIPEAKS, contest=contest))
    multiply(closed, options.closed, timedelta(hours=-1))
    for contest in (started, invitation):
        multiply(contest, options.open // 2, timedelta(minutes=1))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name, default in (("open", 100), ("closed", 5000), ("deals", 3)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options, meter = parser.parse_args(), Meter()
    with service():
        idle, busy, rival = (PlainPlayer.registered(name) for name in ("idle", "busy", "rival"))
        fill(busy, rival, options)
        query("VACUUM ANALYZE")
        profile = f"/players/{rival.user.player_id}"
        requests = {"home": ("/me/home", {}), "home, all games": ("/me/home", {"games": "all"})}
        requests |= {"opponents": ("/me/opponents", {}), "a rival's profile": (profile, {})}
        cases = {"none": idle, f"{options.open:,} open and {options.closed:,} closed": busy}
        for name, (path, parameters) in requests.items():
            for _ in range(ROUNDS):
                for case, player in cases.items():
                    with meter(name, case):
                        reply = player.get(path, **parameters)
                    ok(reply)
        print(
            f"{len(ok(busy.get('/me/home'))['contests'])} contests on the home screen;", ok(busy.get(profile))["record"]
        )
    meter.report(requests, cases)


if __name__ == "__main__":
    main()
