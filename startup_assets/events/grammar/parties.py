"""Who gets the money that a phrase speaks of. Each function here knows one way to build the sentence."""

from typing import NamedTuple

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.deals import Deal
from startup_assets.events.grammar.names import Name, if_listed, is_descriptor, object_names, subject_names
from startup_assets.events.grammar.tokens import Headline

SURE, PROBABLE, POSSIBLE, WEAK = 0.95, 0.85, 0.7, 0.6
_TAKING = w.RAISING | w.GETTING
_STATED = _TAKING | w.ANNOUNCING
_MAY_FOLLOW_A_ROUND = frozenset({"agreement", "close", "commitments", "package", "transaction", "deal"})
_NEW_MONEY = frozenset({"new", "fresh", "another", "more", "additional", "extra"})
_HELPED = frozenset({"backed", "boosted", "fueled", "fuelled", "buoyed", "funded", "infused"})
_COMPLETING = frozenset({"closing", "completion", "close", "closure", "receipt", "raising"})
_LAUNCHING = frozenset({"launches", "launched", "stealth", "emerges", "debuts", "restarts"})
_BACKING = frozenset(
    {"backs", "back", "leads", "lead", "co-leads", "joins", "invests", "funds", "fund", "fuel", "provides", "seeds"}
)
_FOUNDERS = frozenset(
    {
        "founder",
        "founders",
        "co-founder",
        "co-founders",
        "cofounder",
        "ceo",
        "exec",
        "execs",
        "vets",
        "alums",
        "employees",
        "entrepreneurs",
        "engineers",
        "researchers",
    }
)
_COMPLETED = frozenset(
    {"closes", "closed", "completed", "boosted", "grows", "hits", "tops", "reaches", "nets", "worth"}
)


class Parties(NamedTuple):
    names: list[Name]
    confidence: float
    # Where the verb is, if the investors are its subject.
    investor_verb: int | None = None


def parties_to(headline: Headline, deal: Deal) -> Parties | None:
    verb = _verb_before(headline.keys, deal)
    if verb > 0 and _is_hedged(headline.keys, verb):
        return None
    for frame in (_investor_first, _investor_then_company, _company_first, _with_money, _without_verb, _in_passing):
        parties = frame(headline, deal, verb)
        if parties and parties.names:
            return parties
    return None


def parties_without_deal(headline: Headline) -> Parties | None:
    """As in "Halden invests in Norvik", "Norvik funded by Halden" and "Norvik raises at a $1B valuation"."""
    keys = headline.keys
    for verb in range(1, len(keys) - 1):
        word, following = keys[verb], keys[verb + 1]
        if word in ("invests", "invest", "invested") and following in ("in", "into"):
            parties = Parties(object_names(headline, verb + 2), WEAK, verb)
        elif word in ("backs", "back", "funds") and keys[verb - 1] in w.INVESTOR_TAILS:
            parties = Parties(object_names(headline, verb + 1), POSSIBLE, verb)
        elif (word, following) in (("raises", "at"), ("raises", "again")) or (
            word == "funded" and following in w.PREPOSITIONS
        ):
            parties = Parties(subject_names(headline, verb), POSSIBLE)
        else:
            continue
        if parties.names and not _is_hedged(keys, verb):
            return parties
    return None


