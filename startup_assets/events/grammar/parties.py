"""Who gets the money that a phrase speaks of. Each function here knows one way to build the sentence."""

from typing import NamedTuple

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.deals import Deal
from startup_assets.events.grammar.names import (
    Name,
    coined_name_at,
    if_listed,
    is_descriptor,
    object_names,
    subject_names,
)
from startup_assets.events.grammar.tokens import Headline
from startup_assets.events.grammar.verbs import POSSIBLE, PROBABLE, STATED, WEAK, confidence_in, is_hedged, verb_before

_HELPED = frozenset({"backed", "boosted", "fueled", "fuelled", "buoyed", "funded", "infused"})
_HELPING = frozenset({"fuels", "boosts", "supports", "powers", "backs", "lets", "helps", "propels"})
_LAUNCHING = frozenset({"launches", "launched", "stealth", "emerges", "debuts", "restarts"})
_COMPLETED = frozenset({"closes", "closed", "completed", "boosted", "grows", "hits", "tops", "reaches", "worth"})
_BACKING = frozenset({"backs", "leads", "co-leads", "joins", "invests", "provides", "seeds", "doubles", "bets"})
# These are as often nouns, or the purpose of the money, and so need investors for their subject.
_MAYBE_BACKING = frozenset({"back", "lead", "funds", "fund", "fuel"})
_WITHOUT_DEAL = frozenset({"invests", "invest", "invested", "reinvests", "backs", "back", "funds", "raises", "funded"})
_PUT_TO_USE = (["has", "closed"], ["will", "fund"], ["will", "fuel"], ["will", "help"])
_IN_HAND = frozenset({"pocket", "pockets", "tow", "bank", "hand", "raised"})
_JOINING = frozenset({"and", "&", ",", "for", "about", "on", "to"})


class Parties(NamedTuple):
    names: list[Name]
    confidence: float
    # Where the verb is, if the investors are its subject.
    investor_verb: int | None = None


def parties_to(headline: Headline, deal: Deal) -> Parties | None:
    verb = verb_before(headline.keys, deal)
    if verb > 0 and is_hedged(headline.keys, verb):
        return _valued(headline, deal, verb)
    for frame in _FRAMES:
        parties = frame(headline, deal, verb)
        if parties and parties.names:
            return parties
    return None


def parties_without_deal(headline: Headline) -> Parties | None:
    """As in "Halden invests in Norvik", "Norvik funded by Halden" and "Norvik raises at a $1B valuation"."""
    keys = headline.keys
    for verb in () if _WITHOUT_DEAL.isdisjoint(keys) else range(1, len(keys) - 1):
        word, following = keys[verb], keys[verb + 1]
        if word in ("invests", "invest", "invested", "reinvests") and following in ("in", "into"):
            parties = Parties(object_names(headline, verb + 2), WEAK, verb)
        elif word in ("backs", "back", "funds") and keys[verb - 1] in w.INVESTOR_TAILS:
            parties = Parties(object_names(headline, verb + 1), POSSIBLE, verb)
        elif word in ("back", "backs") and _backs_a_startup(keys, verb):
            parties = Parties(if_listed(object_names(headline, verb + 1)), WEAK, verb)
        elif (word == "raises" and following in ("at", "again")) or (word == "funded" and following in w.PREPOSITIONS):
            parties = Parties(subject_names(headline, verb), POSSIBLE)
        else:
            continue
        if parties.names and not is_hedged(keys, verb):
            return parties
    return None


def _backs_a_startup(keys: list[str], verb: int) -> bool:
    """ "Halden and Brisk back payroll startup Norvik", but not "Quillo takes back" or "backs Norvik's bid"."""
    is_plural = not {",", "and", "&"}.isdisjoint(keys[:verb]) and w.verbs().isdisjoint(keys[:verb])
    return is_plural if keys[verb] == "back" else "startup" in keys[verb : verb + 6] and "'s" not in keys[verb:]


