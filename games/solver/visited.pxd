# A set of whole keys that starts small and doubles, so a short search never pays for a large table.

from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy

from games.solver.bits cimport u64

cdef struct Visited:
    u64* slots
    u64 size
    u64 used


cdef inline u64* find_slot(Visited* table, const u64* key, int words) noexcept nogil:
    cdef u64 index = 0
    cdef int i
    for i in range(words):
        index = (index ^ index >> 29 ^ key[i]) * 0x9E3779B97F4A7C15ULL
    index >>= 32
    while True:
        index &= table.size - 1
        if not table.slots[index * words] or not memcmp(table.slots + index * words, key, 8 * words):
            return table.slots + index * words
        index += 1


cdef inline int visit(Visited* table, const u64* key, int words) noexcept nogil:
    """1 if the key was there, 0 if it is new, -1 if memory ran out. A key's first word is never zero."""
    cdef Visited old = table[0]
    cdef u64 i
    if 2 * table.used >= table.size:
        table.size = max(256, 2 * table.size)
        table.slots = <u64*>calloc(table.size, 8 * words)
        if not table.slots:
            table[0] = old
            return -1
        for i in range(old.size):
            if old.slots[i * words]:
                memcpy(find_slot(table, old.slots + i * words, words), old.slots + i * words, 8 * words)
        free(old.slots)
    cdef u64* slot = find_slot(table, key, words)
    if slot[0]:
        return 1
    memcpy(slot, key, 8 * words)
    table.used += 1
    return 0
