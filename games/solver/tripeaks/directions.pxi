# The tables that let one sweep run either way: from the first card played, or back from the last.
#
# Time counts draws from the sweep's own end of the stock. Being early never hurts: whoever is early can draw until
# they are late. So a sweep needs only the earliest time at which each rank can come next.

cdef extern from *:
    const u64 EACH_RANK "0x1111111111111ULL"  # a count for each rank takes four bits

cdef enum:
    NEVER = MAX_STOCK + 1
    NOW = RANKS  # beside the ranks' times: the time of the last card taken

cdef struct Times:
    u8 of[16]

cdef struct Direction:
    bint backward
    Times start
    Times after[NEVER][RANKS]  # when each rank can come next, after a card taken at this time with this rank
    u64 supply[NEVER + 1]  # by time: how many stock cards are still there for each rank to be played on
    u64 allowance[RANKS]  # how a card that is being taken counts in the supply test

cdef Times FOLLOWS[RANKS]  # 0 for a rank's neighbours and for NOW, else NEVER
cdef u64 NEIGHBOURS[RANKS]  # a count of one for each of a rank's neighbours
cdef u8 HOLDS_UP[2][PLACES]  # how many places have to wait for this one, forward and backward


cdef void prepare_tables() noexcept:
    cdef int rank, place, backward
    cdef u32 waiting
    for rank in range(RANKS):
        memset(FOLLOWS + rank, NEVER, sizeof(Times))
        FOLLOWS[rank].of[rank_above(rank)] = FOLLOWS[rank].of[rank_below(rank)] = FOLLOWS[rank].of[NOW] = 0
        NEIGHBOURS[rank] = bit(4 * rank_above(rank)) + bit(4 * rank_below(rank))
    for backward in range(2):
        for place in range(PLACES):
            waiting = ALL_PLACES
            while next_places(waiting, backward) & ~bit(place):
                waiting &= ~next_places(waiting, backward) | bit(place)
            HOLDS_UP[backward][place] = count(waiting) - 1


prepare_tables()


cdef inline u32 next_places(u32 left, bint backward) noexcept nogil:
    return lowermost(left) if backward else uncovered(left)


cdef inline Times earlier(Times one, Times other) noexcept nogil:
    cdef int i
    for i in range(16):
        one.of[i] = min(one.of[i], other.of[i])
    return one


cdef inline Times run_on(int rank, u8 time) noexcept nogil:
    """The times for carrying on a run, with no draw."""
    cdef Times times = FOLLOWS[rank]
    cdef int i
    for i in range(16):
        times.of[i] = max(times.of[i], time)
    return times


cdef inline Times all_at(u8 time) noexcept nogil:
    cdef Times times
    memset(&times, time, sizeof(Times))
    return times


cdef void aim_forward(Direction* direction, const u8* waste, int stock) noexcept nogil:
    """`waste[n]` is the card on the waste after n draws."""
    cdef Times after_a_draw = all_at(NEVER)
    cdef u64 supply = 0
    cdef int time, rank
    for time in reversed(range(stock + 1)):
        direction.supply[time] = supply
        for rank in range(RANKS):
            direction.after[time][rank] = earlier(after_a_draw, run_on(rank, time))
        after_a_draw = direction.after[time][rank_of(waste[time])]
        supply += NEIGHBOURS[rank_of(waste[time])]
    for rank in range(RANKS):
        direction.allowance[rank] = bit(4 * rank)  # it needs no supply any more, and still gives some
    direction.backward, direction.start, direction.supply[NEVER] = False, after_a_draw, 0


cdef void aim_backward(Direction* direction, const u8* waste, int stock) noexcept nogil:
    # A card that begins a run needs a draw that it fits, and then any card may have come before that draw.
    cdef u8 before_its_draw[RANKS]
    cdef u64 supply = 0
    cdef int time, rank
    memset(before_its_draw, NEVER, RANKS)
    for time in reversed(range(stock + 1)):
        rank = rank_of(waste[stock - time])
        before_its_draw[rank_above(rank)] = before_its_draw[rank_below(rank)] = time + 1 if time < stock else NEVER
        supply += NEIGHBOURS[rank]
        direction.supply[time] = supply
        for rank in range(RANKS):
            direction.after[time][rank] = earlier(all_at(before_its_draw[rank]), run_on(rank, time))
    for rank in range(RANKS):
        direction.allowance[rank] = -NEIGHBOURS[rank]  # it still needs supply, and gives none to earlier cards
    direction.backward, direction.start, direction.supply[NEVER] = True, all_at(0), 0
