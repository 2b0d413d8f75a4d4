from games.rules.cards import Deck

class Engine:
    def win_rate(self, deck: Deck, seed: int) -> float: ...
