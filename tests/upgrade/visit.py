"""One visit to a recorded database, by whichever code is on the path. Writes what it saw as JSON.

python -P visit.py FACTS_FILE MINUTES_LATER [delete]
"""

import json
import sys
from datetime import datetime, timedelta
from pathlib import Path

import django
import time_machine
from django.test import Client


def leave_what_the_last_release_lacks(player):
    from accounts.services import storage, users
    from games.services import results
    from tests.players import TRIPEAKS, Player, ok

    storage.put(player.user, "save", {"level": 1}, 0)
    player.abandon(player.start(TRIPEAKS, number=3, label="level 1"))
    guest = Player.guest()
    ok(guest.patch("/me", display_name="Samantha"))
    users.set_banned(guest.user, banned=True)
    for voided in (True, False):
        results.set_voided(player.user.results.latest("pk"), voided=voided)


def visit(tokens, clock, *, delete):
    from accounts.models import User
    from tests.api.honest import win_honestly
    from tests.players import TRIPEAKS, Player, ok

    di, guest = Player(tokens["di"]), Player.guest()
    contest = ok(guest.post("/contests", game=TRIPEAKS), 201)
    ok(guest.post("/packs", game=TRIPEAKS, count=1))
    guest.hint(guest.start(TRIPEAKS, number=2))
    for player, wish in ((guest, {"contest": contest["id"]}), (di, {"deal": "winnable"})):
        won = win_honestly(player, player.start(TRIPEAKS, **wish), clock, 10)
        ok(player.post(f"/sessions/{won['id']}/share"), 201)
    guest.login("di")
    export = json.loads(di.get("/me/export").getvalue())
    seen = {
        "code": str(Path(sys.modules["accounts"].__file__).parents[1]),
        "wins": sum(row["won"] for row in ok(di.get("/me/stats"))["results"]),
        "ranked_wins": di.board(TRIPEAKS, "wins")["me"]["wins"],
        "contests": len(export["contests"]),
    }
    if delete:
        user_id = di.user.pk
        ok(di.delete("/me"), 204)
        seen["erased"] = not User.objects.filter(pk=user_id).exists()
    else:
        leave_what_the_last_release_lacks(di)
    # Not through a Player, which takes a type that its schema does not list for a fault.
    key = {"Authorization": f"Bearer {tokens['service']}"}
    events = ok(Client().get("/api/v1/service/events?limit=1000", headers=key))["results"]
    return seen | {"events": [event["type"] for event in events]}


if __name__ == "__main__":
    facts = json.loads(Path(sys.argv[1]).read_text())
    django.setup()
    then = datetime.fromisoformat(facts["now"]) + timedelta(minutes=int(sys.argv[2]))
    with time_machine.travel(then, tick=False) as traveller:
        json.dump(visit(facts["tokens"], traveller, delete="delete" in sys.argv[3:]), sys.stdout)
