# Which King stands on which floor. It matters only for what the next draw lays on them.
#
# While a pile is empty, hops reach every arrangement of the bottom Kings and can be undone. So they are put off until
# that ends: a draw, or a King taking the last empty pile. A search with a limit on hops takes them one at a time.


cdef u64 try_hops(Search* search, const Table* table, bint they_change_the_draw) noexcept nogil:
    cdef u64 result, floors, reasons = 0, kings = table.grounded & table.shown
    cdef int king
    if search.hops == ANY_HOPS:
        return try_arrangements(search, table, kings, open_floors(table), DRAW, False) if they_change_the_draw else 0
    while kings and search.hops:
        king, floors = take_lowest(&kings), table.bare & FLOORS
        while floors:
            search.hops -= 1
            result = try_move(search, table, king, pile_of_floor(take_lowest(&floors)), False)
            search.hops += 1
            if not is_reason(result):
                return result
            reasons |= result
    return reasons


cdef u64 try_other_floors(Search* search, const Table* table, int king) noexcept nogil:
    """The other ways to bring a King to a floor, after the first empty one has failed."""
    cdef u64 result, reasons = FLOORS, floors = table.bare & FLOORS
    floors &= floors - 1
    if search.hops == ANY_HOPS:
        if floors:
            return reasons
        result = try_arrangements(search, table, table.grounded & table.shown, open_floors(table), king, False)
        return result | reasons if is_reason(result) else result
    while floors:
        result = try_move(search, table, king, pile_of_floor(take_lowest(&floors)), False)
        if not is_reason(result):
            return result
        reasons |= result
    return reasons


cdef u64 try_arrangements(
    Search* search, const Table* table, u64 kings, u64 floors, int last_move, bint hopped
) noexcept nogil:
    """Put the Kings on the floors in each way but the present one, then play `last_move`: DRAW or another King."""
    if not kings:
        if not hopped:
            return 0
        if last_move == DRAW:
            return try_draw(search, table)
        return try_move(search, table, last_move, first_empty_pile(table), False)
    cdef int floor, occupant, refuge, king = take_lowest(&kings)
    cdef u64 result, reasons = 0, choices = floors
    cdef bint stays
    cdef Table child
    while choices:
        floor = take_lowest(&choices)
        child, occupant, refuge = table[0], table.above[floor], first_empty_pile(table)
        stays = occupant == king
        if not stays:
            if occupant != NOTHING:
                move(&child, occupant, refuge)
            move(&child, king, pile_of_floor(floor))
        result = try_arrangements(search, &child, kings, floors ^ bit(floor), last_move, hopped or not stays)
        if result == WON and not stays:
            record(search.report, king, target_name(pile_of_floor(floor)))
            if occupant != NOTHING:
                record(search.report, occupant, target_name(refuge))
        if not is_reason(result):
            return result
        reasons |= result
    return reasons
