from libc.stdlib cimport free
from libc.string cimport memset

from games.solver.bits cimport bit, lowest, random_below, count, u8, u32, u64
from games.solver.engine cimport DRAW, LOST, UNKNOWN, WINNABLE, Engine, Move, Outcome, Report, encode, solution, start_report
from games.solver.visited cimport Visited, visit

from games.rules.tripeaks import COVERS

cdef u32[28] covers = COVERS

cdef struct Search:
    const u8* cards
    int end
    Visited seen
    Report* report


cdef u32 playable(const u8* cards, u32 left, int waste) noexcept nogil:
    cdef u32 found = 0
    cdef int place
    for place in range(28):
        if left >> place & 1 and not left & covers[place] and abs((cards[place] & 15) - (waste & 15)) in (1, 12):
            found |= 1 << place
    return found


cdef Outcome explore(Search* search, u32 left, int drawn, int waste, int depth) noexcept nogil:
    if not left:
        search.report.length = depth
        return WINNABLE
    cdef u64 key = left | <u64>drawn << 32 | <u64>(waste & 15) << 40
    cdef int seen = visit(&search.seen, &key, 1)
    if seen > 0:
        return LOST
    if seen < 0 or search.report.nodes >= search.report.budget:
        search.report.out_of_memory = seen < 0
        return UNKNOWN
    search.report.nodes += 1
    cdef u32 options = playable(search.cards, left, waste)
    cdef Outcome outcome
    while options:
        place = lowest(options)
        options &= options - 1
        search.report.line[depth] = Move(search.cards[place], b"w")
        outcome = explore(search, left ^ 1 << place, drawn, search.cards[place], depth + 1)
        if outcome != LOST:
            return outcome
    if drawn == search.end:
        return LOST
    search.report.line[depth].card = DRAW
    return explore(search, left, drawn + 1, search.cards[drawn], depth + 1)


cdef class TriPeaksEngine(Engine):
    def search(self, position, u64 budget):
        cdef bytes cards = encode((*position.tableau, position.waste, *position.stock))
        cdef Report report
        cdef Search search = Search(cards, len(cards), Visited(NULL, 0, 0), &report)
        cdef u32 left = position.remaining
        cdef Outcome outcome
        start_report(&report, budget)
        with nogil:
            outcome = explore(&search, left, 29, search.cards[28], 0)
        free(search.seen.slots)
        return solution(outcome, &report)

    cdef bint play_deck(self, const u8* deck, u64* random) noexcept nogil:
        cdef u32 left = (1 << 28) - 1, options
        cdef int drawn
        for drawn in range(28, 52):
            options = playable(deck, left, deck[drawn])
            while options:
                for _ in range(random_below(random, count(options))):
                    options &= options - 1
                left ^= 1 << lowest(options)
                options = playable(deck, left, deck[lowest(options)])
        return not left
