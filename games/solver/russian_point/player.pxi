# A simulated player, for rating deals. It knows where cards are face down, and never which they are.

cdef enum:
    EARLY_DRAW_ODDS = 12  # one turn in this many, it overlooks what is left and draws
    WHIM_ODDS = 4  # one turn in this many, it takes any move rather than a promising one


cdef bint play_game(const u8* deck, u64* random, Report* report) noexcept nogil:
    cdef Table table
    cdef u64 homeable, movable
    cdef int card, target
    deal(&table, deck)
    while True:
        homeable = can_go_home(&table)
        movable = 0 if homeable else can_move(&table)
        if table.stock and not homeable and (not movable or random_below(random, EARLY_DRAW_ODDS) == 0):
            draw(&table, deck + DECK_SIZE)
            record(report, DRAW, 0)
            continue
        if homeable:
            card, target = lowest(homeable), FOUNDATION
        elif movable:
            if random_below(random, WHIM_ODDS):
                movable = turning_moves(&table, movable) or movable
            card = random_member(random, movable)
            target = target_of(&table, card)
        else:
            return table.home == CARDS
        move(&table, card, target)
        record(report, card, target_name(target))
