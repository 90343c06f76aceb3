"""The phrases of a headline that speak of money: "an oversubscribed $5M Series A", "new funding"."""

from collections.abc import Iterator
from dataclasses import dataclass

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.tokens import Headline
from startup_assets.parsing.money import Money
from startup_assets.parsing.stages import parse_stage

_HEADS = w.ROUND_NOUNS | {w.SUM, "grant", "grants", "offering", "ipo"}
_PARTS = _HEADS | w.ROUND_ADJECTIVES | w.OFFERING_WORDS | w.GRANT_WORDS
_CLEAR_NOUNS = w.ROUND_NOUNS - w.VAGUE_NOUNS
_CLEAR_PAIRS = [
    {*pair.split()}
    for pair in (
        "venture capital",
        "growth capital",
        "seed capital",
        "credit facility",
        "credit facilities",
        "credit line",
        "venture debt",
        "growth equity",
        "private placement",
    )
]
_ENDS = w.PHRASE_ENDS | {"brings", "launches", "names", "hires", "adds", "announces"}
_IDIOMS = frozenset({"advance", "effort", "push", "quest", "wake"})  # "in advance of", "in push to"
_NOT_THE_SUM = frozenset({"total", "valuation", "valued", "valuing", "values", "value", "date", "post-money"})
_ROUNDS = frozenset(noun for noun in w.ROUND_NOUNS if noun.endswith("round"))
_STAGE_WORDS = w.SERIES | {"seed", "pre-seed", "pre-series_a", "angel", "crowdfunding", "venture", "vc"}


@dataclass(frozen=True)
class Deal:
    start: int
    end: int
    keys: frozenset[str]
    # The words that follow it up to the next preposition, which may show it to be a contract or a fund.
    trailing: list[str]

    @property
    def has_sum(self) -> bool:
        return w.SUM in self.keys

    @property
    def has_noun(self) -> bool:
        return not self.keys.isdisjoint(w.ROUND_NOUNS)

    @property
    def names_a_round(self) -> bool:
        return not self.keys.isdisjoint(_CLEAR_NOUNS) or any(pair <= self.keys for pair in _CLEAR_PAIRS)

    @property
    def is_only_investment(self) -> bool:
        return bool(nouns := self.keys & w.ROUND_NOUNS) and nouns <= {"investment", "investments"}

    @property
    def has_stage(self) -> bool:
        return not self.keys.isdisjoint(_STAGE_WORDS) or not self.keys.isdisjoint(_ROUNDS)


def deals_in(keys: list[str]) -> Iterator[Deal]:
    done = 0
    for head in [i for i, key in enumerate(keys) if key in _HEADS]:
        if head < done or (keys[head] == "raise" and keys[head - 1] not in _PARTS):
            continue
        start = head
        while start > done and _is_part(keys, start - 1) and keys[start - 1] not in _HEADS:
            start -= 1
        if "secured" in keys[start:head] and keys[start - 1] not in w.NEWS_VERBS:  # the verb, not a kind of loan
            start = keys.index("secured", start) + 1
        end = reach = head + 1
        while reach < len(keys) and (_is_part(keys, reach) or _leads_to_noun(keys, head, reach)):
            if keys[reach] in ("and", "&") and (
                _HEADS.isdisjoint(keys[reach + 1 : reach + 3]) or w.SUM in keys[reach + 1 : reach + 3]
            ):
                break
            reach += 1
            end = reach if keys[reach - 1] in _HEADS else end
        stop = next((i for i in range(reach, len(keys)) if keys[i] in _ENDS), len(keys))
        done = end
        runs_on = (stop > reach and keys[reach] not in _IDIOMS) or keys[reach - 2 : reach] == [w.SUM, "expansion"]
        yield Deal(start, end, frozenset(keys[start:end]), keys[end:stop] if runs_on else [])


def sum_of(headline: Headline, deal: Deal) -> Money | None:
    """The size of this round: not a valuation, and not the total raised so far."""
    keys = headline.keys
    for position in range(deal.start, len(keys)):
        if keys[position] != w.SUM or not _NOT_THE_SUM.isdisjoint(keys[position + 1 : position + 3]):
            continue
        if "total" in keys[deal.start : position]:
            return None
        if position >= deal.end:
            between = keys[deal.end : position]
            is_attached = len(between) < 4 and not {"at", "to", "with", "worth", "totaling", "totalling"}.isdisjoint(
                between
            )
            is_attached = is_attached or (keys[position - 1] in ("for", "of") and len(between) < 6)
            is_restated = keys[position - 1] in w.RAISING | {"raising", ";", ":", "—", ","}
            is_other = not w.OTHER_MONEY.isdisjoint(keys[position - 2 : position + 2])
            if not _NOT_THE_SUM.isdisjoint(between) or is_other or not (is_attached or is_restated):
                return None
        return headline.money_at(position)
    return None


def stage_of(keys: list[str], deal: Deal) -> str | None:
    own = keys[deal.start : deal.end]
    text = " ".join(own).replace("_", " ")
    if not deal.keys.isdisjoint(w.DEBT_NOUNS):
        is_mixed = "equity" in own or "seed" in own or not deal.keys.isdisjoint(w.SERIES)
        if not is_mixed:
            return "debt"
        text = " ".join(key for key in own if key not in w.DEBT_NOUNS).replace("_", " ")
    if series := next((key for key in keys[deal.start : deal.end + 3] if key in w.SERIES), None):
        return parse_stage(text if series in own else series.replace("_", " "))
    if "round" in own and (letter := next((key for key in own[1:] if key in ("b", "c", "d", "e")), None)):
        return parse_stage(letter)
    return parse_stage(text) if not deal.keys.isdisjoint(_STAGE_WORDS) or "private equity" in text else None


def _is_part(keys: list[str], at: int) -> bool:
    return keys[at] in _PARTS or (keys[at] == "to" and keys[at - 1] in ("up", "close"))


def _leads_to_noun(keys: list[str], head: int, at: int) -> bool:
    """Whether an unknown word stands between a sum and its noun, as in "$5M Halden-led round"."""
    if keys[head] != w.SUM or at - head > 4 or not _CLEAR_NOUNS.isdisjoint(keys[head:at]):
        return False
    if keys[at - 1] == "in" and keys[head - 1] in w.INVESTING:
        return False  # the company's name: "invests $5M in Norvik round"
    for key in keys[at : at + 3]:
        if key in _CLEAR_NOUNS:
            return True
        if key in w.PHRASE_ENDS or key in w.OTHER_MONEY or key == "'s":
            break
    return False
