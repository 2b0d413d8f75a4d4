"""A few players use every feature in a random order. After each step the service must agree with a plain recount."""

import itertools
import random
import uuid
from collections import defaultdict
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch

import time_machine
from django.db import transaction
from django.utils import timezone
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from accounts.services import users
from games import analysis
from games.api import feed as feed_api
from games.models import GameSession, Result, Standing
from games.models.recounts import Recount
from games.registry import GAMES
from games.selectors import leaderboards, ranks, stats
from games.selectors.win_results import win_result
from games.services import contests, feed, recounts, repairs, results, tallies
from tests.feed.reader import Reader
from tests.machine.model import DAY, GRACE, Game, Model, Person, daily_closes
from tests.players import RUSSIAN_POINT, TRIPEAKS, Player, ok, problem

HOUR = timedelta(hours=1)
ACCOUNTS, GUESTS = (0, 1), (2, 3)  # who takes each seat when it is free

# Few choices, some of them likelier, so that two features often meet on one player, one mode and one deal.
SEATS = st.sampled_from([0, 2, 0, 2, 1, 3])
MODES = st.sampled_from([(TRIPEAKS, False)] * 6 + [(TRIPEAKS, True), (RUSSIAN_POINT, False)])
PLAYS = st.sampled_from(["win", "look", "win", "abandon", "win", "look", "move", "probe", "hint", "blind win", "undo"])
AGES = st.sampled_from([3 * HOUR, 48 * HOUR, 2 * HOUR, timedelta(0), 8 * DAY, 20 * DAY])
ENDS = st.sampled_from(["win", "abandon", "win", "open"])
PICKS = st.integers(0, 7)  # counted back from the newest


@cache
def line_from(slug, number, moves):
    """A winning line after these moves, or none."""
    game, session = GAMES[slug], GameSession(game=slug, number=number, moves=" ".join(moves), move_count=len(moves))
    return analysis.solve(game, session.position(), game.solver.deep_budget).moves


def pick(items, back):
    return items[-1 - back % len(items)] if items else None


