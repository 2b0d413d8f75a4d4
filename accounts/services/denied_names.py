"""Names that no player may take: reserved ones, web addresses, and those with a word of the operator's deny-list."""

from django.db import IntegrityError, transaction
from django.db.models import F, Q, QuerySet, Value

from accounts import confusables, name_domains, name_words, names, plurals, title_words
from accounts.http.problems import Invalid
from accounts.models import DeniedWord

MOST_WORDS = 10_000

# These would pass for the service itself. The first kind is refused as any word of a name, the second as a whole name.
RESERVED_WORDS = ("admin", "admins", "administrator", "moderator", "moderators", "official", "support", "staff")
RESERVED_NAMES = ("mod", "root", "system", "solitaire", "solitaire team", "guest", "deleted", names.BLOCKED_NAME)


def check(name: str, *, field: str = "username") -> None:
    if name_domains.has_web_address(name):
        raise Invalid.of(field, "name_web_address", "A name cannot be a web address.")
    readings, whole = name_words.readings(name), name_words.whole_readings(name)
    is_reserved_name = any(name_words.is_among(reserved, whole) for reserved in RESERVED_NAMES)
    if is_reserved_name or any(_has_word(readings, word) for word in RESERVED_WORDS):
        raise Invalid.of(field, "name_reserved", "That name is reserved for the service and its staff.")
    for denied in _candidates(readings, whole):
        if _has_anywhere(name, denied.word) if denied.anywhere else _has_word(readings, denied.word):
            raise Invalid.of(field, "name_denied", "That name holds a word that is not allowed here.")


def is_in_title(title: str) -> bool:
    """Whether the title has a word of the deny-list."""
    return any(
        reading.has(form, anywhere=denied.anywhere)
        for reading in title_words.readings(title)
        for denied in DeniedWord.objects.alias(text=_keys_within(reading.whole)).filter(text__contains=F("key"))
        for form in plurals.with_plurals(denied.word)
    )


def _has_word(readings: set[str], word: str) -> bool:
    return any(name_words.is_among(form, readings) for form in plurals.with_plurals(word))


def _has_anywhere(name: str, word: str) -> bool:
    respelled = [form for form in plurals.with_plurals(word) if not form.startswith(word)]
    return any(name_words.is_written_in(form, name) for form in (word, *respelled))


def _candidates(readings: set[str], whole: set[str]) -> QuerySet[DeniedWord]:
    """The few entries that may be in the name. Their keys do not tell i from l, nor whether a plural's ending fits."""
    endings = _endings()
    keys = {
        key.removesuffix(gained) + lost
        for key in map(confusables.merge_strokes, readings)
        for lost, gained in endings
        if key.endswith(gained)
    }
    return DeniedWord.objects.alias(name_key=_keys_within(whole)).filter(
        Q(key__in=keys) | Q(anywhere=True, name_key__contains=F("key"))
    )


def _keys_within(whole: set[str]) -> Value:
    """A text that holds the key of every entry that may be somewhere in these readings."""
    keys, endings = set(map(confusables.merge_strokes, whole)), _endings()
    keys |= {key.replace(gained, lost) for key in keys for lost, gained in endings if lost}
    return Value(" ".join(keys))


def _endings() -> list[tuple[str, str]]:
    return [("", ""), *((key_of(lost), key_of(gained)) for lost, gained in plurals.ENDINGS)]


def key_of(word: str) -> str:
    return confusables.merge_strokes(name_words.spelling(word))


def add(word: str, anywhere: bool = False) -> DeniedWord:
    word = names.tidy(word).lower()
    if not key_of(word) or len(word) > names.MAX_LENGTH:
        raise Invalid.of("word", "word_length", f"Give a word of 1 to {names.MAX_LENGTH} letters or digits.")
    if DeniedWord.objects.count() >= MOST_WORDS:
        raise Invalid.of("word", "list_full", f"The list holds at most {MOST_WORDS:,} words.")
    try:
        with transaction.atomic():
            return DeniedWord.objects.create(word=word, key=key_of(word), anywhere=anywhere)
    except IntegrityError:
        raise Invalid.of("word", "word_listed", "That word is on the list already.") from None
