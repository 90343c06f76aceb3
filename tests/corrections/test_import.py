import shutil
from datetime import date
from pathlib import Path

import polars as pl
import pytest

from startup_assets.store import Store
from tests.support import build, cli, commit

DAY = "2024-12-31"
COMPANIES = [
    {"company_id": "norvik", "name": "Norvik Systems", "tracked_since": "2020-01-01"},
    {"company_id": "quillo", "name": "Quillo", "domain": "quillo.example", "tracked_since": "2020-01-01"},
]


def paid(day, stage, amount):
    money = {"amount": amount, "currency": "USD", "amount_usd": amount}
    return {"company_id": "norvik", "announced_on": day, "stage": stage} | money


@pytest.fixture(scope="module")
def already_run(tmp_path_factory):
    """A store where Norvik has a seed, a second seed, and a Series A in the news."""
    store = Store.open(tmp_path_factory.mktemp("run"))
    commit(
        store,
        companies=COMPANIES,
        rounds=[paid("2023-03-01", "seed", 2e6), paid("2023-04-20", "seed", 3e6)],
        headlines=[{"title": "Norvik Systems Raises $270M Series A", "known_on": "2024-06-03"}],
    )
    build(store, DAY, "funding_events")
    return store


@pytest.fixture
def correct(already_run, store, tmp_path):
    """Imports a sheet into a copy of that store."""
    shutil.copytree(already_run.root, store.root, dirs_exist_ok=True)

    def correct(text, *options):
        (tmp_path / "corrections.csv").write_text(text, "utf-8")
        return cli("import", "corrections", tmp_path / "corrections.csv", *options)

    return correct


def rounds(store, day=DAY):
    events = build(store, day, "funding_events").read("funding_events")
    return events.select("company_id", pl.col("announced_on").cast(pl.String), "stage", "amount").rows()


def test_corrections_survive_later_reports_and_a_second_import(store, correct):
    sheet = (
        "Action,Company,Date,Stage,Amount,Source date\n"
        "Reject,norvik systems,2023-03-04,,,\n"
        "fix,Norvik Systems,2024-06-03,,$27M,\n"
        "add,Quillo,2024-02-01,Seed,€1.5M,2024-09-01\n"
    )
    assert "rejected: 1, fixed: 1, added: 1" in correct(sheet).stdout
    later = {"2023-03-20": "Norvik Systems Lands $2M Seed Round", "2024-06-20": "Norvik Systems Closes $270M Series A"}
    commit(store, headlines=[{"title": title, "known_on": day} for day, title in later.items()])
    kept = [("norvik", "2023-04-20", "seed", 3e6), ("norvik", "2024-06-03", "series_a", 27e6)]
    assert rounds(store) == [*kept, ("quillo", "2024-02-01", "seed", 1.5e6)]
    assert rounds(store, "2024-08-31") == kept
    assert "Nothing new" in correct(sheet).stdout

    assert correct(sheet + "reject,Quillo,2024-02-01,,,\n").exit_code == 0
    assert rounds(store) == kept


def test_the_manual_s_sheet_moves_a_round_and_undo_takes_it_back(store, correct):
    manual = (Path(__file__).parents[2] / "docs" / "corrections.md").read_text("utf-8")
    correct(manual.split("```csv\n")[1].split("```")[0])
    assert rounds(store) == [
        ("norvik", "2024-06-03", "series_a", 27e6),
        ("quillo", "2023-04-20", "seed", 3e6),
        ("quillo", "2024-02-01", "seed", 1.5e6),
    ]
    store.undo(store.batches()[-1].id)
    assert [amount for *_, amount in rounds(store)] == [2e6, 3e6, 270e6]


