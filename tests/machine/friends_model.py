"""What the manual says of challenges by invitation, on top of the plain recount."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from tests.machine.model import Model, Person, grouped


@dataclass(eq=False)
class Challenge:
    id: str
    game: str
    deals: int
    closes: datetime
    maker: Person = field(repr=False)
    players: set = field(repr=False)
    entered: set = field(repr=False)
    declined: set = field(default_factory=set, repr=False)
    closed_early: bool = False
    rematch_of: "Challenge | None" = field(default=None, repr=False)


class FriendsModel(Model):
    def __init__(self):
        super().__init__()
        self.challenges, self.news = [], Counter()

    def attempts(self, challenge, person):
        return [game for game in self.of(person) if game.contest == challenge.id]

    def status(self, challenge, person):
        if person in challenge.declined:
            return "declined"
        if person not in challenge.entered:
            return "invited"
        rounds = grouped(self.attempts(challenge, person), lambda game: game.round).values()
        mine = [min(tries, key=lambda game: (game.set_aside, not game.first_sight, game.started)) for tries in rounds]
        return "finished" if sum(game.over for game in mine) == challenge.deals else "playing"

    def statuses(self, challenge):
        return {person: self.status(challenge, person) for person in challenge.players if not person.banned}

    def settle(self, present, now):
        """Close each challenge that waits for no one."""
        for challenge in self.challenges:
            challenge.players &= set(present)
            if now < challenge.closes and not {"invited", "playing"} & set(self.statuses(challenge).values()):
                challenge.closes, challenge.closed_early = now, True
                for game in self.games:
                    game.closes = now if game.contest == challenge.id else game.closes

    def merge(self, guest, account, now):
        for challenge in (one for one in self.challenges if guest in one.players):
            sides = {guest, account} & challenge.players
            if not sides <= challenge.declined:
                challenge.declined -= sides
            for group in (challenge.players, challenge.entered, challenge.declined):
                if guest in group:
                    group.remove(guest)
                    group.add(account)
            challenge.maker = account if challenge.maker is guest else challenge.maker
        super().merge(guest, account, now)
