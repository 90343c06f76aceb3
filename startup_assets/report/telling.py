"""A company's story as lines for the terminal."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from startup_assets.report import wording

Row = dict[str, Any]


def tell(profile: Row, story: Row, day: date, scored: int) -> Iterator[str]:
    yield " · ".join(filter(None, (profile[key] for key in ("name", "sector", "stage", "place", "domain", "flag"))))
    if profile["description"]:
        yield profile["description"]
    yield from _section(f"Forecast on {day}", _outlook(profile, scored))
    for direction in ("for", "against"):
        reasons = (each["reason"] for each in story["reasons"] if each["direction"] == direction)
        yield from _section(direction.title(), reasons)
    yield from _section("Timeline", _timeline(story["timeline"]))
    yield from _section("Current investors", [", ".join(story["investors"])])
    yield from _section("Likely next investors", [", ".join(story["next_investors"])])
    yield from _section("Similar companies", [", ".join(other["name"] for other in story["similar"])])
    yield from _section("Sources", (f"{each['source']}: {each['state']}" for each in story["freshness"]))


def _outlook(profile: Row, scored: int) -> Iterator[str]:
    if profile["probability"] is not None:
        year, half, quarter = (wording.percent(profile[f"probability{horizon}"]) for horizon in ("", "_6m", "_3m"))
        yield f"Chance of a round: {year} within 12 months, {half} within 6, {quarter} within 3"
    if profile["rank"]:
        before = f"; {profile['rank_week_ago']:,} a week before" if profile["rank_week_ago"] else ""
        yield f"Rank {profile['rank']:,} of {scored:,} ({profile['tier'].lower()}){before}"
        yield f"Scored by {wording.MODELS[profile['model']]}"
    yield profile["note"]


def _timeline(entries: list[Row]) -> Iterator[str]:
    for entry in entries:
        yield f"{entry['day']}  {entry['text']}"
        yield " " * 12 + ", ".join(link["url"] or link["source"] for link in entry["links"])


def _section(title: str, lines: Iterable[str | None]) -> Iterator[str]:
    if indented := [f"  {line}" for line in lines if line]:
        yield from ("", title, *indented)
