import zipfile
from datetime import date

import polars as pl
import pytest

from startup_assets.errors import FundcastError
from startup_assets.exporting import write

NAMES = ["=1+1", "{=1+1}", "@home", "-", "https://tidewren.example"]
TABLE = pl.DataFrame({"name": NAMES}).with_columns(change=-1.5, day=date(2024, 3, 25), investors=["Elm", "Oak"])


def test_csv_disarms_formulas_and_leaves_numbers(tmp_path):
    write(TABLE, tmp_path / "table.csv")
    written = pl.read_csv(tmp_path / "table.csv")
    assert written["name"].to_list() == ["'=1+1", "{=1+1}", "'@home", "'-", NAMES[-1]]
    assert written.row(0)[1:] == (-1.5, "2024-03-25", "Elm; Oak")


def test_xlsx_holds_text_and_neither_formulas_nor_links(tmp_path):
    write(TABLE, tmp_path / "table.XLSX")
    assert pl.read_excel(tmp_path / "table.XLSX").rows() == [(n, -1.5, date(2024, 3, 25), "Elm; Oak") for n in NAMES]
    with zipfile.ZipFile(tmp_path / "table.XLSX") as workbook:
        sheet = workbook.read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"hyperlink" not in sheet


def test_parquet_keeps_the_types(tmp_path):
    write(TABLE, tmp_path / "table.parquet")
    assert pl.read_parquet(tmp_path / "table.parquet").equals(TABLE)


def test_a_refused_export_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "table.xlsx"
    path.write_text("earlier")
    with pytest.raises(FundcastError, match="characters a cell"):
        write(pl.DataFrame({"name": ["x" * 40_000]}), path)
    with pytest.raises(FundcastError, match=r"\.csv"):
        write(TABLE, tmp_path / "table.pdf")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "earlier")]


def test_an_exported_csv_imports_as_it_was(load, store, tmp_path):
    write(pl.DataFrame({"name": ["+Plus"]}), tmp_path / "companies.csv")
    load("companies", None)
    assert store.listed_companies()["name"].to_list() == ["+Plus"]
