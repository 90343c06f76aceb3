"""Rounds, grants and public offerings: find the phrase about money, then who gets it."""

from typing import NamedTuple

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.deals import Deal, deals_in, stage_of, sum_of
from startup_assets.events.grammar.investors import investors_after, names_between
from startup_assets.events.grammar.names import Name, object_names, subject_names
from startup_assets.events.grammar.reading import Reading
from startup_assets.events.grammar.tokens import Headline

SURE, PROBABLE, POSSIBLE = 0.95, 0.85, 0.7
_STATED = w.RAISING | w.GETTING | w.ANNOUNCING
_NAMED_ROUND_TRAILERS = frozenset({"agreement", "commitment", "commitments", "package", "transaction", "deal"})


class Parties(NamedTuple):
    names: list[Name]
    confidence: float
    # Where the verb is, if the investors are its subject.
    investor_verb: int | None = None


def read_round(headline: Headline) -> Reading | None:
    keys = headline.keys
    for deal in deals_in(keys):
        if not w.OTHER_MONEY.isdisjoint(deal.trailing[:3]) and not _is_followed_by_object(keys, deal):
            continue
        parties = _investor_first(headline, deal) or _company_first(headline, deal) or _without_verb(headline, deal)
        if parties and parties.names and (event := _kind(keys, deal, parties)):
            return _reading(headline, event, deal, parties)
    return _without_deal(headline)


def _reading(headline: Headline, event: str, deal: Deal, parties: Parties) -> Reading | None:
    money = sum_of(headline, deal)
    if money and money.currency is None and not deal.has_noun and parties.confidence < SURE:
        return None  # "Norvik adds 2 million"
    investors, leads = investors_after(headline, deal.end)
    if parties.investor_verb is not None:
        subjects = _investors_before(headline, parties.investor_verb)
        investors = list(dict.fromkeys(subjects + investors))
        leads = subjects if headline.keys[parties.investor_verb] in w.LEADING else leads
    stage = stage_of(headline.keys, deal) if event == "funding" else None
    amount, currency = money or (None, None)
    return Reading(
        event, parties.names, parties.confidence, amount, currency, stage, investors, leads[0] if leads else None
    )


def _company_first(headline: Headline, deal: Deal) -> Parties | None:
    """ "Norvik raises $5M", "Norvik launches with $5M in seed funding"."""
    keys = headline.keys
    verb = _verb_before(keys, deal)
    if verb < 1:
        return None
    word = keys[verb]
    if word == "with":
        is_launch = not {"launches", "stealth", "emerges", "debuts"}.isdisjoint(keys[max(verb - 4, 0) : verb])
        if (deal.names_a_round and (deal.has_sum or deal.has_stage)) or (deal.has_sum and is_launch):
            return Parties(subject_names(headline, verb, shared=True), POSSIBLE)
        return None
    confidence = _confidence(keys, verb, deal)
    if not confidence or _is_hedged(keys, verb):
        return None
    return Parties(subject_names(headline, verb), confidence)


def _verb_before(keys: list[str], deal: Deal) -> int:
    verb = deal.start - 1
    while verb > 0 and keys[verb] in w.PARTICLES:
        verb -= 1
    if verb > 1 and keys[verb] in ("closing", "completion", "close") and keys[verb - 1] not in w.HEDGES:
        earlier = [i for i in range(max(verb - 3, 0), verb) if keys[i] in w.ANNOUNCING | w.GETTING | {"reports"}]
        return earlier[0] if earlier else verb
    # One unknown word may describe the round: "closes blockbuster Series B".
    is_adjective = verb > 1 and keys[verb] not in _STATED and keys[verb] not in w.PHRASE_ENDS
    if is_adjective and keys[verb - 1] in w.RAISING | w.GETTING and keys[verb] not in w.OTHER_MONEY:
        return verb - 1 if deal.names_a_round and keys[verb] not in w.verbs() else verb
    return verb


def _confidence(keys: list[str], verb: int, deal: Deal) -> float:
    """How surely this verb and this phrase make a round; 0 where they do not."""
    word = keys[verb]
    runs_on = (
        bool(deal.trailing) and not deal.trailing[0].endswith("ing") and deal.trailing[0] not in w.ROUND_ADJECTIVES
    )
    if runs_on and not deal.has_sum and not deal.has_stage and deal.trailing[0] not in _NAMED_ROUND_TRAILERS:
        return 0
    if word in w.RAISING:
        return SURE if deal.has_sum or deal.names_a_round else POSSIBLE
    is_named = deal.names_a_round or (deal.has_sum and deal.has_noun) or not deal.keys.isdisjoint(w.GRANT_WORDS)
    if word in w.GETTING or word in w.ANNOUNCING:
        if is_named or not deal.keys.isdisjoint(w.OFFERING_WORDS):
            return SURE if deal.has_stage else PROBABLE
        return POSSIBLE if word in w.GETTING and not runs_on and (deal.has_sum or _has_source(keys, deal)) else 0
    if word in w.NOT_GETTING or word in w.INVESTING or word not in w.verbs() or not deal.has_sum:
        return 0
    has_particle = keys[verb + 1] in w.PARTICLES
    return POSSIBLE if is_named or (not runs_on and (has_particle or _has_source(keys, deal))) else 0


