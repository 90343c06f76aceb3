"""Names of companies and investors: without legal forms, as keys for matching, and several in a cell."""

import re
from functools import lru_cache

from startup_assets.parsing.text import fold, is_placeholder, words

# Not cleanco's list, which also strips words that end real names, such as "Spa", "Group" and "Bank".
_LEGAL_FORMS = (
    "inc incorporated corp corporation co company llc lllp llp lp pbc pllc ltd limited plc pvt private pte pty "
    "gmbh mbh ug haftungsbeschrankt ag kg se sa sas sarl srl sl slu sapi bv nv ab oy oyj aps asa ou kk ltda sdn bhd"
)
LEGAL_FORMS = frozenset(_LEGAL_FORMS.split())
_FORMER_NAME = re.compile(
    r"\(\s*(?:formerly|previously|f/?k/?a|ex)\b(?: known as)?[\s:.-]*([^()]+)\)\s*$", re.IGNORECASE
)
_VAGUE_WORDS = (
    "a an and the few some several various multiple group bunch clutch of other others existing new undisclosed "
    "unnamed unknown individual individuals private angel angels investor investors hni hnis etc more"
)
_NOBODY = frozenset(_VAGUE_WORDS.split())


def without_legal_form(name: str) -> str:
    """`Acme Robotics, Inc.` gives `Acme Robotics`. A name that is only a legal form stays."""
    if (last := name.rpartition(" ")[2]).isascii() and last.isalnum() and last.lower() not in LEGAL_FORMS:
        return name.strip()  # most names, several times faster
    parts = re.split(r"(?<=[\s,])(?=[^\s,])", name.strip())
    first_word = next((index for index, part in enumerate(parts) if words(part) not in ("", "the")), len(parts))
    while len(parts) > first_word + 1 and _is_legal_form(parts[-1]):
        parts.pop()
    return "".join(parts).rstrip(" ,")


@lru_cache(100_000)
def name_key(name: str) -> str:
    """Equal for spellings of one name: case, accents, spaces, punctuation and the legal form do not count."""
    lowered = name.lower()
    if lowered.isascii() and (joined := lowered.replace(" ", "")).isalnum() and LEGAL_FORMS.isdisjoint(lowered.split()):
        return joined  # most names, several times faster
    return _name_words(name).replace(" ", "") or fold(name).strip()


def slug(name: str) -> str:
    """An id made from a name: "Acme Robotics, Inc." gives "acme-robotics"."""
    return _name_words(name).replace(" ", "-") or "unnamed"


def split_former_name(name: str) -> tuple[str, str | None]:
    """`Acme (formerly Roadrunner)` gives both names."""
    match = _FORMER_NAME.search(name)
    return (name[: match.start()].strip(), match[1].strip()) if match and match.start() else (name, None)


def split_names(text: str | None) -> list[str]:
    """The investors that a cell lists, without "(lead)" or "and others". A legal form stays with its name."""
    if not text:
        return []
    text = re.sub(r"\([^()]*\)", "", text)
    separator = r"[;|\n•]" if re.search(r"[;|\n•]", text) else r",|\s/\s"
    names: list[str] = []
    for part in re.split(separator, text):
        name = " ".join(part.split())
        if names and words(name) and _is_legal_form(name):
            names[-1] += f", {name}"
        else:
            names.append(name)
    names = [name for text in names for name in _split_at_and(text, ends_list=len(names) > 1 and text is names[-1])]
    return list({name_key(name): name for name in names if not _names_nobody(name)}.values())


def _split_at_and(text: str, *, ends_list: bool) -> list[str]:
    """Two investors in `Elm Ventures and Oak`, and one in `Elm & Oak Capital`."""
    match = re.fullmatch(r"(?:(.*) )?(and|&) (.+)", text)
    if match is None or _is_legal_form(match[3]):
        return [text]
    left, right = match[1] or "", match[3]
    is_pair = " " in left and (" " in right or match[2] == "and")
    is_last_two = ends_list and match[2] == "and" and right.count(" ") < 2
    return [left, right] if not left or _names_nobody(right) or is_pair or is_last_two else [text]


def _names_nobody(name: str) -> bool:
    spelled = [word for word in words(name).split() if not word.isdecimal()]
    return is_placeholder(name) or (bool(spelled) and _NOBODY.issuperset(spelled))


def _is_legal_form(word: str) -> bool:
    return words(word).replace(" ", "") in LEGAL_FORMS or word.strip() == "&"


def _name_words(name: str) -> str:
    plain = re.sub(r"['’`™®]", "", without_legal_form(re.sub(r"[™®]", "", name)))
    return words(plain.replace("&", " and ").replace("+", " plus "))
