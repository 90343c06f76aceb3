import polars as pl
import pytest

from benchmarks.news import held_out_scores
from tests.support import cli

HEADLINES = """title,date,url
Norvik raises $5M seed,2024-01-10,https://wire.example/1
Markets fall,2024-01-11,
,2024-01-11,
Norvik closes $5M round,2024-01-12,https://daily.example/2
Norvik raises €9M Series A,2024-03-12,
Quillo lands $2M,2024-03-13,
Quillo acquires Norvik,,
"""


@pytest.fixture
def extract(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "companies.csv").write_text("id,name\nc1,Norvik\n")

    def run(text, *options, out="out.csv"):
        (tmp_path / "news.csv").write_text(text, "utf-8")
        return cli("extract", "news.csv", "--companies", "companies.csv", "--out", out, *options)

    return run


def test_a_row_for_each_event_and_no_store(extract, tmp_path):
    assert "5 events" in extract(HEADLINES).stdout
    assert pl.read_csv("out.csv").select("row", "event", "company_id", "company_name", "amount").rows() == [
        (1, "funding", "c1", "Norvik", 5e6),
        (4, "funding", "c1", "Norvik", 5e6),
        (5, "funding", "c1", "Norvik", 9e6),
        (6, "funding", None, "Quillo", 2e6),
        (7, "acquisition", "c1", "Norvik", None),
    ]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["companies.csv", "news.csv", "out.csv"]


def test_merging_says_which_rows_it_left_out(extract):
    assert "date is empty" in extract(HEADLINES, "--merge").stderr
    assert pl.read_csv("out.csv").select("company_id", "company_name", "announced_on", "stage", "reports").rows() == [
        ("c1", "Norvik", "2024-01-10", "seed", 2),
        ("c1", "Norvik", "2024-03-12", "series_a", 1),
        (None, "Quillo", "2024-03-13", None, 1),
    ]


def test_dates_are_needed_only_to_merge(extract):
    assert extract("headline\nNorvik raises €5M\n").exit_code == 0
    assert pl.read_csv("out.csv").select("amount", "amount_usd").rows() == [(5e6, None)]
    refusal = extract("headline\nNorvik raises €5M\n", "--merge")
    assert refusal.exit_code != 0
    assert "published_at" in refusal.stderr


@pytest.mark.parametrize("options", [(), ("--merge",)])
def test_a_file_without_events(extract, options):
    assert extract("title,date\nMarkets fall,2024-01-11\n", *options).exit_code == 0
    assert pl.read_csv("out.csv").is_empty()


def test_an_input_is_never_overwritten(extract, tmp_path):
    assert "would overwrite" in extract(HEADLINES, out="news.csv").stderr
    assert (tmp_path / "news.csv").read_text("utf-8") == HEADLINES


@pytest.mark.reference
def test_real_headlines(reference_data, tmp_path):
    gold, out = reference_data / "funding-headlines.csv", tmp_path / "out.parquet"
    cli("extract", gold, "--companies", reference_data / "crunchbase-2013" / "crunchbase-companies.csv", "--out", out)
    scores = held_out_scores(pl.read_parquet(out), pl.read_csv(gold, infer_schema=False))
    assert scores["recall"] > 0.83
    assert scores["right_company"] > 0.97
    assert scores["right_amount"] > 0.95
