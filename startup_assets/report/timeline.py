"""What happened to each company: its rounds and its latest signals, each with its sources."""

import polars as pl

from startup_assets.forecast.reasons import dollars
from startup_assets.report import wording
from startup_assets.store import Partition

MOST_ROUNDS = 15
MOST_SIGNALS = 6
MOST_LINKS = 4
INVESTORS_NAMED = 3

# A headline that reports a round is shown as that round's source, and not again.
HEADLINES = """
    WITH named AS (
        SELECT company_id, known_on, title, outlet, url, false AS is_exit
        FROM mentions
        ANTI JOIN corrected_reports USING (company_id, title)
        UNION ALL
        SELECT company_id, known_on, title, outlet, url, true
        FROM news_events
        WHERE event IN ('acquisition', 'ipo', 'shutdown')
    )
    SELECT company_id, known_on AS day, title AS text, coalesce(outlet, 'News') AS source, url, is_exit
    FROM named
    SEMI JOIN wanted USING (company_id)
    QUALIFY row_number() OVER (PARTITION BY company_id ORDER BY is_exit DESC, day DESC, text, source, url) <= $most
"""
# Of the posts on each network, only the latest: a busy account would push all else out.
POSTS = """
    SELECT company_id, known_on AS day, text, network AS source, url
    FROM posts
    SEMI JOIN wanted USING (company_id)
    WHERE text IS NOT NULL AND (is_own OR network = 'hacker_news')
    QUALIFY row_number() OVER (PARTITION BY company_id, network ORDER BY known_on DESC, post_id DESC, text, url) = 1
"""
SITE_CHANGES = """
    WITH counts AS (
        SELECT company_id, known_on, min(domain) AS domain,
            max(open_jobs) AS "Open jobs", max(team_count) AS "People on its team page"
        FROM site_readings
        SEMI JOIN wanted USING (company_id)
        GROUP BY ALL
    ),
    changes AS (
        SELECT *, lag(now) OVER (PARTITION BY company_id, what ORDER BY known_on) AS before
        FROM counts UNPIVOT (now FOR what IN ("Open jobs", "People on its team page"))
    )
    SELECT company_id, known_on AS day, format('{} went from {} to {}', what, before, now) AS text,
        'Its website' AS source, 'https://' || domain AS url
    FROM changes
    WHERE now != before
"""
ALLOTMENTS = """
    SELECT DISTINCT company_id, happened_on AS day, 'Issued new shares' AS text, register || ' register' AS source,
        NULL::VARCHAR AS url
    FROM register_matches
    JOIN register_filings USING (register, number)
    SEMI JOIN wanted USING (company_id)
    WHERE kind = 'allotment' AND superseded_on IS NULL
"""


def timeline(partition: Partition, wanted: pl.DataFrame) -> pl.DataFrame:
    """`company_id`, `day`, `kind`, `text` and `links` of the wanted companies, latest first."""
    latest_rounds = rounds(partition, wanted).group_by("company_id").tail(MOST_ROUNDS)
    signals = _signals(partition, wanted)
    entries = pl.concat([latest_rounds.with_columns(kind=pl.lit("round")).select(signals.columns), signals])
    return entries.sort(
        "company_id", "day", "kind", "text", descending=[False, True, False, False], maintain_order=True
    )


def rounds(partition: Partition, wanted: pl.DataFrame) -> pl.DataFrame:
    """Every round of the wanted companies in words, oldest first, with the day on which it was `first_known_on`."""
    events = partition.read("funding_events").join(wanted, on="company_id", how="semi", maintain_order="left")
    source = pl.when(origin="form_d").then(pl.lit("Form D")).when(origin="user").then(pl.lit("Your correction"))
    reports = (
        events.select("event_id", report_id="report_ids")
        .explode("report_id")
        .join(partition.read("corrected_reports"), on="report_id")
        .with_columns(source=source.otherwise(pl.coalesce("source", "origin")))
        .sort("known_on", "report_id")
        .with_columns(link=_link())
        .group_by("event_id")
        .agg(links=pl.col("link").unique(maintain_order=True).head(MOST_LINKS), first_known_on=pl.col("known_on").min())
    )
    return events.join(reports, on="event_id", maintain_order="left").select(
        "company_id", "amount_usd", "links", "first_known_on", day="announced_on", text=_round_text()
    )


def _round_text() -> pl.Expr:
    stage = wording.worded("stage", wording.stage_name).replace("Other", None).fill_null("Round")
    unconverted = wording.worded("amount", lambda amount: dollars(amount).removeprefix("$")) + " " + pl.col("currency")
    unnamed = pl.col("investors").list.len().cast(pl.Int64) - INVESTORS_NAMED
    investors = wording.joined(
        pl.col("investors").list.head(INVESTORS_NAMED).list.join(", ").replace("", None),
        pl.when(unnamed > 0).then(pl.format("and {} more", unnamed)),
        by=" ",
    )
    return wording.joined(
        stage, pl.coalesce(wording.money("amount_usd"), unconverted), investors.str.head(200), by=" · "
    )


def _signals(partition: Partition, wanted: pl.DataFrame) -> pl.DataFrame:
    tables = ["mentions", "corrected_reports", "news_events", "posts", "site_readings", "register_matches"]
    with partition.database([*tables, "register_filings"]) as connection:
        connection.register("wanted", wanted)
        headlines = connection.sql(HEADLINES, params={"most": MOST_SIGNALS}).pl()
        posts = connection.sql(POSTS).pl().with_columns(wording.worded("source", wording.source_name))
        others = [connection.sql(query).pl() for query in (SITE_CHANGES, ALLOTMENTS)]
    return (
        pl.concat([headlines, posts, *others], how="diagonal")
        # However old the news of an exit is, it stays: it is why the company is flagged.
        .sort(pl.col("is_exit").fill_null(False), "day", "text", "source", "url", descending=True)
        .unique(["company_id", "day", "text"], keep="first", maintain_order=True)
        .group_by("company_id")
        .head(MOST_SIGNALS)
        .select("company_id", "day", wording.clipped("text", 160), kind=pl.lit("signal"), links=pl.concat_list(_link()))
    )


def _link() -> pl.Expr:
    return pl.struct(wording.clipped("source", 60), wording.web_address("url").alias("url"))
