"""The phrases of a headline that speak of money: "an oversubscribed $5M Series A", "new funding"."""

from collections.abc import Iterator
from functools import lru_cache

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.tokens import Headline
from startup_assets.parsing import stages
from startup_assets.parsing.money import Money

parse_stage = lru_cache(maxsize=10_000)(stages.parse_stage)

_HEADS = w.ROUND_NOUNS | {w.SUM, "grant", "grants", "sbir", "offering", "ipo"}
_PARTS = _HEADS | w.ROUND_ADJECTIVES | w.OFFERING_WORDS | w.GRANT_WORDS
_CLEAR_NOUNS = w.ROUND_NOUNS - w.VAGUE_NOUNS
_CLEAR_PAIRS = {
    "capital": ("venture", "growth", "seed"),
    "credit": ("facility", "facilities", "line"),
    "debt": ("venture",),
    "equity": ("growth",),
    "placement": ("private",),
}
_NEW_MONEY = frozenset({"new", "fresh", "another", "more", "additional", "extra"})
_ENDS = w.PHRASE_ENDS | {"brings", "launches", "names", "hires", "adds", "announces", "will", "has"}
_IDIOMS = frozenset({"advance", "effort", "push", "quest", "wake"})  # "in advance of", "in push to"
_VALUING = frozenset({"valuation", "valued", "valuing", "values", "value"})
_WORTH = (["is", "worth"], ["now", "worth"], ["valued", "at"])
_SIZING = frozenset({"at", "to", "with", "worth", "totaling", "totalling"})
_RESTATING = w.RAISING | {"raising", ";", ":", "—", ","}
_ROUNDS = frozenset(noun for noun in w.ROUND_NOUNS if noun.endswith("round"))
_STAGE_WORDS = w.SERIES | {"seed", "pre-seed", "pre-series_a", "angel", "crowdfunding", "venture", "vc"}


class Deal:
    def __init__(self, keys: list[str], start: int, end: int, trailing: list[str]) -> None:
        self.start, self.end = start, end
        self.keys = own = frozenset(keys[start:end])
        self.after = keys[end : end + 2]
        self.link = self.after[0] if self.after else None
        # The words that follow it up to the next preposition, which may show it to be a contract or a fund.
        self.trailing = trailing
        self.runs_on = bool(trailing) and not trailing[0].endswith("ing")
        self.has_source = self.link in ("from", "led", "by")

        nouns = own & w.ROUND_NOUNS
        self.has_sum = w.SUM in own
        self.has_noun = bool(nouns)
        self.has_stage = not own.isdisjoint(_STAGE_WORDS) or not nouns.isdisjoint(_ROUNDS)
        self.names_a_round = not nouns.isdisjoint(_CLEAR_NOUNS) or (self.has_noun and _has_clear_pair(own))
        self.is_named = self.names_a_round or (self.has_sum and self.has_noun)
        self.is_only_investment = self.has_noun and nouns <= {"investment", "investments"}
        self.is_new = not own.isdisjoint(_NEW_MONEY)


def _has_clear_pair(keys: frozenset[str]) -> bool:
    """Whether two vague words together name a round, as "growth" and "capital" do."""
    return any(not keys.isdisjoint(kinds) for noun, kinds in _CLEAR_PAIRS.items() if noun in keys)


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
        # The phrase ends at its last noun or sum, and `reach` also takes in the adjectives after that.
        end = reach = head + 1
        while reach < len(keys) and _goes_on(keys, head, reach):
            reach += 1
            end = reach if keys[reach - 1] in _HEADS else end
        stop = next((i for i in range(reach, len(keys)) if keys[i] in _ENDS), len(keys))
        done = end
        runs_on = (stop > reach and keys[reach] not in _IDIOMS) or keys[reach - 2 : reach] == [w.SUM, "expansion"]
        yield Deal(keys, start, end, keys[end:stop] if runs_on else [])


def sum_of(headline: Headline, deal: Deal) -> Money | None:
    """The size of this round: not a valuation, and not the total raised so far."""
    keys = headline.keys
    sums = (i for i in range(deal.start, len(keys)) if keys[i] == w.SUM and not _is_another_figure(keys, i))
    position = next(sums, None)
    if position and keys[position - 1 : position + 2] == ["to", w.SUM, "with"] and (added := next(sums, None)):
        return headline.money_at(added)  # "extends its Series A to $30M with another $8M"
    if position is None or "total" in keys[deal.start : position]:
        return None
    return headline.money_at(position) if position < deal.end or _is_its_size(keys, deal, position) else None


def _is_another_figure(keys: list[str], at: int) -> bool:
    after = keys[at + 1 : at + 3]
    is_marked = not {"valuation", "total", "post-money", "pre-money"}.isdisjoint(after[:1])
    is_worth = keys[at - 2 : at] in _WORTH
    return is_marked or is_worth or after in (["in", "total"], ["to", "date"], ["so", "far"])


def _is_its_size(keys: list[str], deal: Deal, at: int) -> bool:
    """Whether a sum after the phrase belongs to it: "Series B at $20M", "closes Series B, raising $20M"."""
    between = keys[deal.end : at]
    if not _VALUING.isdisjoint(between) or not w.OTHER_MONEY.isdisjoint(keys[at - 2 : at + 2]):
        return False
    is_near = len(between) < 4 and not _SIZING.isdisjoint(between)
    return is_near or (len(between) < 6 and keys[at - 1] in ("for", "of")) or keys[at - 1] in _RESTATING


def stage_of(keys: list[str], deal: Deal) -> str | None:
    if not deal.has_noun and w.SERIES.isdisjoint(keys[deal.end : deal.end + 3]):
        return None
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


def _goes_on(keys: list[str], head: int, at: int) -> bool:
    if keys[at] in ("and", "&"):  # "debt and equity financing", but not "a round and $5M in orders"
        ahead = keys[at + 1 : at + 3]
        return not _HEADS.isdisjoint(ahead) and w.SUM not in ahead
    if keys[at] == "in" and keys[head] == w.SUM and keys[head - 2 : head] in _WORTH:
        return False  # the round is a phrase of its own: "valued at $1B in $90M round"
    return _is_part(keys, at) or _leads_to_noun(keys, head, at)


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
