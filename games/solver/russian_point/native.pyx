from libc.stdlib cimport free
from libc.string cimport memset, memcpy

from games.solver.bits cimport bit, lowest, random_below, count, u8, u32, u64
from games.solver.engine cimport DRAW, LOST, UNKNOWN, WINNABLE, Engine, Move, Outcome, Report, encode, solution, start_report
from games.solver.visited cimport Visited, visit

cdef u64 ALL = 0x3FFE3FFE3FFE3FFE, KINGS = 0x2000200020002000, ACES = 0x0002000200020002

cdef struct Table:
    u8 under[64]  # a card, or 64 + pile for a floor; under[0] holds one more than the cards left to draw
    u8 top[7]
    u64 shown
    u64 home

cdef struct Search:
    const u8* stock_end
    Visited seen
    Report* report
    bint hops


cdef int pile_of(const Table* table, int card) noexcept nogil:
    while card < 64:
        card = table.under[card]
    return card - 64


cdef void play(Table* table, Move move, const u8* stock_end) noexcept nogil:
    cdef int pile, card = move.card
    if card == DRAW:
        for pile in range(min(7, table.under[0] - 1)):
            table.under[0] -= 1
            card = stock_end[-table.under[0]]
            table.under[card], table.top[pile] = table.top[pile], card
            table.shown |= bit(card)
        return
    pile = pile_of(table, card)
    cdef u8 carried = table.top[pile]
    table.top[pile] = table.under[card]
    if table.under[card] < 64:
        table.shown |= bit(table.under[card])
    if move.target == b"f":
        table.home |= bit(card)
        table.shown &= ~bit(card)
        table.under[card] = 0
    else:
        table.under[card], table.top[move.target - 48] = table.top[move.target - 48], carried


cdef int list_moves(const Table* table, Move* moves, bint hops) noexcept nogil:
    cdef int found = 0, pile, card
    cdef u64 kings
    for pile in range(7):
        card = table.top[pile]
        if card < 64 and (table.home << 1 | ACES) & bit(card):
            moves[found] = Move(card, b"f")
            found += 1
            if table.under[0] == 1:
                return found
    for pile in range(7):
        card = table.top[pile]
        if card < 64 and table.shown & bit(card - 1) and pile_of(table, card - 1) != pile:
            moves[found] = Move(card - 1, 48 + pile)
            found += 1
        kings = table.shown & KINGS if card >= 64 else 0
        while kings:
            if table.under[lowest(kings)] < 64 or hops and table.under[0] > 1:
                moves[found] = Move(lowest(kings), 48 + pile)
                found += 1
            kings &= kings - 1
    if table.under[0] > 1:
        moves[found].card = DRAW
        found += 1
    return found


cdef bint is_dead(const Table* table, const u8* stock_end) noexcept nogil:
    """Whether the game is lost even if an uncovered card stays uncovered and the stock is at hand."""
    cdef u64 bare = 0, shown = table.shown, gone = table.home, home = table.home, going
    cdef int i, card
    cdef bint space = False
    for i in range(7):
        if table.top[i] < 64:
            bare |= bit(table.top[i])
        else:
            space = True
    for i in range(1, table.under[0]):
        bare |= bit(stock_end[-i])
        gone |= bit(stock_end[-i])
    while True:
        while (home << 1 | ACES) & bare & ~home:
            home |= (home << 1 | ACES) & bare
        going = (home | shown & (bare >> 1 | (KINGS if space else 0))) & ~gone
        if not going:
            return home != ALL
        gone |= going
        while going:
            card = table.under[lowest(going)]
            going &= going - 1
            if card < 64:
                bare |= bit(card)
                shown |= bit(card)
            else:
                space = True


cdef Outcome explore(Search* search, const Table* table, int depth) noexcept nogil:
    if table.home == ALL:
        search.report.length = depth
        return WINNABLE
    if is_dead(table, search.stock_end):
        return LOST
    cdef int seen = visit(&search.seen, <u64*>table.under, 8), i
    if seen > 0:
        return LOST
    if seen < 0 or search.report.nodes >= search.report.budget or depth == 190:
        search.report.out_of_memory = seen < 0
        return UNKNOWN
    search.report.nodes += 1
    cdef Move moves[48]
    cdef Table child
    cdef Outcome outcome
    for i in range(list_moves(table, moves, search.hops)):
        child = table[0]
        play(&child, moves[i], search.stock_end)
        search.report.line[depth] = moves[i]
        outcome = explore(search, &child, depth + 1)
        if outcome != LOST:
            return outcome
    return LOST


cdef void lay(Table* table, int card, int pile, bint shown) noexcept nogil:
    table.under[card], table.top[pile] = table.top[pile], card
    table.shown |= <u64>shown << card


cdef void clear(Table* table, int stock) noexcept nogil:
    memset(table, 0, sizeof(Table))
    cdef int pile
    table.under[0] = stock + 1
    for pile in range(7):
        table.top[pile] = 64 + pile


cdef class RussianPointEngine(Engine):
    def search(self, position, u64 budget):
        cdef bytes stock = encode(position.stock)
        cdef Table table
        clear(&table, len(stock))
        for pile, cards in enumerate(position.piles):
            for depth, card in enumerate(encode(cards)):
                lay(&table, card, pile, depth >= position.face_down[pile])
        for suit, rank in enumerate(position.foundations):
            table.home |= <u64>((2 << rank) - 2 << 16 * suit)
        cdef Report report
        cdef Search search = Search(<const u8*>stock + len(stock), Visited(NULL, 0, 0), &report, False)
        cdef Outcome outcome
        start_report(&report, budget)
        with nogil:
            outcome = explore(&search, &table, 0)
            if outcome == LOST:
                free(search.seen.slots)
                search.seen, search.hops = Visited(NULL, 0, 0), True
                outcome = explore(&search, &table, 0)
        free(search.seen.slots)
        return solution(outcome, &report)

    cdef bint play_deck(self, const u8* deck, u64* random) noexcept nogil:
        cdef Table table
        cdef Move moves[48]
        cdef int row, pile, dealt = 0, found
        clear(&table, 27)
        for row in range(7):
            for pile in range((row // 2 + 1) % 4, 7 - (row // 2 + 1) % 4):
                lay(&table, deck[dealt], pile, row == 6)
                dealt += 1
        while True:
            found = list_moves(&table, moves, False)
            if not found:
                return table.home == ALL
            play(&table, moves[random_below(random, found - (table.under[0] > 1))], deck + 52)
