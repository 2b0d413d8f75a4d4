# Lost positions, each with its reason (see search.pxi). A lesson applies to any position with as much stock that
# agrees with it on the reason's spots. That is always checked in full: the hash and the summaries only find
# candidates, so a collision or a forgotten lesson costs time and never a verdict.

cdef enum:
    FIRST_CAPACITY = 64  # it grows fourfold, so a short search never clears a large table
    MAX_CAPACITY = 262144  # 25 MB with its index; after that a new lesson replaces the oldest
    RECENT = 256
    STAGES = 5  # from none to four draws left

cdef struct Lesson:
    u8 above[64]
    u64 reason
    u64 grounded
    u8 stock
    u8 hops

cdef struct Summary:
    u64 reason
    u64 bare
    u64 settled
    u32 lesson

cdef struct Lessons:
    Lesson* all
    u32* by_hash  # twice the capacity
    u32 capacity
    u64 learnt
    u64 summarised[STAGES]
    Summary recent[STAGES][RECENT]


cdef inline void start_lessons(Lessons* lessons) noexcept nogil:
    lessons.all, lessons.by_hash, lessons.capacity, lessons.learnt = NULL, NULL, 0, 0
    memset(lessons.summarised, 0, sizeof(lessons.summarised))


cdef inline void free_lessons(Lessons* lessons) noexcept nogil:
    free(lessons.all)
    free(lessons.by_hash)


cdef inline u32* hash_slot(const Lessons* lessons, const u8* above) noexcept nogil:
    cdef u64 word, mixed = 0
    cdef int i
    for i in range(8):
        memcpy(&word, above + 8 * i, 8)
        mixed = (mixed ^ mixed >> 32 ^ word) * 0x9E3779B97F4A7C15ULL
    return lessons.by_hash + ((mixed >> 32) * 2 * lessons.capacity >> 32)


cdef inline int stage_of(const Table* table) noexcept nogil:
    return (table.stock + PILES - 1) // PILES


cdef inline Summary summarise(const Table* table, u64 reason, u32 lesson) noexcept nogil:
    return Summary(reason, table.bare | table.grounded << 1, table.home | table.built << 1, lesson)


cdef inline bint applies(const Lesson* lesson, const Table* table, int hops) noexcept nogil:
    cdef u64 spots = lesson.reason & ~KING_MARKS
    cdef int spot
    if lesson.stock != table.stock or lesson.hops < hops or (lesson.grounded ^ table.grounded) << 1 & lesson.reason:
        return False
    while spots:
        spot = take_lowest(&spots)
        if lesson.above[spot] != table.above[spot]:
            return False
    return True


cdef inline u64 recall(Lessons* lessons, const Table* table, int hops) noexcept nogil:
    """The reason of a lesson that applies, or none."""
    cdef u64 age, end = lessons.summarised[stage_of(table)]
    if not end:
        return 0
    cdef Summary* recent = lessons.recent[stage_of(table)]
    cdef Summary* old
    cdef Summary* newer
    cdef Summary now = summarise(table, 0, 0)
    for age in range(min(end, <u64>RECENT)):
        old = recent + (end - 1 - age) % RECENT
        if (old.bare ^ now.bare | old.settled ^ now.settled) & old.reason:
            continue
        if applies(lessons.all + old.lesson, table, hops):
            newer = recent + (end - 1 - age // 2) % RECENT
            old[0], newer[0] = newer[0], old[0]
            return lessons.all[newer.lesson].reason
    if end <= RECENT:
        return 0
    cdef const Lesson* same = lessons.all + hash_slot(lessons, table.above)[0]
    return same.reason if applies(same, table, hops) else 0


cdef bint grow(Lessons* lessons) noexcept nogil:
    cdef u32 i, capacity = max(<u32>FIRST_CAPACITY, 4 * lessons.capacity)
    cdef Lesson* larger = <Lesson*>realloc(lessons.all, capacity * sizeof(Lesson))
    if not larger:
        return False
    free(lessons.by_hash)
    lessons.all, lessons.by_hash, lessons.capacity = larger, <u32*>calloc(2 * capacity, sizeof(u32)), capacity
    if not lessons.by_hash:
        return False
    for i in range(lessons.learnt):
        hash_slot(lessons, larger[i].above)[0] = i
    return True


cdef bint learn(Lessons* lessons, const Table* table, int hops, u64 reason) noexcept nogil:
    """False if memory ran out."""
    if lessons.learnt == lessons.capacity < MAX_CAPACITY and not grow(lessons):
        return False
    cdef u32 index = lessons.learnt % MAX_CAPACITY
    cdef Lesson* lesson = lessons.all + index
    cdef int stage = stage_of(table)
    memcpy(lesson.above, table.above, 64)
    lesson.reason, lesson.grounded, lesson.stock, lesson.hops = reason, table.grounded, table.stock, hops
    hash_slot(lessons, table.above)[0] = index
    lessons.recent[stage][lessons.summarised[stage] % RECENT] = summarise(table, reason, index)
    lessons.summarised[stage] += 1
    lessons.learnt += 1
    return True
