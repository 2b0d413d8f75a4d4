"""What the compiled solvers share: the card code, replies and simulated games."""

from games.rules.cards import RANK_OF, SUITS
from games.solver.protocol import Solution, Verdict

cdef dict CODE_OF = {card: 16 * SUITS.index(card[1]) + rank for card, rank in RANK_OF.items()}
cdef dict CARD_OF = {code: card for card, code in CODE_OF.items()}
cdef tuple VERDICTS = (Verdict.WINNABLE, Verdict.LOST, Verdict.UNKNOWN)


cdef bytes encode(cards):
    return bytes([CODE_OF[card] for card in cards])


cdef object solution(Outcome outcome, const Report* report):
    if report.out_of_memory:
        raise MemoryError("The solver could not grow its table of visited positions.")
    moves = [
        "draw" if report.line[i].card == DRAW else f"{CARD_OF[report.line[i].card]}>{chr(report.line[i].target)}"
        for i in range(report.length if outcome == WINNABLE else 0)
    ]
    return Solution(VERDICTS[outcome], moves, report.nodes)


cdef class Engine:
    cdef Outcome search_deck(self, const u8* deck, Report* report) noexcept nogil:
        return UNKNOWN

    cdef bint play_deck(self, const u8* deck, u64* random) noexcept nogil:
        return False

    def win_rate(self, deck, u64 seed):
        cdef bytes codes = encode(deck)
        cdef const u8* cards = codes
        cdef int wins = 0, games = 200
        with nogil:
            for _ in range(games):
                wins += self.play_deck(cards, &seed)
        return wins / <double>games
