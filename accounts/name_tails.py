"""Finding a name from any place where the deny-list would start a word: `dude` in RudeDude, `spam` in S.p.a.m99.

A tail is the rest of a name from such a place, folded and run together. PostgreSQL works them out, in an index, so
that rows which an earlier release writes have them too.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from django.contrib.postgres.search import SearchVectorField
from django.db.models import Func
from psycopg import sql

from accounts import name_search, name_words, names

FUNCTION = "accounts_name_tails"
_CODE_POINTS = range(1, 0x32400)  # no later one is a letter

_DEFINITION = """
CREATE OR REPLACE FUNCTION {name}(name text) RETURNS tsvector LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    word text;
    tail text := '';
    tails text[] := ARRAY[]::text[];
BEGIN
    FOR word IN SELECT parts[1] FROM regexp_matches(name, {word}, 'g') WITH ORDINALITY words (parts, place)
        ORDER BY place DESC
    LOOP
        tail := translate(replace(replace(normalize(word, NFKD), 'ß', 'ss'), 'ẞ', 'ss'), {written}, {folded}) || tail;
        tails := tails || tail;
    END LOOP;
    RETURN array_to_tsvector(array_remove(tails, ''));
END $$
"""


def tails(column: str) -> Func:
    """The expression to index, for a column of names as they are shown."""
    return Func(column, function=FUNCTION, output_field=SearchVectorField())


def has_tails(column: str, key: str) -> Func | None:
    """True where each word of `key` starts a tail of the column. None if `key` has no word."""
    return name_search.starts_words_of(tails(column), key)


def definition() -> str:
    """The function's SQL. Every character is spelled out, as PostgreSQL's own idea of case depends on its locale.

    A database keeps the function that it was given, so a change to the rules needs a migration that builds the
    indexes again.
    """
    classes = _classes()
    word = "".join(classes.get(symbol, symbol) for symbol in name_words.WORD.pattern)
    folds = sorted(_folds(), key=lambda fold: not fold[1])  # `translate` drops those that come last, with no partner
    written, folded = map("".join, zip(*folds, strict=True))
    values = {"word": sql.Literal(word), "written": sql.Literal(written), "folded": sql.Literal(folded)}
    return sql.SQL(_DEFINITION).format(name=sql.Identifier(FUNCTION), **values).as_string()


def _classes() -> dict[str, str]:
    """For each kind of character in a word, a regular expression that matches one."""
    ranges = defaultdict(list)
    for kind, run in groupby(map(chr, _CODE_POINTS), name_words.kind_of):
        characters = list(run)
        ranges[kind].append(f"{characters[0]}-{characters[-1]}")
    return {kind: f"[{''.join(found)}]" for kind, found in ranges.items() if kind != " "}


def _folds() -> Iterator[tuple[str, str]]:
    """What a search makes of each character that it changes. ASCII is all listed, and first, to be found at once."""
    for character in filter(name_words.is_in_word, map(chr, _CODE_POINTS)):
        if not unicodedata.decomposition(character) and unicodedata.name(character, "")[:3] not in ("CJK", "HAN"):
            folded = "".join(name_search.plain_words(names.match_key(character)))
            if len(folded) <= 1 and (folded != character or character.isascii()):
                yield character, folded
