"""The verb that governs a phrase about money, and how surely the two make a round."""

from startup_assets.events.grammar import words as w
from startup_assets.events.grammar.deals import Deal

SURE, PROBABLE, POSSIBLE, WEAK = 0.95, 0.85, 0.7, 0.6
_TAKING = w.RAISING | w.GETTING
STATED = _TAKING | w.ANNOUNCING
_COMPLETING = frozenset({"closing", "completion", "close", "closure", "receipt", "raising"})
_STATES_COMPLETION = STATED | {"reports", "makes", "holds"}
_MAY_FOLLOW_A_ROUND = frozenset({"agreement", "close", "commitments", "package", "transaction", "deal"})
_HEARSAY = frozenset({"?", "report", "reports", "sources", "source", "say"})
_NOT_YET = w.UNSETTLED | w.QUESTIONS | w.PREPOSITIONS | _HEARSAY
_NOT_YET |= {"said", "set", "close", "ready", "eligible", "due", "yet", "intention", "continue"}
_FUNDING = frozenset({"funding", "venture", "vc"})
_NOT_AN_ADJECTIVE = w.PHRASE_ENDS | w.OTHER_MONEY
_NOT_A_ROUND_BUT_AN_EVENT = w.GRANT_WORDS | w.OFFERING_WORDS


def verb_before(keys: list[str], deal: Deal) -> int:
    """The position of the verb or preposition, or -1 if the phrase opens the headline."""
    verb = deal.start - 1
    while verb > 0 and keys[verb] in w.PARTICLES:
        verb -= 1
    if verb < 2:
        return verb
    if keys[verb] in _COMPLETING and keys[verb - 1] not in w.HEDGES:  # "announces the closing of"
        return next((i for i in range(max(verb - 3, 0), verb) if keys[i] in _STATES_COMPLETION), verb)
    if deal.has_sum and keys[verb - 1] in w.RAISING and keys[verb] not in _NOT_AN_ADJECTIVE:  # "raises quiet $5M"
        return verb - 1
    for earlier in range(verb, max(verb - 3, 0), -1) if deal.names_a_round else ():  # "closes star-studded Series B"
        if keys[earlier] in _TAKING or keys[earlier] == "confirms" or (keys[earlier] == "announces" and deal.has_stage):
            return earlier
        if keys[earlier] in _NOT_AN_ADJECTIVE or keys[earlier] in w.verbs():
            break
    return verb


def is_hedged(keys: list[str], verb: int) -> bool:
    """Whether the deal is only planned, asked about, or recalled in passing."""
    before = verb - 1
    while before > 0 and keys[before] in w.ADVERBS:
        before -= 1
    if _is_agreed(keys, verb):
        return False
    if keys[before] in w.HEDGES or keys[verb : verb + 3] == ["closes", "in", "on"]:
        return True
    clause = next((i + 1 for i in range(verb - 1, -1, -1) if keys[i] in w.CLAUSE_ENDS or keys[i] == ","), 0)
    return keys[clause] in w.QUESTIONS or (keys[-1] == "?" and w.PUNCTUATION.isdisjoint(keys[verb:-1]))


def _is_agreed(keys: list[str], verb: int) -> bool:
    """ "Norvik to receive $5M" and "Halden to invest $5M" announce a signed deal. "Hopes to invest" does not."""
    if verb < 2 or keys[verb] not in ("receive", "invest") or keys[verb - 1] != "to" or keys[-1] in _HEARSAY:
        return False
    said = keys[: verb - 1]
    is_bare = w.verbs().isdisjoint(said) and not any(key.endswith(("ing", "ed", "ly")) for key in said[1:])
    return is_bare and _NOT_YET.isdisjoint(said)


def confidence_in(keys: list[str], verb: int, deal: Deal) -> float:
    """How surely this verb and this phrase make a round for the verb's subject; 0 where they do not."""
    word = keys[verb]
    if not deal.has_sum and _is_not_money(word, deal):
        return 0
    if word in w.RAISING:
        return SURE if deal.has_sum or deal.names_a_round else POSSIBLE
    if word in STATED:
        return _stated(word, deal, is_last=deal.end == len(keys))
    if word in ("reports", "files"):
        return POSSIBLE if deal.has_sum and deal.names_a_round else 0
    return POSSIBLE if _is_figurative(word, keys[verb + 1], deal) else 0


def _is_not_money(word: str, deal: Deal) -> bool:
    """A round of golf or of talks, or a "financing program"."""
    if deal.keys & w.ROUND_NOUNS == {"round"}:
        return deal.runs_on or word in ("wins", "takes")
    return deal.runs_on and not deal.has_stage and _MAY_FOLLOW_A_ROUND.isdisjoint(deal.trailing)


def _stated(word: str, deal: Deal, *, is_last: bool) -> float:
    if deal.is_only_investment and word in w.ANNOUNCING and not deal.has_source:
        return POSSIBLE if is_last or "strategic" in deal.keys else 0  # it may be spending its own money
    if deal.is_named or not deal.keys.isdisjoint(_NOT_A_ROUND_BUT_AN_EVENT):
        return SURE if deal.has_stage else PROBABLE
    if word in w.GETTING:
        return POSSIBLE if not deal.runs_on and (deal.has_sum or deal.has_source or "funds" in deal.keys) else 0
    return POSSIBLE if deal.has_sum and deal.has_source and word not in ("wins", "won", "awarded") else 0


def _is_figurative(word: str, following: str, deal: Deal) -> bool:
    """Headline writers will use any verb at all: "Norvik bites into $5M", "Norvik dials a $5M Series B"."""
    if word in w.NOT_GETTING or word in w.HEDGES or (word in w.INVESTING and following not in ("into", "away")):
        return False
    if word not in w.verbs():  # perhaps a misspelt one
        return word.endswith("s") and deal.has_sum and deal.names_a_round and deal.has_source
    if not deal.has_sum:
        is_raised_to = deal.after in (["to", w.SUM], ["at", w.SUM])
        is_put_away = deal.has_stage and following in w.PARTICLES and following not in ("in", "on")
        is_another = not deal.runs_on and (deal.is_new or "first" in deal.keys) and not deal.keys.isdisjoint(_FUNDING)
        return deal.names_a_round and (is_raised_to or is_put_away or is_another)
    is_taken_in = not deal.runs_on and (following in w.PARTICLES or deal.is_new)
    return deal.is_named or deal.has_source or is_taken_in or deal.link == "for"
