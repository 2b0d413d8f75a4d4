"""A studio's own system, which knows only the feed and docs/service-events.md."""

from collections import Counter


class Reader:
    def __init__(self, events):
        self.wins = {}  # by session: its player, and why it is not ranked
        self.banned = set()
        for event in events:
            self.read(event)

    def read(self, event):
        kind, player = event["type"], event["player_id"]
        if kind == "game_finished" and event["session"]["won"]:
            self.wins[event["session"]["id"]] = player, event["session"]["why_not"]
        elif news := event["result"]:
            assert self.wins[news["session_id"]] == (player, news["was_why_not"]), "A change was not told."
            assert news["why_not"] != news["was_why_not"], "Nothing changed."
            self.wins[news["session_id"]] = player, news["why_not"]
        elif kind in ("signed_up", "guest_merged"):
            for game, (owner, why_not) in self.wins.items():
                if owner == player:
                    self.wins[game] = event["into"] or player, None if why_not == "guest" else why_not
        elif kind == "account_deleted":
            self.wins = {game: win for game, win in self.wins.items() if win[0] != player}
        elif kind == "banned":
            self.banned.add(player)
        elif kind == "ban_lifted":
            self.banned.remove(player)

    def ranked_wins(self):
        return Counter(player for player, why_not in self.wins.values() if why_not is None)
