"""Rounds, grants and public offerings: find the phrase about money, then who gets it, then what it is."""

from functools import partial
from itertools import pairwise

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.deals import Deal, deals_in, stage_of, sum_of
from startup_assets.events.grammar.investors import investors_after, investors_before
from startup_assets.events.grammar.names import is_descriptor, new_names
from startup_assets.events.grammar.parties import Parties, parties_to, parties_without_deal
from startup_assets.events.grammar.reading import Reading
from startup_assets.events.grammar.tokens import Headline
from startup_assets.events.grammar.verbs import SURE

SMALLEST_ROUND = 1_000
LARGEST_USUAL_COLLECTION = 1_000_000
_EXCHANGES = frozenset({"nasdaq", "nyse", "tsx", "tsxv", "asx", "otcbb", "otcqb", "lse"})


def read_round(headline: Headline) -> Reading | None:
    # The total raised so far reports a round too, but only if nothing tells of the round itself.
    deals = deals_in(headline.keys)
    for deal in sorted(deals, key=partial(_is_total, headline.keys)) if "total" in headline.keys else deals:
        parties = parties_to(headline, deal)
        if parties and (event := _kind(headline, deal, parties)):
            return _reading(headline, event, deal, parties)
    if parties := parties_without_deal(headline):
        investors, lead = _investors(headline, len(headline.keys), parties)
        return Reading("funding", parties.names, parties.confidence, investors=investors, lead_investor=lead)
    return None


def _is_total(keys: list[str], deal: Deal) -> bool:
    return "total" in deal.keys or (deal.start > 0 and keys[deal.start - 1] == "to" and "total" in keys[: deal.start])


def _reading(headline: Headline, event: str, deal: Deal, parties: Parties) -> Reading | None:
    amount, currency = sum_of(headline, deal) or (None, None)
    if amount and amount < SMALLEST_ROUND:
        amount = currency = None
        lost_its_scale = parties.confidence == SURE and deal.link in ("for", "from", "more")  # "raises $5.9 from"
        if not (deal.names_a_round or lost_its_scale):
            return None  # a price
    is_money = currency or deal.has_noun or parties.confidence == SURE or parties.investor_verb
    if amount and not is_money:
        return None  # "Norvik adds 2 million"
    stage = stage_of(headline.keys, deal) if event == "funding" else None
    investors, lead = _investors(headline, deal.end, parties)
    names = parties.names + new_names(headline, deal.end)
    return Reading(event, names, parties.confidence, amount, currency, stage, investors, lead)


def _investors(headline: Headline, deal_end: int, parties: Parties) -> tuple[list[str] | None, str | None]:
    investors, leads = investors_after(headline, deal_end)
    if parties.investor_verb is not None:
        subjects = investors_before(headline, parties.investor_verb)
        investors = list(dict.fromkeys(subjects + investors))
        leads = subjects if headline.keys[parties.investor_verb] in w.LEADING else leads
    return investors or None, next(iter(leads), None)


def _kind(headline: Headline, deal: Deal, parties: Parties) -> str | None:
    """What the money is; None for a contract, a collection for charity or an investor's new fund."""
    keys, rest = headline.keys, headline.keys[deal.end :]
    is_invested = parties.investor_verb is not None
    # In "invests $5M in analytics platform Norvik", what follows is the company, and says nothing of the money.
    trailing = [] if is_invested and deal.link == "in" else deal.trailing
    about = deal.keys.union(trailing[:4])
    if "ipo" in about or {"initial", "public"} <= about or _is_after_listing(keys, deal):
        return "ipo"
    if not deal.has_stage and not about.isdisjoint(w.OFFERING_WORDS):
        return "offering"
    if not w.OTHER_MONEY.isdisjoint(trailing[:3] if deal.has_noun else trailing):
        return None
    if _shows_a_ticker(keys, deal):
        return "offering"
    if deal.has_stage or not deal.keys.isdisjoint(w.DEBT_NOUNS):
        return "funding"
    if not is_invested and _is_income(deal, rest):
        return None
    source = rest[1:7] if deal.link == "from" else []
    if not w.GRANT_WORDS.isdisjoint([*about, *source]) or {"department", "of"} <= set(source):
        return "funding" if "equity" in about else "grant"
    if not is_invested and (_is_a_fund(deal, rest, parties) or _is_for_charity(headline, deal)):
        return None
    return "funding"


def _shows_a_ticker(keys: list[str], deal: Deal) -> bool:
    """Beside the company's name, or as a tag at the end. Another, after "from", is the investor's."""
    is_tag = keys[-1] == ")" and keys[-2] in _EXCHANGES and w.PREPOSITIONS.isdisjoint(keys[deal.end :])
    return is_tag or not _EXCHANGES.isdisjoint(keys[: deal.start])


def _is_after_listing(keys: list[str], deal: Deal) -> bool:
    """As in "Norvik prices IPO, raises $90M" and "Norvik IPO raises $90M"."""
    before = keys[: deal.start]
    return "ipo" in before and ("prices" in before or "ipo" in before[-2:])


def _is_income(deal: Deal, rest: list[str]) -> bool:
    has_origin = deal.link in ("from", "in", "under", "through")
    return has_origin and not deal.names_a_round and not w.INCOME_WORDS.isdisjoint(rest[:7])


def _is_a_fund(deal: Deal, rest: list[str], parties: Parties) -> bool:
    names_a_fund = any(key == "fund" and before not in ("to", "help", "and") for before, key in pairwise(rest))
    is_its_own = deal.link not in ("to", "with", ",", ":", ";") and {"from", "led"}.isdisjoint(rest)
    if (names_a_fund and is_its_own and "round" not in deal.keys) or "lps" in rest:
        return True
    return not deal.names_a_round and parties.names[0].text.rpartition(" ")[2].lower() in w.INVESTOR_TAILS


def _is_for_charity(headline: Headline, deal: Deal) -> bool:
    if deal.names_a_round or deal.link is None or deal.has_source:
        return False
    # A startup's purpose is worded "to help donors give", and a collection's "for flood relief" or "to benefit".
    is_aim = deal.link == "to" and deal.after[-1] not in ("support", "aid")
    purpose = deal.after if is_aim else headline.keys[deal.end :]
    if w.CHARITY_WORDS.isdisjoint(purpose) or is_descriptor(purpose[-1]) or purpose[-1] in w.TAILS:
        return False
    money = sum_of(headline, deal)
    return money is None or money.amount < LARGEST_USUAL_COLLECTION or purpose[-1] in w.CHARITY_WORDS or is_aim
