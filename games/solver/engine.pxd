from games.solver.bits cimport u8, u32, u64

# A card is 16 * suit + rank, with suits from 0 in the order CDHS and ranks from 1 (Ace) to 13 (King).
cdef enum:
    DECK_SIZE = 52
    MAX_LINE = 192
    DRAW = 0  # in place of a move's card

cdef enum Outcome:
    WINNABLE
    LOST
    UNKNOWN

cdef struct Move:
    u8 card
    char target  # as the notation spells it

cdef struct Report:
    u64 nodes
    u64 budget
    bint out_of_memory
    int length
    Move line[MAX_LINE]


cdef class Engine:
    cdef Outcome search_deck(self, const u8* deck, Report* report) noexcept nogil
    cdef bint play_deck(self, const u8* deck, u64* random) noexcept nogil


cdef bytes encode(cards)
cdef object solution(Outcome outcome, const Report* report)


cdef inline void start_report(Report* report, u64 budget) noexcept nogil:
    report.nodes = report.length = report.out_of_memory = 0
    report.budget = budget
