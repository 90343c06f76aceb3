"""The tables that a run builds from headlines and posts."""

import hashlib
from concurrent.futures import ThreadPoolExecutor

import polars as pl

from startup_assets.corrections.decisions import latest_decisions
from startup_assets.events import batches
from startup_assets.events.discoveries import aliases_of_found, discover
from startup_assets.events.mentions import patterns_for
from startup_assets.events.posts import AUTHOR
from startup_assets.parsing.rates import usd_column
from startup_assets.settings.news import News
from startup_assets.store import Built, Partition


def read_news(partition: Partition) -> Built:
    companies = partition.read("listed_companies")
    aliases = batches.aliases(partition, companies)
    settings, issuers = partition.store.settings(News), partition.read("form_d_companies")

    def scan(*found: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        others = pl.concat(each.select("company_id", "name", "tracked_since") for each in found)
        patterns = patterns_for(pl.concat([aliases, aliases_of_found(others, aliases)], how="diagonal"))
        return patterns, batches.mentions_in_headlines(partition, patterns)

    with ThreadPoolExecutor() as beside:
        # The grammar keeps Python busy and the scan Polars, so they run together unless one gives the other names.
        early = None if settings.track_discoveries else beside.submit(scan, issuers)
        events = _decided(_linked_events(partition, companies, aliases), partition.read("link_decisions"))
    doubts = _doubtful_links(events, companies)
    events, discoveries = discover(events, issuers, partition.facts.merges, track=settings.track_discoveries)
    tracked = discoveries.filter(settings.track_discoveries).with_columns(
        tracked_since="first_seen_on", origin=pl.lit("news")
    )
    patterns, mentions = early.result() if early else scan(issuers, tracked)
    tables = {
        "news_events": events,
        "news_reports": _reports(events),
        "doubtful_links": doubts,
        "discoveries": discoveries,
        "discovered_companies": tracked,
        "mention_coverage": patterns.group_by("company_id").agg(pl.col("since").min()),
        "mentions": _once(mentions, "company_id", "known_on", "title"),
    }
    counts = events.group_by("event").agg(reports=pl.len(), linked=pl.col("company_id").count()).sort("event")
    return Built(tables, {"events": counts, "doubtful links": len(doubts), "discoveries": len(discoveries)})


def _linked_events(partition: Partition, companies: pl.DataFrame, aliases: pl.DataFrame) -> pl.DataFrame:
    in_headlines, in_posts = batches.linked_events(partition, companies, aliases)
    events = pl.concat([in_headlines, _of_known_writers(in_posts, companies)], how="diagonal_relaxed")
    # Two companies may post the same words on one day, and then only the link tells the posts apart.
    stories = events.select("known_on", "title", pl.when(pl.col("about_id").is_not_null()).then("url")).iter_rows()
    ids = ["news:" + hashlib.sha256(repr(story).encode()).hexdigest()[:16] for story in stories]
    events = _once(events.with_columns(report_id=pl.Series(ids, dtype=pl.String)), "report_id", "event")
    return events.with_columns(usd_column(events, day="known_on"))


def _of_known_writers(posts: pl.DataFrame, companies: pl.DataFrame) -> pl.DataFrame:
    """A post was collected for one company, which settles a doubt. Posts discover nobody."""
    is_own = pl.col("company_name") == AUTHOR
    is_settled = is_own | pl.col("company_ids").list.contains(pl.col("about_id"))
    return (
        posts.join(companies.select("name", about_id="company_id"), on="about_id", how="left")
        .with_columns(
            company_id=pl.when(is_settled).then("about_id").otherwise("company_id"),
            company_name=pl.when(is_own).then(pl.coalesce("name", "about_id")).otherwise("company_name"),
            doubt=pl.when(~is_settled).then("doubt"),
        )
        .filter(pl.col("company_id").is_not_null() | pl.col("doubt").is_not_null())
    )


def _once(rows: pl.DataFrame, *key: str) -> pl.DataFrame:
    """The same story may be in two feeds, or in two imported files."""
    repeats = rows.select(key).is_duplicated()
    first = rows.filter(repeats).sort("outlet", "url", "company_id", nulls_last=True).unique(key, keep="first")
    return pl.concat([rows.filter(~repeats), first])


def _decided(events: pl.DataFrame, link_decisions: pl.DataFrame) -> pl.DataFrame:
    """The user's word settles a doubtful link, and undoes a sure one."""
    decisions = (
        latest_decisions(link_decisions)
        .group_by(report_id="review_id")
        .agg(yes=pl.col("company_id").filter("accepted"), no=pl.col("company_id").filter(~pl.col("accepted")))
    )
    accepted = pl.col("yes").list.set_intersection("company_ids").list.sort().list.first()
    is_refused = pl.col("no").list.contains(pl.col("company_id")).fill_null(False)
    return events.join(decisions, on="report_id", how="left").with_columns(
        company_id=pl.coalesce(accepted, pl.when(~is_refused).then("company_id")),
        doubt=pl.when(accepted.is_null()).then(pl.when(is_refused).then(pl.lit("you refused it")).otherwise("doubt")),
    )


def _doubtful_links(events: pl.DataFrame, companies: pl.DataFrame) -> pl.DataFrame:
    details = pl.concat_str("description", "city", "country", "domain", separator="; ", ignore_nulls=True)
    return (
        events.filter(
            pl.col("doubt").is_not_null(), pl.col("event").is_in(["funding", "acquisition", "ipo", "shutdown"])
        )
        .sort("report_id", "event")
        .select("url", "known_on", review_id="report_id", company_id="company_ids", candidate="title", reason="doubt")
        .explode("company_id")
        .unique(["review_id", "company_id"], keep="first")
        .join(
            companies.filter("is_tracked").select("company_id", company_name="name", company_details=details),
            on="company_id",
        )
        .with_columns(kind=pl.lit("news_link"))
    )


def _reports(events: pl.DataFrame) -> pl.DataFrame:
    rounds = events.filter(pl.col("company_id").is_not_null(), event="funding")
    return rounds.with_columns(announced_on="known_on", origin=pl.lit("news"), source="outlet")
