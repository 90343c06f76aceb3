"""Decide, day by day, which registered entity is which company. A wrong company is worse than none."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from itertools import groupby

import polars as pl

from startup_assets.corrections.decisions import latest_decisions
from startup_assets.registers.evidence import POINTS, Entity, Evidence, gather
from startup_assets.registers.numbers import SEC, UNKNOWN_REGISTER, canonical

Pair = tuple[Entity, str]

MATCH_POINTS = 4
REVIEW_POINTS = 2
CLEAR_LEAD = 2

# An entity's repeated readings say nothing new until one of these columns changes.
ENTRIES = f"""
SELECT register, number, company_id, name, former_names, domain, nullif(register, '{UNKNOWN_REGISTER}') AS country,
    region, city, founded_on, false AS is_vehicle, min(known_on) AS known_on
FROM register_entries
GROUP BY ALL
UNION ALL
SELECT '{SEC}', cik, NULL, name, former_names, NULL, country, region, city, make_date(incorporated_in, 1, 1),
    entity_type != 'Corporation' AND regexp_matches(industry, 'Real Estate|REITS|^(Commercial|Residential|Investing)$'),
    min(known_on)
FROM form_d_filings
GROUP BY ALL
"""
SITE_NUMBERS = """
SELECT company_id, shown[:2] AS register, shown[4:] AS number, min(known_on) AS known_on
FROM (SELECT company_id, unnest(registry_numbers) AS shown, known_on FROM site_readings WHERE status = 'ok')
GROUP BY ALL
"""


@dataclass
class Match:
    evidence: Evidence
    known_on: date
    superseded_on: date | None = None


@dataclass(frozen=True)
class Matching:
    entries: pl.DataFrame
    site_numbers: pl.DataFrame
    matches: list[Match]
    doubts: list[tuple[Evidence, str]]


def review_id(entity: Entity) -> str:
    return "register:{}:{}".format(*entity)


def match_companies(
    companies: pl.DataFrame, query: Callable[[str], pl.DataFrame], register: str | None = None
) -> Matching:
    """Match `companies` to all that `query` knows: a partition's facts in a run, today's in a collector."""
    entries, site_numbers = query(ENTRIES), query(SITE_NUMBERS)
    if register:
        entries = entries.filter(register=register)
    numbers = [canonical(*entity) for entity in site_numbers.select("register", "number").iter_rows()]
    site_numbers = site_numbers.with_columns(number=pl.Series(numbers, dtype=pl.String))
    if entries.is_empty():
        return Matching(entries, site_numbers, [], [])
    decided = _decisions(query("SELECT * FROM link_decisions"))
    evidence = gather(companies, entries, site_numbers, {pair for pair, accepted in decided.items() if accepted})
    unrefused = (piece for piece in evidence if decided.get((piece.entity, piece.company_id), True))
    return Matching(entries, site_numbers, *_decide(unrefused))


def _decisions(link_decisions: pl.DataFrame) -> dict[Pair, bool]:
    ours = latest_decisions(link_decisions).filter(pl.col("review_id").str.contains("^register:[^:]+:[^:]+$"))
    return {(tuple(name.split(":")[1:]), company_id): accepted for name, company_id, accepted in ours.iter_rows()}


class _Field:
    """The best evidence so far for every pair. Two pairs of one register are rivals if they share either side."""

    def __init__(self) -> None:
        self.best: dict[Pair, Evidence] = {}
        self._sharing: dict[tuple[str, str, str], set[Pair]] = defaultdict(set)

    def add(self, evidence: Evidence) -> set[Pair]:
        """Return the pairs whose standing may have changed."""
        pair = evidence.entity, evidence.company_id
        if pair in self.best and self.best[pair].points >= evidence.points:
            return set()
        self.best[pair] = evidence
        for side in self._sides(pair):
            side.add(pair)
        return {pair, *self.rivals(pair)}

    def rivals(self, pair: Pair) -> set[Pair]:
        return set().union(*self._sides(pair)) - {pair}

    def is_match(self, pair: Pair) -> bool:
        points = self.best[pair].points
        if points >= POINTS["accepted in review"]:
            return True
        return points >= MATCH_POINTS and all(points - self.best[r].points >= CLEAR_LEAD for r in self.rivals(pair))

    def _sides(self, pair: Pair) -> tuple[set[Pair], set[Pair]]:
        (register, number), company_id = pair
        return self._sharing[register, "number", number], self._sharing[register, "company", company_id]


def _decide(evidence: Iterable[Evidence]) -> tuple[list[Match], list[tuple[Evidence, str]]]:
    """Replay the evidence in order, so that a namesake ends a match from the day it appears and no earlier."""
    field = _Field()
    matches: list[Match] = []
    standing: dict[Pair, Match] = {}
    for day, pieces in groupby(sorted(evidence), key=lambda piece: piece.known_on):
        for pair in sorted({pair for piece in pieces for pair in field.add(piece)}):
            if not field.is_match(pair):
                if pair in standing:
                    standing.pop(pair).superseded_on = day
            elif pair not in standing or standing[pair].evidence != field.best[pair]:
                if pair in standing:
                    standing[pair].superseded_on = day
                standing[pair] = Match(field.best[pair], day)
                matches.append(standing[pair])

    doubts = [
        (best, "another fits about as well" if best.points >= MATCH_POINTS else "too little speaks for it")
        for pair, best in sorted(field.best.items())
        if best.points >= REVIEW_POINTS and standing.keys().isdisjoint({pair, *field.rivals(pair)})
    ]
    return matches, doubts