def test_an_exported_sheet_of_events_is_corrected_in_place(store, correct, tmp_path):
    cli("export", "funding_events", "--out", tmp_path / "events.csv")
    sheet = pl.read_csv(tmp_path / "events.csv", infer_schema=False).with_columns(action=pl.Series([None, "fix", None]))
    sheet[1, "amount"], sheet[1, "announced_on"] = "3500000", "2023-01-09"
    assert "2 rows have nothing under action" in correct(sheet.write_csv()).stdout
    fixed = build(store, DAY, "funding_events").read("funding_events").row(0, named=True)
    assert (fixed["announced_on"], fixed["amount_usd"]) == (date(2023, 1, 9), 3.5e6)


def test_each_row_that_cannot_be_followed_is_named_and_nothing_is_stored(store, correct):
    causes = {
        "maybe,Quillo,2024-01-01,": '"maybe" is none of reject',
        "reject,Nobody,2024-01-01,": "names no known company",
        "reject,Norvik Systems,2022-01-01,": "no round within 31 days of 2022-01-01",
        "reject,Norvik Systems,2023-03-26,": "fits two rounds",
        "fix,Norvik Systems,2023-03-01,seed": "changes nothing",
        "add,Quillo,,seed": "needs the date",
    }
    sheet = "\n".join(["action,company,date,stage", *causes, "add,Quillo,2024-01-01,seed"])
    refused = correct(sheet)
    assert refused.exit_code == 1
    for row, (cause, line) in enumerate(zip(causes.values(), refused.stderr.splitlines(), strict=False), 2):
        assert line.startswith(f"row {row}: ") and cause in line
    assert len(store.batches()) == 1
    assert "added: 1" in correct(sheet, "--skip-bad-rows").stdout


def test_a_doubtful_link_counts_while_it_is_accepted(store, tmp_path):
    namesakes = [{"company_id": name, "name": "Telvano", "tracked_since": "2020-01-01"} for name in ("one", "two")]
    commit(store, companies=namesakes, headlines=[{"title": "Telvano Raises $9M Series A", "known_on": "2024-06-03"}])
    build(store, DAY, "review")
    path = tmp_path / "review.csv"
    cli("export", "review", "--out", path)
    sheet = pl.read_csv(path, infer_schema=False)

    linked = [("two", "2024-06-03", "series_a", 9e6)]
    for decision, expected in (("accept", linked), ("refuse", []), ("accept", linked)):
        sheet.with_columns(decision=pl.when(company_id="two").then(pl.lit(decision))).write_csv(path)
        assert cli("import", "corrections", path).exit_code == 0
        assert rounds(store) == expected
    assert "two" not in build(store, DAY, "review").read("review")["company_id"]


def test_investments_follow_their_round_and_no_run_need_come_first(store, tmp_path):
    (tmp_path / "rounds.csv").write_text(
        "company,date,stage,amount,investors\n"
        "Norvik,2023-03-01,Seed,$2M,Elm\nNorvik,2023-03-01,Debt,$9M,Oak Bank\nNorvik,2024-06-03,Series A,$270M,Ash\n"
    )
    (tmp_path / "mend.csv").write_text(
        "action,company,date,stage,amount,new date\n"
        "reject,Norvik,2023-03-01,Seed,,\nfix,Norvik,2024-06-03,,$27M,2024-07-01\n"
    )
    cli("import", "rounds", tmp_path / "rounds.csv")
    assert "rejected: 1, fixed: 1" in cli("import", "corrections", tmp_path / "mend.csv").stdout
    assert store.days_with("funding_events") == []
    deals = build(store, DAY, "deals").read("deals")
    assert deals.select("investor_id", "announced_on", "known_on", "round_amount_usd").rows() == [
        ("ash", date(2024, 7, 1), date(2024, 7, 1), 27e6),
        ("oak-bank", date(2023, 3, 1), date(2023, 3, 1), 9e6),
    ]


def test_a_round_imported_since_the_last_run_is_not_taken_for_its_neighbour(store, correct):
    commit(store, rounds=[paid("2024-06-20", "debt", 1e6)])
    assert correct("action,company,date\nreject,Norvik Systems,2024-06-20\n").exit_code == 0
    assert [stage for _, _, stage, _ in rounds(store)] == ["seed", "seed", "series_a"]
