# games.rules.shuffle again, because in Python a shuffle costs more than a search. A test holds the two together.

cdef enum:
    TWISTER_WORDS = 624
    TWISTER_REACH = 397

cdef u64 FIRST_TWISTER_DEAL = shuffle.FIRST_TWISTER_DEAL
cdef u32 TWISTER_START[TWISTER_WORDS]


cdef void prepare_twister() noexcept:
    cdef u32 i, word = 19650218
    for i in range(TWISTER_WORDS):
        TWISTER_START[i] = word
        word = 1812433253U * (word ^ word >> 30) + i + 1


prepare_twister()


cdef void seed_twister(u32* state, u64 number) noexcept nogil:
    """The state of random.Random(number): MT19937 seeded with the number's one or two 32-bit words."""
    cdef u32 key[2]
    key[0] = <u32>number
    key[1] = <u32>(number >> 32) + 1 if number >> 32 else key[0]
    cdef u32 i, word = TWISTER_START[0]
    for i in range(1, TWISTER_WORDS):
        word = (TWISTER_START[i] ^ (word ^ word >> 30) * 1664525U) + key[i - 1 & 1]
        state[i] = word
    word = (state[1] ^ (word ^ word >> 30) * 1664525U) + key[1]
    state[1] = word
    for i in range(2, TWISTER_WORDS):
        word = (state[i] ^ (word ^ word >> 30) * 1566083941U) - i
        state[i] = word
    state[1] = (state[1] ^ (word ^ word >> 30) * 1566083941U) - 1
    state[0] = 0x80000000U


cdef inline u32 twister_output(const u32* state, int index) noexcept nogil:
    """A shuffle takes 104 outputs, and the first 227 depend on the seeded state alone."""
    cdef u32 word = state[index] & 0x80000000U | state[index + 1] & 0x7FFFFFFFU
    word = state[index + TWISTER_REACH] ^ word >> 1 ^ (word & 1) * 0x9908B0DFU
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680U
    word ^= word << 15 & 0xEFC60000U
    return word ^ word >> 18


cdef void shuffle_deck(u8* deck, u64 number) noexcept nogil:
    cdef u8 cards[DECK_SIZE]
    cdef u32 twister[TWISTER_WORDS]
    cdef u32 i, j, state = <u32>number
    cdef double fraction
    if number < FIRST_TWISTER_DEAL:
        for i in range(DECK_SIZE):
            cards[i] = 16 * (i % 4) + i // 4 + 1
    else:
        for i in range(DECK_SIZE):
            cards[i] = 16 * ((4 - i // 13) % 4) + i % 13 + 1
        seed_twister(twister, number)
    for i in range(DECK_SIZE):
        if number < FIRST_TWISTER_DEAL:
            state = 214013U * state + 2531011U & 0x7FFFFFFFU
            j = (state >> 16) % (DECK_SIZE - i)
        else:
            fraction = (twister_output(twister, 2 * i) >> 5) * 67108864.0 + (twister_output(twister, 2 * i + 1) >> 6)
            j = <u32>(fraction / 9007199254740992.0 * (DECK_SIZE - i))
        deck[i], cards[j] = cards[j], cards[DECK_SIZE - 1 - i]


cdef int check_deal_number(number) except -1:
    if not 1 <= number <= shuffle.MAX_DEAL_NUMBER:
        raise ValueError(f"A deal number runs from 1 to {shuffle.MAX_DEAL_NUMBER}, not {number}.")
    return 0


def compiled_deck_for(number):
    cdef u8 deck[DECK_SIZE]
    check_deal_number(number)
    shuffle_deck(deck, number)
    return tuple([CARD_OF[deck[i]] for i in range(DECK_SIZE)])