class Service(RuleBasedStateMachine):
    model_type = Model

    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.cleanup.enter_context(transaction.atomic())
        self.cleanup.callback(transaction.set_rollback, True)
        self.clock = self.cleanup.enter_context(time_machine.travel(datetime(2026, 3, 29, 19, tzinfo=UTC), tick=False))
        numbers = SimpleNamespace(randbelow=random.Random(1).randrange)
        self.cleanup.enter_context(patch("games.services.deals.secrets", numbers))
        self.model, self.contests, self.counting = self.model_type(), [], {}
        self.names = (f"player{number}" for number in itertools.count())

    def teardown(self):
        try:
            self.worker_catches_up()
            self.all_is_as_recounted()
        finally:
            self.cleanup.close()

    @initialize(all_are_large=st.booleans())
    def begin(self, all_are_large):
        if all_are_large:  # then voids, bans and merges leave their recount to the worker
            self.cleanup.enter_context(patch.multiple(recounts, MOST_GAMES_AT_ONCE=0, ROWS_A_LOCK=2))
        self.seats = [self.newcomer(seat) for seat in (*ACCOUNTS, *GUESTS)]
        self.challenge(1, (TRIPEAKS, False), 1)

    def tick(self, seconds=1):
        self.clock.shift(seconds)
        return timezone.now()

    def newcomer(self, seat):
        name = next(self.names) if seat in ACCOUNTS else None
        client = Player.registered(name) if name else Player.guest()
        user = client.user
        if name:
            self.model.events.append(("signed_up", user.player_id, None))
        return Person(user.pk, user.player_id, name, client)

    def seated(self, seat):
        """The player, unless banned."""
        self.tick()
        return None if self.seats[seat].banned else self.seats[seat]

    # ---- Playing ----

    def start(self, person, play, *, closes=None, **wish):
        response = person.client.post("/sessions", **wish)
        assert response.status_code in (200, 201), response.content
        session = response.json()
        if response.status_code == 201:
            self.model.deal(self.new_game(person, session, closes))
        self.play(next(game for game in self.model.games if game.id == session["id"]), play)

    def new_game(self, person, session, closes=None):
        row = GameSession.objects.get(pk=session["id"])
        kind = {
            "chosen": row.deal == "number",
            "offline": row.offline,
            "practice": row.practice,
            "contest": session["contest"],
            "round": row.round,
        }
        closes = daily_closes(row.date) if row.date else closes
        facts = (row.game, row.face_up, row.number, row.created_at)
        return Game(session["id"], person, *facts, day=row.date, closes=closes, last_played=row.updated_at, **kind)

    def play(self, game, play):
        if game.over or game.owner.banned:
            return
        client, row = game.owner.client, GameSession.objects.get(pk=game.id)
        session, line = client.read({"id": game.id}), line_from(game.slug, game.number, tuple(row.standing_moves))
        self.tick(40)
        if play == "win" and line:
            session = client.win_unsuspected(session)
        elif play == "blind win" and line:
            session = client.move(session, *line)
        elif play == "hint":
            client.hint(session)
        elif play == "undo" and session["move_count"]:
            session = client.undo(session)
        elif play == "probe" and game.slug == TRIPEAKS:
            assert client.send(session, "moves", moves=["draw", session["board"]["waste"]]).status_code == 422
        elif play in ("move", "abandon"):
            session = client.move(session, (line or session["legal_moves"])[0]) if session["legal_moves"] else session
            session = client.abandon(session) if play == "abandon" and session["status"] != "won" else session
        self.note(game, session)

    def note(self, game, session):
        row, was_over = GameSession.objects.get(pk=game.id), game.over
        game.version, game.moves, game.hints, game.best_run = row.version, row.moves_made, row.hints, row.best_run
        game.last_played, game.over, game.won = row.updated_at, row.is_over, row.status == "won"
        if game.over and not was_over:
            if game.won:
                game.held, game.score = row.result.held, row.result.score
                assert (session["result"]["ranked"], session["result"]["why_not"]) == (not game.why_not, game.why_not)
            told = (game.id, game.won and not game.why_not, game.why_not if game.won else None, session["finished_at"])
            self.model.events.append(("game_finished", game.owner.player_id, told))

    def known_number(self, back):
        numbers = [game.number for game in self.model.games if not game.closes or game.closes <= timezone.now()]
        return pick([1, *numbers], back)

    @rule(seat=SEATS, mode=MODES, play=PLAYS)
    def take_a_deal(self, seat, mode, play):
        if person := self.seated(seat):
            self.start(person, play, game=mode[0], face_up=mode[1], deal="winnable")

    @rule(seat=SEATS, mode=MODES, back=PICKS, play=PLAYS)
    def choose_a_deal(self, seat, mode, back, play):
        if person := self.seated(seat):
            self.start(person, play, game=mode[0], face_up=mode[1], number=self.known_number(back))

    @rule(seat=st.sampled_from(ACCOUNTS), mode=MODES, play=PLAYS, next_day=st.booleans())
    def play_the_daily(self, seat, mode, play, next_day):
        self.clock.shift(DAY * next_day)
        if person := self.seated(seat):
            self.start(person, play, game=mode[0], face_up=mode[1], deal="daily")

    @rule(back=PICKS, play=PLAYS)
    def go_on(self, back, play):
        if game := pick([game for game in self.model.games if not game.over], back):
            self.play(game, play)

    @rule(seat=SEATS, count=st.integers(1, 3))
    def pack(self, seat, count):
        if person := self.seated(seat):
            found = ok(person.client.post("/packs", game=TRIPEAKS, count=count))["results"]
            assert not {deal["number"] for deal in found} & self.model.has_had(person)
            person.packed |= {deal["number"] for deal in found}

    @rule(seat=SEATS, mode=MODES, back=PICKS, games=st.lists(st.tuples(AGES, ENDS), min_size=1, max_size=3))
    def upload(self, seat, mode, back, games):
        for age, end in games:
            if person := self.seated(seat):
                began, number = timezone.now() - age - timedelta(minutes=5), self.known_number(back)
                game = Game(str(uuid.uuid4()), person, *mode, number, began, chosen=True, offline=True)
                self.model.deal(game)
                self.send_upload(game, end)

    @rule(back=PICKS, end=st.sampled_from(["win", "abandon"]))
    def upload_the_rest(self, back, end):
        games = [game for game in self.model.games if game.offline and not game.version and not game.over]
        if (game := pick(games, back)) and not game.owner.banned:
            self.send_upload(game, end)

    def send_upload(self, game, end):
        line = line_from(game.slug, game.number, ()) or ["draw"]
        moves = line if end == "win" else line[:1]
        body = {"id": game.id, "game": game.slug, "face_up": game.face_up, "number": game.number, "moves": moves}
        times = {"started_at": game.started.isoformat(), "move_times_ms": [1000 * n for n in range(1, len(moves) + 1)]}
        response = game.owner.client.post("/sessions/import", **body, **times, abandoned=end == "abandon")
        assert response.status_code in (200, 201), response.content
        self.note(game, response.json())

    # ---- Contests ----

    @rule(seat=SEATS, mode=MODES, deals=st.integers(1, 2))
    def challenge(self, seat, mode, deals):
        if person := self.seated(seat):
            response = person.client.post("/contests", game=mode[0], face_up=mode[1], deals=deals, hours=3)
            if response.status_code != 409:  # too many are open
                self.contests.append(ok(response, 201))

    @rule(tries=st.lists(st.tuples(SEATS, PLAYS, st.integers(1, 2)), min_size=1, max_size=3))
    def play_rounds(self, tries):
        if not self.contests or datetime.fromisoformat(self.contests[-1]["closes_at"]) < timezone.now() + HOUR / 6:
            self.challenge(next((seat for seat in GUESTS if not self.seats[seat].banned), 0), (TRIPEAKS, False), 2)
        contest = self.contests[-1] if self.contests else None
        for seat, play, round_number in tries if contest else ():
            closes = datetime.fromisoformat(contest["closes_at"])
            if (person := self.seated(seat)) and timezone.now() < closes:
                wish = {"game": contest["game"], "contest": contest["id"], "round": min(round_number, contest["deals"])}
                self.start(person, play, closes=closes, **wish)

    # ---- Accounts ----

    @rule(seat=st.sampled_from([2, 2, 3]), into=st.sampled_from([0, 0, 1]))
    def sign_in(self, seat, into):
        guest, account = self.seated(seat), self.seated(into)
        if not guest or guest.name or not account:
            return
        now, closed = timezone.now(), self.closed_boards()
        guest.client.login(account.name)
        self.model.merge(guest, account, now)
        self.model.events.append(("guest_merged", guest.player_id, None))
        self.seats[seat] = self.newcomer(seat)
        for board, rows in self.closed_boards().items():
            before = [account.id if user == guest.id else user for user in closed[board]]
            assert rows == list(dict.fromkeys(before)), "A merge changed the order of a closed board."

    @rule(guest=PLAYS, account=PLAYS, rounds=st.permutations([1, 1, 2]), guest_first=st.booleans(), late=st.booleans())
    def compete_on_two_devices(self, guest, account, rounds, guest_first, late):
        """The other rules can take these steps too, but seldom all in one run."""
        self.challenge(1, (TRIPEAKS, False), 2)
        tries = [(2, guest, 1), (0, account, rounds[0])]
        self.play_rounds([*(tries if guest_first else tries[::-1]), (1, "win", rounds[1])])
        self.clock.shift(4 * HOUR * late)
        self.sign_in(2, 0)

    def closed_boards(self):
        closed = {
            f"contest/{game.contest}" for game in self.model.games if game.contest and game.closes <= timezone.now()
        }
        return {
            board: [row[0] for row in rows]
            for board, rows in self.model.boards(timezone.now()).items()
            if board in closed
        }

    @rule(seat=st.sampled_from(GUESTS))
    def register(self, seat):
        if (person := self.seated(seat)) and not person.name:
            person.name = next(self.names)
            person.client.register(person.name)
            self.model.events += [(kind, person.player_id, None) for kind in ("signed_up", "renamed")]

    @rule(seat=st.sampled_from([3, 2, 1]))
    def delete_account(self, seat):
        if person := self.seated(seat):
            ok(person.client.delete("/me"), 204)
            self.model.games = [game for game in self.model.games if game.owner is not person]
            self.model.events.append(("account_deleted", person.player_id, None))
            self.seats[seat] = self.newcomer(seat)
            contests.purge_deserted()
            self.contests = [one for one in self.contests if Player().get(f"/contests/{one['id']}").status_code == 200]

    # ---- Operators, the worker and the clock ----

    @rule(back=PICKS, voided=st.booleans())
    def judge(self, back, voided):
        if win := pick([game for game in self.model.games if game.won], back):
            results.set_voided(Result.objects.get(session=win.id), voided=voided)
            self.model.judge(win, voided=voided, now=self.tick())

    @rule(seat=SEATS)
    def void_all(self, seat):
        person = self.seats[seat]
        results.void_all(users.lock(person.id))
        for win in (game for game in self.model.of(person) if game.won):
            win.voided, win.held = True, False
        person.floor.clear()
        person.floor_until_a_void.clear()

    @rule(seat=SEATS)
    def ban_or_unban(self, seat):
        person = next((person for person in self.seats if person.banned), self.seats[seat])
        person.banned = not person.banned
        users.set_banned(users.lock(person.id), banned=person.banned)
        self.model.events.append(("banned" if person.banned else "ban_lifted", person.player_id, None))
        if person.name and person.banned:
            assert problem(person.client.get("/me")) == (401, "invalid_token")
        elif person.name:
            person.client = Player().login(person.name)

    @rule(span=st.sampled_from([4 * HOUR, DAY, 5 * HOUR + GRACE / 2, 8 * DAY]))
    def wait(self, span):
        self.clock.shift(span)

    @rule()
    def repair(self):
        """It finds nothing to put right, but what it finds as a best streak stays."""
        self.worker_catches_up()
        repairs.schedule()
        assert not repairs.work_off(600)
        for person in self.seats:
            for mode in self.model.modes(person):
                self.model.keep_floor(
                    person, mode, self.model.best_streak(person, mode, timezone.now()), timezone.now()
                )

    @precondition(lambda self: Recount.objects.exists())
    @rule(steps=st.integers(1, 3))
    def worker_is_interrupted(self, steps):
        """It goes on later with what it had worked out before."""
        for user_id in Recount.objects.values_list("pk", flat=True):
            counting = self.counting.setdefault(user_id, recounts._steps(user_id))
            if len(list(itertools.islice(counting, steps))) < steps:
                del self.counting[user_id]

    @precondition(lambda self: Recount.objects.exists())
    @rule()
    def worker_catches_up(self):
        for counting in self.counting.values():
            list(counting)
        self.counting.clear()
        assert not recounts.work_off(600)
        ranks.fold_all()

    # ---- The recount ----

    @invariant()
    def all_is_as_recounted(self):
        owed = dict(Recount.objects.values_list("pk", "void_up_to"))
        settled = [person for person in self.seats if not owed.get(person.id)]  # not half voided
        self.check_results(settled)
        self.check_statistics(settled)
        self.check_boards(ignored=owed)
        self.check_feed(settled)

    def check_results(self, people):
        rows = GameSession.objects.filter(user__in=[person.id for person in people]).select_related("result", "user")
        found = {str(row.pk): (row.user_id, (win_result(row, placed=False) or {}).get("why_not")) for row in rows}
        games = (game for person in people for game in self.model.of(person))
        assert found == {game.id: (game.owner.id, game.why_not if game.won else None) for game in games}

    def check_statistics(self, people):
        for person in (person for person in people if self.model.of(person)):
            user = users.lock(person.id)
            for row in stats.stats(user, tallies.current(user))["results"]:
                wanted = self.model.stats(person, (row["game"], row["face_up"]), timezone.now())
                assert {name: row[name] for name in wanted} == wanted

    def check_boards(self, ignored):
        now, found = timezone.now(), defaultdict(list)
        for row in Standing.objects.exclude(user__in=ignored).order_by("board", "key"):
            if "/current/" not in row.board or row.board.endswith(str((now - GRACE).date())):
                found[row.board].append(
                    (row.user_id, {key: row.score[key] for key in row.score.keys() - {"achieved_at"}})
                )
        wanted = {
            board: [row for row in rows if row[0] not in ignored] for board, rows in self.model.boards(now).items()
        }
        assert found == {board: rows for board, rows in wanted.items() if rows}
        for board in () if ignored else sorted(found)[-1:]:
            page = leaderboards.read(board, None, limit=10)
            assert [row["rank"] for row in page.rows] == list(range(1, page.total + 1))
            assert page.total == len(found[board])

    def check_feed(self, people):
        def told(session):
            return session and (session["id"], session["ranked"], session["why_not"], session["finished_at"])

        events = [feed_api._event(row) for row in feed.after(0, 1000)]
        plain = (event for event in events if not event["contest"] and not event["result"])
        assert [(event["type"], event["player_id"], told(event["session"])) for event in plain] == self.model.events
        reader = Reader(events)
        assert reader.banned == {person.player_id for person in self.seats if person.banned}
        half_voided = {person.player_id for person in self.seats if person not in people}
        wins = (game for person in people for game in self.model.of(person) if game.won)
        found = {game: win for game, win in reader.wins.items() if win[0] not in half_voided}
        assert found == {game.id: (game.owner.player_id, game.why_not) for game in wins}
