"""Find the investors, companies, sectors, stages and regions that a user names."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl
from rapidfuzz import fuzz, process

from startup_assets.errors import FundcastError
from startup_assets.lookup import find_company
from startup_assets.parsing.names import name_key
from startup_assets.parsing.places import locate
from startup_assets.parsing.sectors import parse_sector
from startup_assets.parsing.stages import parse_stage
from startup_assets.parsing.text import words

CLOSE_ENOUGH = 82  # of 100, for a misspelling
MOST_SHOWN = 4
PARSERS: dict[str, Callable[[str], str | None]] = {
    "sector": parse_sector,
    "stage": parse_stage,
    "region": lambda text: locate(text).region,
}


def find_investor(text: str, investors: pl.DataFrame, sizes: np.ndarray) -> tuple[int, list[str]]:
    """The row of the investor meant, and a note if that took a guess. Of several that fit, the largest wins."""
    names = investors["name"].to_list()
    if (by_id := (investors["investor_id"] == text.strip()).arg_true()).len():
        return by_id[0], []
    exact = [row for row, name in enumerate(names) if name_key(name) == name_key(text)]
    rows = sorted(exact or _resembling(text, names), key=lambda row: -sizes[row])
    if not rows:
        raise FundcastError(
            f"no investor is named like {text!r}{_did_you_mean(text, names)}. "
            "Describe a fund that is not in the data by its holdings or its thesis"
        )
    if exact and len(rows) == 1:
        return rows[0], []
    first, *others = (f"{names[row]} ({investors['investor_id'][row]})" for row in rows[: MOST_SHOWN + 1])
    return rows[0], [f"Took {text!r} to mean {first}" + (f"; it could also be {', '.join(others)}." if others else ".")]


def find_companies(texts: Sequence[str], companies: pl.DataFrame, role: str) -> tuple[list[str], list[str]]:
    """The ids of the companies meant, and a note for each that was not found. A near miss is suggested, not taken."""
    found, notes = [], []
    for text in texts:
        try:
            found.append(find_company(companies, text, forgive_typos=False))
        except FundcastError as error:
            notes.append(f"One {role} was not used, as {str(error).rstrip('?')}.")
    return found, notes


def find_labels(texts: Sequence[str], known: pl.Series) -> list[str]:
    """Sectors, stages or regions as the data spells them."""
    labels = known.to_list()
    found = []
    for text in texts:
        parsed = PARSERS[known.name](text)
        matches = [label for label in labels if words(label) == words(text)]
        # A stage that the parser does not know becomes "other", which is not what the user asked for.
        matches = matches or [label for label in labels if label == parsed != "other"]
        if not matches:
            raise FundcastError(f"no startup has the {known.name} {text!r}{_did_you_mean(text, labels, cutoff=0)}")
        found += matches
    return found


def _resembling(text: str, names: list[str]) -> list[int]:
    """Names that hold all the words given; failing that, the names whose start is nearest to them."""
    wanted = words(text).split()
    spelled = [words(name).split() for name in names]
    if not wanted:
        return []
    if holding := [row for row, name in enumerate(spelled) if set(wanted) <= set(name)]:
        return holding
    starts = [" ".join(name[: len(wanted)]) for name in spelled]
    near = process.extract(" ".join(wanted), starts, scorer=fuzz.ratio, score_cutoff=CLOSE_ENOUGH, limit=None)
    # "Acme Ventures" is not "Acorn Ventures", though most of their letters agree.
    near = [hit for hit in near if fuzz.ratio(wanted[0], spelled[hit[2]][0]) >= CLOSE_ENOUGH - 7]
    return [row for _, score, row in near if score == near[0][1]]


def _did_you_mean(text: str, names: list[str], cutoff: int = 60) -> str:
    near = process.extract(text, names, scorer=fuzz.ratio, processor=words, score_cutoff=cutoff, limit=MOST_SHOWN)
    return f" (the nearest: {', '.join(name for name, _, _ in near)})" if near else ""
