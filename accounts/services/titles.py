"""The title that a player gives a challenge."""

import re
import unicodedata
from itertools import groupby

from accounts import name_characters, name_domains
from accounts.http.problems import Invalid
from accounts.services import denied_names

MAX_LENGTH = 80
MAX_TYPED_LENGTH = 1000  # before it is tidied

# Of the characters that only steer the layout, emoji and some scripts need these: joiners, and the tags of a flag.
_NEEDED_FORMATTING = re.compile("[\u200c\u200d\u180e]|\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f")
_BLANKS = re.compile("[\u2800\u3164\uffa0]")  # these draw a space, though Unicode does not call them one


def clean(text: str) -> str:
    """The title as it is stored and shown, which is empty for blank text."""
    if len(text) > MAX_TYPED_LENGTH or len(title := _tidy(text)) > MAX_LENGTH:
        raise Invalid.of("title", "title_length", f"A title has at most {MAX_LENGTH} characters.")
    if name_domains.is_in_sentence(title):
        raise Invalid.of("title", "title_web_address", "A title cannot hold a web address.")
    if title and denied_names.is_in_title(title):
        raise Invalid.of("title", "title_denied", "That title holds a word that is not allowed here.")
    return title


def _tidy(text: str) -> str:
    """NFC, since a name's NFKC would spoil emoji and the punctuation of Chinese."""
    plain = _without_towers(unicodedata.normalize("NFC", _without_controls(_BLANKS.sub(" ", text))))
    return " ".join(plain.split()) if name_characters.INVISIBLE.sub("", plain).strip() else ""


def _without_controls(text: str) -> str:
    needed = {index for found in _NEEDED_FORMATTING.finditer(text) for index in range(*found.span())}
    return "".join(
        character
        for index, character in enumerate(text)
        if index in needed or character.isspace() or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )


def _without_towers(text: str) -> str:
    """A letter keeps the marks that it could have in a name. A joiner among them does not start the count again."""
    runs = groupby(text, lambda one: unicodedata.category(one)[0] == "M" or one in "\u200c\u200d\u180e")
    return "".join(_first_marks("".join(run)) if is_marks else "".join(run) for is_marks, run in runs)


def _first_marks(run: str) -> str:
    marks = list(dict.fromkeys(run))[: name_characters.MOST_MARKS_IN_A_ROW]
    stacked = [mark for mark in marks if unicodedata.category(mark) in ("Mn", "Me")]
    return "".join(mark for mark in marks if mark not in stacked[name_characters.MOST_STACKED_MARKS :])