def _investor_first(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Halden leads $5M round in Norvik"."""
    keys = headline.keys
    link = deal.end + (keys[deal.end : deal.end + 1] in (["more"], ["package"]))
    if verb < 1 or link >= len(keys) - 1 or keys[link] not in ("in", "into", "for", "to", "of", "on", "at"):
        return None
    word, is_into = keys[verb], keys[link] in ("in", "into")
    invests = word in w.INVESTING and (
        is_into or deal.names_a_round or "commitment" in deal.keys or word in ("provides", "lends", "loans", "bets")
    )
    announces = (
        is_into and keys[deal.end - 1] == "investment" and (word in w.ANNOUNCING or word in ("completes", "closes"))
    )
    pours = keys[link] == "into" and deal.has_sum and word not in _STATED and word not in w.NOT_GETTING
    # An investor's announcement: "Halden Ventures announces Series A for Norvik".
    passes_on = (
        keys[verb - 1] in w.INVESTOR_TAILS and word in w.ANNOUNCING and deal.has_noun and keys[link] in ("for", "to")
    )
    if not (invests or announces or pours or passes_on):
        return None
    # Without a stage or a kind of company, "invests $5M in Indiana" may be about a place.
    is_company = deal.names_a_round or any(map(is_descriptor, keys[link + 1 : link + 7]))
    confidence = PROBABLE if invests and deal.has_stage else POSSIBLE if is_company else WEAK
    return Parties(object_names(headline, link + 1), confidence, verb)


def _investor_then_company(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Halden backs Norvik with $5M" and "Halden leads Norvik's Series A"."""
    keys = headline.keys
    if verb < 2 or not (deal.has_sum or deal.names_a_round) or keys[verb] in w.NEWS_VERBS:
        return None
    earlier = next((i for i in range(verb - 1, max(verb - 8, 0), -1) if keys[i] in _BACKING), None)
    if earlier is None or _is_hedged(keys, earlier) or not w.CLAUSE_ENDS.isdisjoint(keys[earlier:verb]):
        return None
    if not (deal.names_a_round or (keys[verb] == "with" and keys[earlier] not in ("leads", "lead", "provides"))):
        return None
    if keys[earlier] == "joins" and keys[verb] != "'s":
        return None  # whom it joins is another investor
    if keys[earlier] in ("fund", "funds", "back", "lead", "fuel") and keys[earlier - 1] not in w.INVESTOR_TAILS:
        return None  # a noun, or the purpose of the money
    return Parties(object_names(headline, earlier + 1 + (keys[earlier + 1] == "in")), PROBABLE, earlier)


def _company_first(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Norvik raises $5M", and "Ex-Quillo founder raises $5M for Norvik"."""
    keys = headline.keys
    if verb > 2 and keys[verb] == "for" and keys[verb - 1] in ("investors", "backers", "insiders") and deal.has_sum:
        taps = next((i for i in (verb - 2, verb - 3) if keys[i] in ("taps", "connects", "returns")), None)
        return Parties(subject_names(headline, taps), POSSIBLE) if taps else None
    confidence = _confidence(keys, verb, deal) if verb > 0 else 0
    if not confidence:
        return None
    is_person = keys[verb - 1] in _FOUNDERS or (verb > 2 and keys[verb - 3] in _FOUNDERS and keys[verb - 2].isalpha())
    if is_person:
        purpose = keys[deal.end : deal.end + 2]
        skipped = 1 if purpose[:1] == ["for"] else 2 if purpose in (["to", "launch"], ["to", "start"]) else 0
        names = object_names(headline, deal.end + skipped) if skipped else []
        return Parties(names or if_listed(subject_names(headline, verb)), POSSIBLE)
    names = subject_names(headline, verb)
    # The subject may be a person whom no title marks: "Ada Brisk raises $5M for payroll startup Norvik".
    is_for_another = (
        keys[-2] in ("startup", "company") or not _FOUNDERS.isdisjoint(keys[:verb]) or keys[verb] not in w.RAISING
    )
    if (
        keys[deal.end : deal.end + 1] in (["for"], ["to"])
        and is_for_another
        and (deal.names_a_round or keys[verb] in w.RAISING)
    ):
        names += if_listed(object_names(headline, deal.end + 1))
    return Parties(names, confidence)


def _with_money(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Norvik launches with $5M" and "With $5M from Halden, Norvik takes on payroll"."""
    keys = headline.keys
    if verb < 0 or not (keys[verb] in ("with", "through") or (keys[verb] == "by" and keys[verb - 1] in _HELPED)):
        return None
    is_launch = verb == 0 or keys[verb - 1] in _HELPED or not _LAUNCHING.isdisjoint(keys[:verb])
    is_new = is_launch or _has_source(keys, deal) or not deal.keys.isdisjoint(_NEW_MONEY)
    is_round = deal.names_a_round and (deal.has_sum or deal.has_stage or (is_new and not deal.trailing))
    is_sum = deal.has_sum and not deal.trailing and (is_new or deal.has_noun or _has_purpose(keys, deal))
    if not (is_round or is_sum):
        return None
    start = verb - (verb > 0 and keys[verb - 1] in _HELPED)
    if "spins" in keys[:verb]:
        return None  # the money is the spin-out's
    if start and keys[start - 1] not in w.CLAUSE_ENDS:
        return Parties(subject_names(headline, start, shared=True), POSSIBLE if deal.has_stage or is_launch else WEAK)
    acts = (
        i
        for i in range(deal.end + 2, len(keys))
        if keys[i] in w.verbs() and not {",", ";"}.isdisjoint(keys[deal.end : i])
    )
    main_verb = next(acts, None)
    is_news = main_verb is not None and keys[main_verb] not in ("shuts", "closes", "files", "folds")
    return Parties(subject_names(headline, main_verb), POSSIBLE) if main_verb and is_news else None


def _without_verb(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Norvik: Series A $5M", "$5M for Norvik" and "Norvik's Series A closes"."""
    keys = headline.keys
    before, rest = keys[deal.start - 1] if deal.start else ":", keys[deal.end :]
    if rest[:2] in (["raised", "by"], ["secured", "by"]):
        return Parties(object_names(headline, deal.end + 2), PROBABLE)
    link = next((i for i in range(deal.end, len(keys)) if keys[i] not in ("more", "invested")), len(keys) - 1)
    if before == ":" and (deal.has_sum or deal.has_stage) and keys[link] in ("for", "into") and link < len(keys) - 1:
        return Parties(object_names(headline, link + 1), POSSIBLE)
    is_label = deal.has_sum and deal.names_a_round and len(rest) <= 1 and before not in w.PREPOSITIONS | w.INVESTING
    is_label = is_label or (deal.has_sum and before in (":", "—") and rest[:1] == ["led"])
    is_done = deal.names_a_round and not _COMPLETED.isdisjoint(rest[:1]) and (deal.has_stage or w.SUM in rest[:3])
    if deal.start < 1 or not (is_label or is_done) or not w.NEWS_VERBS.isdisjoint(keys[: deal.start]):
        return None
    if keys[0] in w.QUESTIONS or keys[0] in w.PREPOSITIONS:
        return None
    return Parties(subject_names(headline, deal.start - (before in (":", "—", "'s"))), PROBABLE)


def _in_passing(headline: Headline, deal: Deal, verb: int) -> Parties | None:
    """As in "Norvik names a CFO and a $5M Series A": a round with a sum, in a sentence with nothing against it."""
    keys = headline.keys
    if verb < 2 or not (deal.has_sum and deal.names_a_round) or deal.trailing or deal.is_only_investment:
        return None
    said = keys[: deal.start]
    if not w.UNSETTLED.isdisjoint(keys[: deal.end + 1]) or not w.INVESTING.isdisjoint(said) or keys[0] in w.QUESTIONS:
        return None
    if {"and", ",", "for", "about", "on", "to", "&"}.isdisjoint(keys[verb : verb + 2]) and deal.keys.isdisjoint(
        w.SERIES
    ):
        return None
    main_verb = next((key for key in said[1:] if key in w.verbs()), None)
    if main_verb is None or main_verb in w.NOT_GETTING - {"launches", "names"} or main_verb in w.HEDGES:
        return None
    return Parties(subject_names(headline, verb + 1, shared=True), WEAK)


def _verb_before(keys: list[str], deal: Deal) -> int:
    verb = deal.start - 1
    while verb > 0 and keys[verb] in w.PARTICLES:
        verb -= 1
    if verb > 1 and keys[verb] in _COMPLETING and keys[verb - 1] not in w.HEDGES:
        stating = (
            i for i in range(max(verb - 3, 0), verb) if keys[i] in _STATED or keys[i] in ("reports", "makes", "holds")
        )
        return next(stating, verb)
    if verb > 1 and deal.has_sum and keys[verb - 1] in w.RAISING and keys[verb] not in w.OTHER_MONEY | w.PHRASE_ENDS:
        return verb - 1  # "raises quiet $5M"
    # Unknown words may describe the round: "closes blockbuster Series B".
    for earlier in range(verb, max(verb - 3, 0), -1) if deal.names_a_round else ():
        if keys[earlier] in _TAKING or keys[earlier] == "confirms" or (keys[earlier] == "announces" and deal.has_stage):
            return earlier
        if keys[earlier] in w.PHRASE_ENDS or keys[earlier] in w.OTHER_MONEY or keys[earlier] in w.verbs():
            break
    return verb


def _confidence(keys: list[str], verb: int, deal: Deal) -> float:
    """How surely this verb and this phrase make a round for the verb's subject; 0 where they do not."""
    word, following = keys[verb], next(iter(deal.trailing), None)
    runs_on = following is not None and not following.endswith("ing")
    if deal.keys & w.ROUND_NOUNS == {"round"} and not deal.has_sum and (runs_on or word in ("wins", "takes")):
        return 0  # of golf, talks or layoffs
    if runs_on and not deal.has_sum and not deal.has_stage and _MAY_FOLLOW_A_ROUND.isdisjoint(deal.trailing):
        return 0
    if word in w.RAISING:
        return SURE if deal.has_sum or deal.names_a_round else POSSIBLE
    is_named = deal.names_a_round or (deal.has_sum and deal.has_noun)
    is_sourced = not runs_on and _has_source(keys, deal)
    if word in _STATED:
        if deal.is_only_investment and word in w.ANNOUNCING and not is_sourced:
            return POSSIBLE if deal.end == len(keys) or "strategic" in deal.keys else 0  # it may be spending its own
        if is_named or not deal.keys.isdisjoint(w.GRANT_WORDS | w.OFFERING_WORDS):
            return SURE if deal.has_stage else PROBABLE
        is_bare = word in w.GETTING and not runs_on and (deal.has_sum or is_sourced or "funds" in deal.keys)
        return POSSIBLE if is_bare or (deal.has_sum and is_sourced and word not in ("wins", "won", "awarded")) else 0
    if word in ("reports", "files") and deal.has_sum and deal.names_a_round and "for" not in keys[verb : deal.start]:
        return POSSIBLE
    if (
        word in w.NOT_GETTING
        or (word in w.INVESTING and keys[verb + 1] not in ("into", "away"))
        or word not in w.verbs()
        or word in w.HEDGES
    ):
        return 0
    # Headline writers will use any verb at all: "Norvik bites into $5M", "Norvik dials a Series B".
    is_figure = deal.has_sum and not runs_on and (keys[verb + 1] in w.PARTICLES or not deal.keys.isdisjoint(_NEW_MONEY))
    is_figure = is_figure or (deal.has_stage and deal.names_a_round and keys[verb + 1] in w.PARTICLES - {"in", "on"})
    is_raised_to = deal.names_a_round and keys[deal.end : deal.end + 2] in (["to", w.SUM], ["at", w.SUM])
    is_figure = is_figure or (deal.has_sum and keys[deal.end : deal.end + 1] == ["for"] and _has_purpose(keys, deal))
    return POSSIBLE if (deal.has_sum and (is_named or is_sourced)) or is_figure or is_raised_to else 0


def _has_source(keys: list[str], deal: Deal) -> bool:
    return keys[deal.end : deal.end + 1] in (["from"], ["led"], ["by"])


def _has_purpose(keys: list[str], deal: Deal) -> bool:
    return keys[deal.end : deal.end + 1] in (["for"], ["to"]) and w.CHARITY_WORDS.isdisjoint(keys)


def _is_hedged(keys: list[str], verb: int) -> bool:
    """Whether the deal is only planned, asked about, or recalled in passing."""
    before = verb - 1
    while before > 0 and keys[before] in w.ADVERBS:
        before -= 1
    if keys[before] in w.HEDGES or keys[verb : verb + 3] == ["closes", "in", "on"]:
        return True
    clause = next((i + 1 for i in range(verb - 1, -1, -1) if keys[i] in w.CLAUSE_ENDS or keys[i] == ","), 0)
    return keys[clause] in w.QUESTIONS or (keys[-1] == "?" and w.PUNCTUATION.isdisjoint(keys[verb:-1]))
