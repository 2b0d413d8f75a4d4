import pytest
from hypothesis import given, settings, strategies

from games.rules.decks import BadDeck, read_decks
from games.rules.shuffle import deck_for

DECK = deck_for(1)
LINE = " ".join(DECK)
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


@pytest.mark.parametrize(
    "data",
    [
        LINE.lower().encode(),
        LINE.replace("T", "10").encode(),
        "".join(DECK).replace("T", "10").encode(),
        ", ".join(DECK).encode(),
        ";".join(f'"{card}"' for card in DECK).encode() + b";;\n;;;\n",
        "\t".join(DECK).encode(),
        str(list(DECK)).encode(),
        LINE.translate(SYMBOLS).encode(),
        LINE.translate(str.maketrans("CDHS", "♧♢♡♤")).encode(),
        " ".join(f"{rank} {suit}\ufe0f" for rank, suit in DECK).translate(SYMBOLS).encode(),
        f"\r\n  \r\n{LINE} \r\n\r\n".encode("utf-8-sig"),
        f"{LINE.translate(SYMBOLS)}\r\n".encode("utf-16"),
        LINE.replace(" ", "\xa0").encode("cp1252"),
        f"# From Friday\r{LINE} # AS came late\r".encode(),
    ],
    ids=range(14),
)
def test_a_deck_is_read_however_it_is_typed(data):
    assert read_decks(data) == [DECK]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (LINE.replace("7H", "8H"), "8H is there twice; 7H is missing."),
        (LINE.replace("7H", ""), "7H is missing. A line holds 52 cards, and this has 51."),
        (LINE.replace("7H", "").replace("AS", ""), "AS 7H are missing. A line holds 52 cards, and this has 50."),
        (f"{LINE} 10h th", "TH is there 3 times. A line holds 52 cards, and this has 54."),
        (LINE.replace("7H", "1H"), "'1H' is not a card. Write the rank, then the suit: AS, 10h, Q♦."),
        (LINE.replace("7H", "17H"), "'17H' is not a card. Write the rank, then the suit: AS, 10h, Q♦."),
    ],
    ids=range(6),
)
def test_a_fault_is_named_with_its_line_and_card(line, message):
    with pytest.raises(BadDeck) as refusal:
        read_decks(f"{LINE}\r\n\r\n{line}\r\n".encode())
    assert str(refusal.value) == f"Line 3: {message}"


@settings(derandomize=True, database=None, deadline=None)
@given(strategies.binary(max_size=6) | strategies.text(max_size=3).map(str.encode), strategies.integers(0, len(LINE)))
def test_damage_gives_whole_decks_or_a_clear_error(junk, at):
    try:
        decks = read_decks(LINE[:at].encode() + junk + LINE[at:].encode())
    except BadDeck as error:
        decks = [DECK] if str(error).startswith("Line ") else None
    assert decks in ([], [DECK])
