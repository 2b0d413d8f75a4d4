"""The same players also invite each other, decline, and play again. A challenge must close exactly when it is due."""

from collections import Counter
from datetime import datetime
from unittest.mock import patch

from django.utils import timezone
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from games.api import feed as feed_api
from games.models import GameSession
from games.models.contests import Contest
from games.models.recounts import Recount
from games.selectors import contest_players, contests
from games.services import closing, feed
from tests.machine.friends_model import Challenge, FriendsModel
from tests.machine.machine import ACCOUNTS, MODES, PICKS, PLAYS, SEATS, Service, pick
from tests.players import TRIPEAKS, ok, problem

OTHERS = st.sets(SEATS, min_size=1, max_size=3)
LAST_STEPS = st.sampled_from(["finish", "decline", "ban", "delete", "merge"])


class Friends(Service):
    model_type = FriendsModel

    def __init__(self):
        super().__init__()
        close_now = closing.close_now

        def a_moment_later(contest):
            """As on a real clock, a close comes after the move that causes it."""
            self.clock.shift(0.001)
            close_now(contest)

        self.cleanup.enter_context(patch.object(closing, "close_now", a_moment_later))

    def tick(self, seconds=1):
        self.settle()
        return super().tick(seconds)

    def settle(self):
        self.model.settle(getattr(self, "seats", ()), timezone.now())

    def note(self, game, session):
        challenge = next((one for one in self.model.challenges if one.id == game.contest), None)
        is_news = (
            challenge and timezone.now() < challenge.closes and self.model.status(challenge, game.owner) == "playing"
        )
        super().note(game, session)
        if is_news and game.over:
            self.model.news["round_finished", challenge.id] += 1

    def add_challenge(self, reply, maker, players):
        closes = datetime.fromisoformat(reply["closes_at"])
        challenge = Challenge(reply["id"], reply["game"], reply["deals"], closes, maker, {maker, *players}, {maker})
        self.model.challenges.append(challenge)
        self.model.news["invited", challenge.id] += 1
        return challenge

    def taking_part(self, seat, back):
        person = self.seated(seat)
        challenge = pick([one for one in self.model.challenges if person in one.players], back)
        return (person, challenge) if challenge else (None, None)

    @rule(seat=SEATS, others=OTHERS, mode=MODES, deals=st.integers(1, 2))
    def invite(self, seat, others, mode, deals):
        maker, invited = self.seated(seat), [self.seats[other] for other in sorted(others - {seat})]
        if not maker or not invited:
            return
        terms = {"game": mode[0], "face_up": mode[1], "deals": deals, "hours": 3}
        response = maker.client.post("/contests", **terms, invite=[person.player_id for person in invited])
        if any(person.banned for person in invited):
            assert problem(response) == (400, "invalid")
        elif response.status_code != 409:  # too many are open
            self.add_challenge(ok(response, 201), maker, invited)

    @rule(seat=SEATS, back=st.sampled_from([0, 0, 0, 1, 2]), number=st.integers(1, 2), play=PLAYS)
    def play_a_friend(self, seat, back, number, play):
        person, challenge = self.taking_part(seat, back)
        if not challenge:
            return
        wish = {"game": challenge.game, "contest": challenge.id, "round": min(number, challenge.deals)}
        if not any(game.round == wish["round"] for game in self.model.attempts(challenge, person)):
            is_closed = timezone.now() >= challenge.closes
            if is_closed or person in challenge.declined:
                refusal = (409, "contest_closed") if is_closed else (403, "cannot_enter")
                assert problem(person.client.post("/sessions", **wish)) == refusal
                return
        challenge.entered.add(person)
        self.start(person, play, closes=challenge.closes, **wish)

    @rule(seat=SEATS, back=st.sampled_from([0, 0, 1]))
    def decline(self, seat, back):
        person, challenge = self.taking_part(seat, back)
        if not challenge or timezone.now() >= challenge.closes:
            return
        ok(person.client.post(f"/contests/{challenge.id}/decline"))
        if self.model.status(challenge, person) in ("invited", "playing"):
            challenge.declined.add(person)
            for game in (game for game in self.model.attempts(challenge, person) if not game.over):
                self.note(game, person.client.read({"id": game.id}))

    @rule(seats=st.lists(SEATS, min_size=1, max_size=2), back=PICKS)
    def rematch(self, seats, back):
        for seat in seats:
            person, last = self.taking_part(seat, back)
            if not last:
                continue
            response, others = (
                person.client.post(f"/contests/{last.id}/rematch"),
                {*self.model.statuses(last)} - {person},
            )
            made = [one for one in self.model.challenges if one.rematch_of is last and person in one.players]
            if timezone.now() < last.closes:
                assert problem(response) == (409, "contest_still_open")
            elif made:
                assert ok(response)["id"] == made[0].id
            elif not others:
                assert problem(response) == (409, "no_rematch")
            elif response.status_code == 201 or problem(response) != (409, "too_many_contests"):
                self.add_challenge(ok(response, 201), person, others).rematch_of = last

    @rule(first=PLAYS, last=PLAYS, step=LAST_STEPS, with_a_third=st.booleans())
    def reach_the_last_round(self, first, last, step, with_a_third):
        """The other rules can take these steps too, but seldom all in one run."""
        self.invite(0, {2, 1} if with_a_third else {2}, (TRIPEAKS, False), 1)
        for seat, play in ((0, first), (1, "abandon"), (2, last), (0, "win")):
            self.play_a_friend(seat, 0, 1, play)
        {
            "finish": lambda: self.play_a_friend(2, 0, 1, "abandon"),
            "decline": lambda: self.decline(2, 0),
            "ban": lambda: self.ban_or_unban(2),
            "delete": lambda: self.delete_account(2),
            "merge": lambda: self.sign_in(2, with_a_third),
        }[step]()

    @rule(seat=st.sampled_from(ACCOUNTS), attempt=PLAYS, play=PLAYS)
    def practise(self, seat, attempt, play):
        self.play_the_daily(seat, (TRIPEAKS, False), attempt, False)
        if person := self.seated(seat):
            today = [game for game in self.model.of(person) if game.day == timezone.now().date()]
            wish = {"game": TRIPEAKS, "deal": "daily", "practice": True, "face_up": False}
            if any(game.over and game.slug == TRIPEAKS and not game.practice for game in today):
                self.start(person, play, **wish)
            elif today:
                assert problem(person.client.post("/sessions", **wish)) == (409, "daily_not_over")

    @invariant()
    def all_is_as_recounted(self):
        self.settle()
        super().all_is_as_recounted()
        closing.work_off(600)
        self.model.challenges = [one for one in self.model.challenges if one.players]
        for challenge in self.model.challenges[-3:]:
            self.check_challenge(challenge)
        self.check_news()

    def check_challenge(self, challenge):
        now, row = timezone.now(), Contest.objects.filter(pk=challenge.id).first()
        if row is None:  # purged, as no one had entered it but its deleted maker
            assert now >= challenge.closes
            assert not challenge.entered & challenge.players
            self.model.challenges.remove(challenge)
            return
        statuses, is_closed = self.model.statuses(challenge), now >= challenge.closes
        found = {place.user_id: place.status for place in contest_players.everyone(row)}
        assert found == {person.id: status for person, status in statuses.items()}
        (reply,) = contests.describe([row], None, "")
        assert (reply["state"] == "closed", reply["closed_early"]) == (is_closed, challenge.closed_early)
        # While anyone can still make a ranked attempt, no game may show its number.
        assert {game.is_secret for game in GameSession.objects.filter(contest=row)} <= {not is_closed}
        if not Recount.objects.exists():
            top = self.model.boards(now).get(f"contest/{challenge.id}", [])[:1]
            winners = [one.player_id for one in statuses for user, score in top if user == one.id and score["wins"]]
            assert (reply["winner"] or {}).get("player_id") == (winners[0] if winners and is_closed else None)

    def check_news(self):
        now, known = timezone.now(), {one.id: one for one in self.model.challenges}
        events = (event for event in map(feed_api._event, feed.after(0, 1000)) if event["contest"])
        found = Counter((event["type"], event["contest"]["id"]) for event in events)
        wanted = self.model.news + Counter(("contest_closed", one.id) for one in known.values() if now >= one.closes)
        assert {key: count for key, count in found.items() if key[1] in known} == {
            key: count for key, count in wanted.items() if key[1] in known
        }