def _has_source(keys: list[str], deal: Deal) -> bool:
    return keys[deal.end : deal.end + 1] in (["from"], ["led"])


def _is_hedged(keys: list[str], verb: int) -> bool:
    """Whether the deal is only planned, asked about, or recalled in passing."""
    before = verb - 1
    while before > 0 and keys[before] in w.ADVERBS:
        before -= 1
    if keys[before] in w.HEDGES:
        return True
    clause = next((i + 1 for i in range(verb - 1, -1, -1) if keys[i] in w.CLAUSE_ENDS or keys[i] == ","), 0)
    return keys[clause] in w.QUESTIONS or (keys[-1] == "?" and w.CLAUSE_ENDS.isdisjoint(keys[verb:-1]))


def _investor_first(headline: Headline, deal: Deal) -> Parties | None:
    """ "Halden leads $5M round in Norvik", "Halden backs Norvik with $5M"."""
    keys = headline.keys
    verb = _verb_before(keys, deal)
    if verb < 1 or _is_hedged(keys, verb):
        return None
    word, preposition = keys[verb], keys[deal.end] if deal.end < len(keys) else None
    if word in w.INVESTING and preposition in ("in", "into", "for", "to", "of", "on", "at"):
        is_plain = deal.names_a_round or preposition in ("in", "into")
        if is_plain or word in ("provides", "lends", "loans"):
            return Parties(object_names(headline, deal.end + 1), PROBABLE if deal.has_noun else POSSIBLE, verb)
    if word in _STATED - w.RAISING and preposition in ("in", "into") and keys[deal.end - 1] == "investment":
        if word in w.ANNOUNCING or word in ("completes", "closes"):
            return Parties(object_names(headline, deal.end + 1), POSSIBLE, verb)
    if word in ("'s", "with", "in") and (deal.has_sum or deal.has_stage):
        earlier = next((i for i in range(verb - 2, 0, -1) if keys[i] in ("backs", "leads", "joins", "co-leads")), None)
        if earlier and not _is_hedged(keys, earlier) and (deal.names_a_round or keys[earlier] == "backs"):
            return Parties(object_names(headline, earlier + 1), PROBABLE, earlier)
    return None


def _without_verb(headline: Headline, deal: Deal) -> Parties | None:
    """ "Norvik: Series A $5M", "$5M for Norvik"."""
    keys = headline.keys
    if not deal.has_sum:
        return None
    before = keys[deal.start - 1] if deal.start else None
    if before in (":", "—") and deal.has_stage and deal.end >= len(keys) - 1:
        return Parties(subject_names(headline, deal.start - 1), PROBABLE)
    if (before is None or before == ":") and keys[deal.end : deal.end + 1] == ["for"]:
        return Parties(object_names(headline, deal.end + 1), POSSIBLE)
    return None


def _without_deal(headline: Headline) -> Reading | None:
    """ "Halden invests in Norvik", "Norvik raises at a $1B valuation"."""
    keys = headline.keys
    for verb in range(1, len(keys) - 2):
        if keys[verb] in ("invests", "invest") and keys[verb + 1] == "in" and not _is_hedged(keys, verb):
            names = object_names(headline, verb + 2)
            return Reading("funding", names, POSSIBLE, investors=_investors_before(headline, verb)) if names else None
        if keys[verb] == "raises" and keys[verb + 1] in ("at", "again") and not _is_hedged(keys, verb):
            names = subject_names(headline, verb)
            return Reading("funding", names, POSSIBLE) if names else None
    return None


def _investors_before(headline: Headline, verb: int) -> list[str]:
    start = next((i + 1 for i in range(verb - 1, -1, -1) if headline.keys[i] in w.CLAUSE_ENDS), 0)
    return names_between(headline, start, verb)


def _is_followed_by_object(keys: list[str], deal: Deal) -> bool:
    """In "invests $5M in analytics platform Norvik", "platform" says nothing of the money."""
    return deal.trailing[0] == "in" and (
        keys[deal.start - 1] in w.INVESTING or keys[deal.end - 1] in ("investment", "round")
    )


def _kind(keys: list[str], deal: Deal, parties: Parties) -> str | None:
    """What the money is; None for a collection for charity or an investor's new fund."""
    rest = keys[deal.end :]
    about = deal.keys.union(deal.trailing[:3]) if parties.investor_verb is None else deal.keys
    if "ipo" in about or {"initial", "public"} <= about:
        return "ipo"
    if not about.isdisjoint(w.OFFERING_WORDS) or ("offering" in about and not deal.has_stage):
        return "offering"
    source = rest[1:6] if rest[:1] == ["from"] else []
    if not deal.has_stage and not w.GRANT_WORDS.isdisjoint([*about, *source]):
        return "grant" if deal.keys.isdisjoint(w.DEBT_NOUNS) else "funding"
    if deal.has_stage or parties.investor_verb is not None:
        return "funding"
    if any(key == "fund" and before not in ("to", "help", "and") for before, key in zip(rest, rest[1:], strict=False)):
        if rest[0] not in ("from", "led", "to", "with"):
            return None
    if not deal.names_a_round:
        is_investor = parties.names[0].text.rpartition(" ")[2].lower() in w.INVESTOR_TAILS
        if is_investor or (rest[:1] in (["for"], ["at"], ["during"], ["in"]) and not w.CHARITY_WORDS.isdisjoint(rest)):
            return None
    return "funding"
