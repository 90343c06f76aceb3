"""What the readers share: folded spelling, placeholders, and their errors."""

import re
import unicodedata

from cleanco.clean import remove_accents

PLACEHOLDERS = frozenset(
    {
        *("", "n a", "na", "nan", "nat", "nil", "none", "null", "tba", "tbc", "tbd", "k a", "n d"),
        *("unknown", "unspecified", "undisclosed", "not disclosed", "not available", "not known", "confidential"),
    }
)
# No date or amount is longer, and the limit keeps every pattern quick.
LONGEST_VALUE = 100


class Unreadable(ValueError):
    """The message completes a sentence that begins with the value: "is not a date"."""


class Ambiguous(Unreadable):
    """The value has two readings, and only its neighbours or the user can choose."""


def fold(text: str) -> str:
    """Lower case without accents."""
    return text.lower() if text.isascii() else remove_accents(unicodedata.normalize("NFKC", text)).lower()


def words(text: str) -> str:
    """The folded letters and digits, with single spaces for all else."""
    return " ".join(re.findall(r"[^\W_]+", fold(text)))


def is_placeholder(text: str | None) -> bool:
    return text is None or words(text) in PLACEHOLDERS
