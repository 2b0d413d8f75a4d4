# A simulated player, for rating deals. It reads only the waste and the uncovered cards, and draws when none fits.

cdef enum:
    WHIM_ODDS = 4  # one turn in this many, it takes any card that fits rather than the start of the longest run


cdef int longest_run(const u8* deck, const u32* fits, u32 showing, int place) noexcept nogil:
    showing ^= <u32>bit(place)
    cdef u64 options = showing & fits[rank_of(deck[place])]
    cdef int longest = 0, step
    while options:
        step = lowest(options)
        longest = max(longest, longest_run(deck, fits, showing, step))
        # Another card of the same rank would give the same run.
        options &= ~(fits[rank_above(rank_of(deck[step]))] & fits[rank_below(rank_of(deck[step]))])
    return longest + 1


cdef u64 best_starts(const u8* deck, const u32* fits, u32 showing, u64 options) noexcept nogil:
    cdef u64 best = 0
    cdef int place, run, longest = 0
    while options:
        place = take_lowest(&options)
        run = longest_run(deck, fits, showing, place)
        if run > longest:
            best, longest = 0, run
        if run == longest:
            best |= bit(place)
    return best


cdef bint play_game(const u8* deck, u64* random, Report* report) noexcept nogil:
    cdef u32 fits[RANKS]  # by the rank on the waste; only ever read through a set of uncovered places
    cdef u32 left = ALL_PLACES
    cdef u64 options
    cdef int place, waste = PLACES, drawn = PLACES
    memset(fits, 0, sizeof(fits))
    for place in range(PLACES):
        fits[rank_above(rank_of(deck[place]))] |= bit(place)
        fits[rank_below(rank_of(deck[place]))] |= bit(place)
    while left:
        options = uncovered(left) & fits[rank_of(deck[waste])]
        if options:
            if options & options - 1 and random_below(random, WHIM_ODDS):
                options = best_starts(deck, fits, uncovered(left), options)
            waste = random_member(random, options)
            left ^= <u32>bit(waste)
            record(report, deck[waste], c"w")
        elif drawn == DECK_SIZE - 1:
            return False
        else:
            drawn += 1
            waste = drawn
            record(report, DRAW, 0)
    return True
