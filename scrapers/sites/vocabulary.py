"""The word lists in `words/`, and the form in which text is compared with them."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

LANGUAGES = ("en", "fr", "de", "es", "it", "nl", "pt", "sv", "da", "nb", "fi", "is")
_UNCOMPOSED = str.maketrans({"ø": "o", "æ": "ae", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})
_WORD = re.compile(r"[^\W_]+")


def plain(text: str) -> str:
    """Lower-case words without accents or punctuation: `Über-uns!` gives `uber uns`."""
    text = text.casefold()
    if text.isascii() and text.isalpha():
        return text
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.translate(_UNCOMPOSED))
        text = "".join(character for character in decomposed if not unicodedata.combining(character))
    return " ".join(_WORD.findall(text))


# Menus and footers repeat the same short texts on every page.
plain_label = lru_cache(maxsize=8192)(plain)


@cache
def terms(name: str) -> frozenset[str]:
    """A list's entries, which commas or line ends separate."""
    lines = (files(__package__) / "words" / f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(plain(term) for line in lines if not line.startswith("#") for term in line.split(",")) - {""}


def mentions(text: str, name: str) -> bool:
    """Whether plain text holds one of a list's entries as whole words."""
    words = text.split()
    if not terms(name).isdisjoint(words):
        return True
    return any(f" {phrase} " in f" {text} " for word in words for phrase in _phrases(name).get(word, ()))


@cache
def _phrases(name: str) -> dict[str, list[str]]:
    """The entries of several words, by their first."""
    phrases: dict[str, list[str]] = {}
    for term in terms(name):
        if " " in term:
            phrases.setdefault(term.split()[0], []).append(term)
    return phrases
