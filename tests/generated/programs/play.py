"""Arguments: the service's URL, a token, the date of a closed daily, and a file with a later release's session."""

import datetime as dt
import json
import sys
from pathlib import Path

from client import AuthenticatedClient, models
from client.api.accounts import export_my_data, update_settings
from client.api.daily import get_daily_by_date
from client.api.games import list_games
from client.api.rankings import get_stats
from client.api.sessions import create_session, get_hint, get_home, get_replay, list_sessions, make_moves
from client.api.storage import list_storage, put_stored_value

url, token, closed, later = sys.argv[1:]
client = AuthenticatedClient(url, token=token, timeout=60)


def win(game):
    wish = models.NewSessionRequest(game.slug, models.NewSessionRequestDeal.WINNABLE, face_up="face_up" in game.options)
    session = create_session.sync(client=client, body=wish)
    problem = make_moves.sync(session.id, client=client, body=models.MovesRequest(9, ["draw"]))
    print(f"{game.slug}: refused as {problem.code} at version {problem.session.version}")
    while session.status == "playing":
        move = get_hint.sync(session.id, client=client).move
        session = make_moves.sync(session.id, client=client, body=models.MovesRequest(session.version, [move]))
    replayed = len(get_replay.sync(session.id, client=client).moves) == session.move_count
    print(f"{game.slug}: {session.status}, {session.ranked and 'ranked'}, and {replayed and 'replayed'}")


daily = get_daily_by_date.sync("tripeaks", dt.date.fromisoformat(closed), client=client)
print(f"daily {daily.number}, session {list_sessions.sync(client=client).results[0].number}")

for game in list_games.sync(client=client).results:
    win(game)

wins = sum(mode.won for mode in get_stats.sync(client=client).results)
exported, home = export_my_data.sync(client=client), get_home.sync(client=client)
print(f"{wins} wins, {len(exported.sessions)} sessions exported, {len(home.games)} games at home")

settings = update_settings.sync(client=client, body=models.SettingsRequest(autoplay=False))
print(f"autoplay {'on' if settings.autoplay else 'off'}, winnable {'on' if settings.winnable else 'off'}")

unknown = models.Session.from_dict(json.loads(Path(later).read_text()))
print(f"later: {unknown.game}, {unknown.events[0].type_}")

items = list_storage.sync(client=client).results
for item in items:
    put_stored_value.sync(f"copy {item.key}", client=client, body=models.StoreRequest(item.value, 0))
stale = put_stored_value.sync(items[-1].key, client=client, body=models.StoreRequest("late", 0))
print(f"{len(items)} values copied; refused as {stale.code} at version {stale.stored.version}")
