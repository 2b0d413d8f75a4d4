"""Finding a name by the start of any of its words, with or without accents: `smith`, `zoe`.

PostgreSQL splits the stored names, in an index, and Python splits the search text by the same steps.
"""

import re
import unicodedata

from django.contrib.postgres.search import SearchQueryField, SearchVectorField
from django.db.models import BooleanField, Func, Value
from django.db.models.functions import Cast

# Changing these changes the indexes, so it needs a migration.
_ACCENTS = r"[\u0300-\u036f]"
_SEPARATORS = r"[ ._'\u00b7\u2019\u30fb-]+"
_STROKED, _PLAIN = "\u0111\u0127\u0131\u0142\u00f8", "dhilo"  # Unicode does not split these into letter and accent


def words(column: str) -> Func:
    """The expression to index, for a column of match keys. It needs no extension and ignores the database's locale."""
    decomposed = Func(column, template="normalize(%(expressions)s, NFKD)")
    unaccented = Func(decomposed, Value(_ACCENTS), Value(""), Value("g"), function="regexp_replace")
    plain = Func(unaccented, Value(_STROKED), Value(_PLAIN), function="translate")
    pieces = Func(plain, Value(_SEPARATORS), function="regexp_split_to_array")
    template = "array_to_tsvector(array_remove(%(expressions)s, ''))"
    return Func(pieces, template=template, output_field=SearchVectorField())


def has_words(column: str, key: str) -> Func | None:
    """True where each word of `key` starts a word of the column. None if `key` has no word."""
    return starts_words_of(words(column), key)


def plain_words(key: str) -> list[str]:
    plain = re.sub(_ACCENTS, "", unicodedata.normalize("NFKD", key)).translate(str.maketrans(_STROKED, _PLAIN))
    return [word for word in re.split(_SEPARATORS, plain) if word]


def starts_words_of(indexed: Func, key: str) -> Func | None:
    # No name holds a backslash, and a quote is a separator, so the words need no escaping.
    wanted = " & ".join(f"'{word}':*" for word in plain_words(key))
    if not wanted or "\\" in wanted:
        return None
    query = Cast(Value(wanted), SearchQueryField())
    return Func(indexed, query, arg_joiner=" @@ ", template="(%(expressions)s)", output_field=BooleanField())