def _investor_first(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Halden leads $5M round in Norvik"."""
    keys = headline.keys
    link = deal.end + (deal.link in ("more", "package"))
    if verb < 1 or link >= len(keys) - 1 or not _passes_money_on(keys, verb, deal, keys[link]):
        return None
    # Without a round or a kind of company, "invests $5M in Indiana" may be about a place.
    is_company = deal.names_a_round or any(map(is_descriptor, keys[link + 1 : link + 7]))
    confidence = PROBABLE if deal.has_stage else POSSIBLE if is_company else WEAK
    return Parties(object_names(headline, link + 1), confidence, verb)


def _passes_money_on(keys: list[str], verb: int, deal: Deal, link: str) -> bool:
    word = keys[verb]
    if word in w.INVESTING and link in ("in", "into", "for", "to", "of", "on", "at"):
        is_lent = "commitment" in deal.keys or word in ("provides", "lends", "loans", "bets", "commits")
        return link in ("in", "into") or deal.names_a_round or is_lent
    if word in w.ANNOUNCING or word in ("completes", "closes"):
        if link in ("in", "into"):
            return keys[deal.end - 1] == "investment"
        return link in ("for", "to") and deal.has_noun and keys[verb - 1] in w.INVESTOR_TAILS and word in w.ANNOUNCING
    return link == "into" and deal.has_sum and word not in STATED and word not in w.NOT_GETTING


def _investor_then_company(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Halden backs Norvik with $5M" and "Halden leads Norvik's Series A"."""
    keys = headline.keys
    if verb < 2 or not (deal.has_sum or deal.names_a_round) or keys[verb] in w.NEWS_VERBS:
        return None
    if _BACKING.isdisjoint(keys) and _MAYBE_BACKING.isdisjoint(keys):
        return None
    backs = next((i for i in range(verb - 1, max(verb - 8, 0), -1) if _is_backing(keys, i)), None)
    if backs is None or is_hedged(keys, backs) or not w.CLAUSE_ENDS.isdisjoint(keys[backs:verb]):
        return None
    if not deal.names_a_round and (keys[verb] != "with" or keys[backs] in ("leads", "lead", "provides")):
        return None
    if keys[backs] == "joins" and keys[verb] != "'s":
        return None  # whom it joins is another investor
    start = next(i for i in range(backs + 1, verb + 2) if keys[i] not in ("in", "down", "on") or i > verb)
    names = object_names(headline, start)
    if keys[backs] in ("doubles", "bets") and not (
        keys[backs - 1] in w.INVESTOR_TAILS or coined_name_at(headline, start)
    ):
        return None  # "Norvik doubles down on payroll with $5M"
    return Parties(names, PROBABLE, backs)


def _is_backing(keys: list[str], at: int) -> bool:
    if keys[at] in ("doubles", "bets"):
        return keys[at + 1 : at + 3] == ["down", "on"] or keys[at + 1] == "on"
    return keys[at] in _BACKING or (keys[at] in _MAYBE_BACKING and keys[at - 1] in w.INVESTOR_TAILS)


def _company_first(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Norvik raises $5M", and "Ex-Quillo founder raises $5M for Norvik"."""
    keys = headline.keys
    confidence = confidence_in(keys, verb, deal) if verb > 0 else 0
    if not confidence:
        return None
    subject = subject_names(headline, verb - (keys[verb - 1 : verb + 1] == ["to", "receive"]))
    if keys[verb - 1] in w.FOUNDERS or (verb > 2 and keys[verb - 3] in w.FOUNDERS and keys[verb - 2].isalpha()):
        return Parties(_beneficiary(headline, deal) or if_listed(subject), POSSIBLE)
    # No title may mark the subject as a person or a lender: "Ada Brisk raises $5M for payroll startup Norvik".
    is_person = keys[-2] in ("startup", "company") or not w.FOUNDERS.isdisjoint(keys[:verb])
    if is_person if keys[verb] in w.RAISING else deal.names_a_round:
        subject += if_listed(_beneficiary(headline, deal))
    elif keys[verb] in w.RAISING and deal.link == "for" and verb > 1:
        subject += coined_name_at(headline, deal.end + 1)
    return Parties(subject, confidence)


def _beneficiary(headline: Headline, deal: Deal) -> list[Name]:
    if deal.after in (["to", "launch"], ["to", "start"]):
        return object_names(headline, deal.end + 2)
    is_lent = deal.link == "to" and not deal.keys.isdisjoint(w.DEBT_NOUNS)
    return object_names(headline, deal.end + 1) if deal.link == "for" or is_lent else []


def _tapping(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Norvik taps investors for $5M"."""
    keys = headline.keys
    if verb < 3 or keys[verb] != "for" or keys[verb - 1] not in ("investors", "backers", "insiders"):
        return None
    taps = next((i for i in (verb - 2, verb - 3) if keys[i] in ("taps", "connects", "returns")), None)
    return Parties(subject_names(headline, taps), POSSIBLE) if taps and deal.has_sum else None


def _with_money(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Norvik launches with $5M" and "With $5M from Halden, Norvik takes on payroll"."""
    keys = headline.keys
    is_helped = verb > 0 and keys[verb - 1] in _HELPED
    if verb < 0 or not (keys[verb] in ("with", "through") or (keys[verb] == "by" and is_helped)):
        return None
    is_launch = verb == 0 or is_helped or not _LAUNCHING.isdisjoint(keys[:verb])
    is_new = is_launch or deal.has_source or deal.is_new
    is_round = deal.names_a_round and (deal.has_sum or deal.has_stage or (is_new and not deal.trailing))
    is_last = deal.link in (None, "more", ".") and w.SETBACKS.isdisjoint(keys[:verb])
    is_in_hand = verb == 0 and not _IN_HAND.isdisjoint(deal.trailing)
    has_purpose = deal.has_noun or deal.link in ("for", "to")
    is_sum = deal.has_sum and (is_in_hand or (not deal.trailing and (is_new or is_last or has_purpose)))
    if not (is_round or is_sum) or "spins" in keys[:verb]:  # the money of a spin-out is not its parent's
        return None
    start = verb - is_helped
    if start and keys[start - 1] not in w.CLAUSE_ENDS:
        return Parties(subject_names(headline, start, shared=True), POSSIBLE if deal.has_stage or is_launch else WEAK)
    comma = next((i for i in range(deal.end, len(keys)) if keys[i] in (",", ";")), len(keys))
    main_verb = next((i for i in range(comma + 2, len(keys)) if keys[i] in w.verbs()), None)
    if main_verb is None or keys[main_verb] in ("shuts", "closes", "files", "folds"):
        return None
    return Parties(subject_names(headline, main_verb), POSSIBLE)


def _money_first(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "$5M for Norvik", "$5M raised by Norvik" and "$5M from Halden fuels Norvik"."""
    if deal.after in (["raised", "by"], ["secured", "by"]):
        return Parties(object_names(headline, deal.end + 2), PROBABLE)
    skipped = deal.link in ("more", "invested")
    opens = deal.start == 0 or headline.keys[deal.start - 1] == ":"
    if opens and (deal.has_sum or deal.has_stage) and deal.after[skipped:][:1] in (["for"], ["into"]):
        return Parties(object_names(headline, deal.end + skipped + 1), POSSIBLE)
    helps = next((i for i in range(deal.end, len(headline.keys) - 1) if headline.keys[i] in _HELPING), None)
    if deal.start == 0 and deal.has_sum and helps and (deal.names_a_round or deal.has_source):
        return Parties(if_listed(object_names(headline, helps + 1)), WEAK)
    return None


def _label(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Norvik: Series A $5M" and "Norvik's Series A closes"."""
    keys = headline.keys
    if deal.start == 0 or keys[0] in w.QUESTIONS or keys[0] in w.PREPOSITIONS:
        return None
    before = keys[deal.start - 1]
    is_alone = deal.names_a_round and len(deal.after) < 2 and before not in w.PREPOSITIONS and before not in w.INVESTING
    is_label = deal.has_sum and (is_alone or (before in (":", "—") and deal.link == "led"))
    is_sized = deal.has_stage or w.SUM in keys[deal.end : deal.end + 3]
    is_done = (
        deal.names_a_round and is_sized and (deal.link in _COMPLETED or (before == "'s" and deal.after in _PUT_TO_USE))
    )
    if not (is_label or is_done) or not w.NEWS_VERBS.isdisjoint(keys[: deal.start]):
        return None
    return Parties(subject_names(headline, deal.start - (before in (":", "—", "'s"))), PROBABLE)


def _valued(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Norvik valued at $2B after raising $150M" and "Norvik becomes a unicorn in new round"."""
    keys = headline.keys
    is_raising = verb > 1 and keys[verb] == "raising" and keys[verb - 1] == "after"
    follows = keys[verb] in ("after", "following") or "in" in keys[verb : deal.start + 1]
    if verb < 2 or not ((is_raising and deal.has_sum) or (follows and deal.is_named)) or deal.trailing:
        return None
    said = [key for key in keys[: deal.start - is_raising] if key not in ("after", "following")]
    worth = next((i for i, key in enumerate(said) if key in ("valued", "valuation", "unicorn", "worth")), None)
    if not worth or not w.UNSETTLED.isdisjoint(said) or not w.SETBACKS.isdisjoint(keys):
        return None
    main_verb = next((i for i in range(worth - 1, 0, -1) if keys[i] in w.verbs()), worth - (keys[worth - 1] == "'s"))
    if keys[main_verb] in w.NOT_GETTING or keys[main_verb] in w.INVESTING - {"doubles", "joins"}:
        return None
    return Parties(subject_names(headline, main_verb), POSSIBLE)


def _own_investors(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Norvik's investors provide a seed round"."""
    keys = headline.keys
    if verb < 2 or keys[verb - 1] not in ("investors", "backers") or not deal.is_named or keys[verb] in w.UNSETTLED:
        return None
    if not w.PREPOSITIONS.isdisjoint(keys[: verb + 1]) or keys[verb] in w.NOT_GETTING:
        return None
    return Parties(if_listed(subject_names(headline, verb - 1 - (keys[verb - 2] == "'s"))), POSSIBLE)


def _led_after_other_news(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Norvik names a CEO; Halden leads Series C"."""
    keys = headline.keys
    if verb < 3 or keys[verb] not in w.LEADING or not deal.names_a_round or deal.link in ("in", "for", "into"):
        return None
    stop = next((i for i in range(2, verb) if keys[i] in (";", ",")), None)
    if stop is None or w.verbs().isdisjoint(keys[1:stop]) or not w.INVESTING.isdisjoint(keys[:stop]):
        return None
    return Parties(if_listed(subject_names(headline, stop + 1, shared=True)), WEAK)


def _in_passing(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Norvik names a CFO and a $5M Series A": a round with a sum, in a sentence with nothing against it."""
    keys = headline.keys
    if verb < 2 or not (deal.has_sum and deal.names_a_round) or deal.trailing or deal.is_only_investment:
        return None
    said = keys[: deal.start]
    if not w.UNSETTLED.isdisjoint(keys[: deal.end + 1]) or not w.INVESTING.isdisjoint(said) or keys[0] in w.QUESTIONS:
        return None
    is_plain = deal.has_stage and w.SETBACKS.isdisjoint(keys)
    if _JOINING.isdisjoint(keys[verb : verb + 2]) and deal.keys.isdisjoint(w.SERIES) and not is_plain:
        return None
    main_verb = next((key for key in said[1:] if key in w.verbs()), None)
    if main_verb is None or main_verb in w.NOT_GETTING - {"launches", "names"} or main_verb in w.HEDGES:
        return None
    return Parties(subject_names(headline, verb + 1, shared=True), WEAK)


_FRAMES = (
    _investor_first,
    _investor_then_company,
    _tapping,
    _company_first,
    _with_money,
    _money_first,
    _label,
    _valued,
    _own_investors,
    _led_after_other_news,
    _in_passing,
)
