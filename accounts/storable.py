"""The keys and values that a player's storage takes, and the text that a value is kept as."""

import json
import math
import unicodedata
from typing import Any

from accounts.http.parsing import MAX_BODY_BYTES, MAX_NESTING
from accounts.http.problems import Invalid

MAX_KEY_LENGTH = 100
MAX_VALUE_BYTES = MAX_BODY_BYTES
MAX_VALUE_DEPTH = MAX_NESTING - 1  # the body is a level too


def check_key(key: str) -> None:
    if not 1 <= len(key) <= MAX_KEY_LENGTH:
        raise Invalid.of("key", "max_length", f"A key has 1 to {MAX_KEY_LENGTH} characters, not {len(key)}.")
    # Proxies rewrite slashes and dots, and Django leaves bytes that are not UTF-8 in the path as %XX.
    if key in (".", "..") or any(one in "/%" or unicodedata.category(one) in ("Cc", "Cs") for one in key):
        message = "A key is UTF-8 text with no `/`, `%` or control character, and is not `.` or `..`."
        raise Invalid.of("key", "invalid", message)


def text_of(value: Any) -> str:
    """Compact JSON. Refuses a value that could not come back as it is."""
    _check(value, MAX_VALUE_DEPTH)
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    try:
        size = len(text.encode())
    except UnicodeEncodeError:
        raise Invalid.of("value", "surrogate_characters_not_allowed", "This holds half of a surrogate pair.") from None
    if size > MAX_VALUE_BYTES:
        message = f"This is {size} bytes as compact JSON, and may be at most {MAX_VALUE_BYTES}."
        raise Invalid.of("value", "max_length", message)
    return text


def _check(value: Any, levels: int) -> None:
    if isinstance(value, str) and "\0" in value:
        raise Invalid.of("value", "null_characters_not_allowed", "This holds the character U+0000.")
    if isinstance(value, float) and not math.isfinite(value):
        raise Invalid.of("value", "not_finite", "This holds NaN, an infinity, or a number too large for a double.")
    if isinstance(value, dict | list):
        if not levels:
            raise Invalid.of("value", "max_depth", f"This nests more than {MAX_VALUE_DEPTH} levels deep.")
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(inner, levels - 1)


def canonical(text: str) -> str:
    """Equal for equal values, whatever the order of their keys. Python's `==` would take 1, 1.0 and true for one."""
    return json.dumps(json.loads(text), sort_keys=True)


def size_of(*texts: str) -> int:
    return sum(len(text.encode()) for text in texts)
