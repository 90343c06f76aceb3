"""A file gives the facts of its clean twin however it was saved, or else says what settles it."""

import io
import json
import struct
import zipfile
from datetime import date
from pathlib import Path

import polars as pl
import pytest
import xlsxwriter

from startup_assets.importing import limits

HEADER = ["company", "date", "stage", "amount", "investors"]
ROWS = [
    ["Café Société", date(2023, 3, 25), "Seed", 1_500_000, "Elm Ventures; Oak Capital"],
    ["Tidewren", date(2024, 1, 2), "Series A", 200_000_000, "Oak Capital"],
]
CLEAN = "".join(",".join(map(str, row)) + "\n" for row in [HEADER, *ROWS])
ROUNDS = [("cafe-societe", "2023-03-25", "seed", 1.5e6), ("tidewren", "2024-01-02", "series_a", 2e8)]
OLD_WORKBOOK = Path(__file__).with_name("rounds.xls").read_bytes()  # HEADER and ROWS
SELECT_ROUNDS = "SELECT company_id, announced_on, stage, amount_usd FROM rounds"


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "d mmm yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, row)
    return file.getvalue()


def parquet():
    file = io.BytesIO()
    typed = pl.DataFrame(ROWS, HEADER, orient="row")
    typed.with_columns(pl.col("date").cast(pl.Datetime), pl.col("investors").str.split("; ")).write_parquet(file)
    return file.getvalue()


RECORDS = [
    dict(zip(HEADER, [{"name": row[0]}, str(row[1]), *row[2:4], row[4].split("; ")], strict=True)) for row in ROWS
]
SAVED = {
    "xls": OLD_WORKBOOK,
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r").encode("mac-roman"),
    "title, gaps and totals": f"\ufeffOur deals, as of May\n\n{CLEAN},,,,\nTotal,,,201500000\nSource: our notes\n",
    "odd headers": CLEAN.replace("date", "Date of round").replace("investors", "investors,*,^a$"),
    "two files joined": CLEAN.replace("Tidewren", ",".join(HEADER) + "\nTidewren"),
    "german": "sep=;\nFirma;Datum;Runde;Betrag (Mio. USD);Investoren\n"
    'Café Société;25.03.23;Seed;1,5;"Elm Ventures; Oak Capital"\nTidewren;02.01.24;Serie A;200;Oak Capital\n',
    "typed by hand": " STARTUP NAME , Funded At,ROUND,Amount in USD,Investors Name,,\n"
    'Café Société ,45010, seed round,$1.5M,"Elm Ventures, Oak Capital & others"\n'
    '\\xc2\\xa0Tidewren,"Jan 2nd, 2024",A,"20,00,00,000",Oak Capital,,\n',
    "crunchbase": "Transaction Name,Organization Name,Funding Type,Money Raised,Money Raised Currency,"
    "Money Raised Currency (in USD),Announced Date,Lead Investors,Investor Names\n"
    'Seed - C,Café Société,Seed,1500000,USD,1500000,2023-03-25,Elm Ventures,"Elm Ventures, Oak Capital"\n'
    "Series A - T,Tidewren,Series A,200000000,USD,200000000,2024-01-02,,Oak Capital\n",
    "pitchbook": workbook(
        Data=[
            ["Downloaded on 1 May 2024"],
            [],
            ["Deal ID", "Companies", "Deal Date", "Deal Size", "Deal Type", "Series", "Investors"],
            ["1-1T", ROWS[0][0], ROWS[0][1], 1.5, "Seed Round", None, "Elm Ventures (Jo Vane), Oak Capital"],
            ["1-2T", *ROWS[1][:2], 200, "Early Stage VC", "Series A", "Oak Capital"],
            [],
            ["© A vendor"],
        ]
    ),
    "deals that did not happen": "company,date,stage,amount,investors,Deal Status\n"
    + CLEAN.partition("\n")[2].replace("\n", ",Completed\n")
    + "Tidewren,2024-06-02,Series B,$9M,Ash,Failed/Cancelled\nQuillo,,Seed,$1M,,Upcoming\n",
    "date in parts": CLEAN.replace("date", "Year,Month,Day")
    .replace("2023-03-25", "2023,March,25")
    .replace("2024-01-02", "2024,1,2"),
    "salesforce": f"{CLEAN}\nOur pipeline\nCopyright (c) 2024 a vendor, inc.\nConfidential Information\nElm Ventures\n",
    "second sheet": workbook(Notes=[["Kept by Jo"]], Deals=[HEADER, *ROWS]),
    "json lines": "\n\n".join(map(json.dumps, RECORDS)),
    "json": json.dumps({"data": RECORDS}, indent=1),
    "parquet": parquet(),
}


def test_every_way_of_saving_is_the_same_import(load, store, rows):
    load("rounds", CLEAN)
    assert rows(SELECT_ROUNDS) == ROUNDS
    assert rows("SELECT investor_id, company_id FROM investments") == [
        ("elm-ventures", "cafe-societe"),
        ("oak-capital", "cafe-societe"),
        ("oak-capital", "tidewren"),
    ]
    for name, content in SAVED.items():
        assert "Nothing new" in load("rounds", content, name="again.dat"), name
    assert len(store.batches()) == 1


@pytest.mark.parametrize(
    ("content", "option"),
    [
        (CLEAN.replace("2024-01-02", "02/01/2024"), ["--date-order", "dmy"]),
        (CLEAN.replace("1500000", "1.500M"), ["--decimal-mark", "."]),
        (CLEAN.replace("1500000", "1.5").replace("200000000", "200"), ["--amount-unit", "million"]),
        (CLEAN.replace("date", "When"), ["--column", "date=when"]),
        (CLEAN.replace("stage", "company").replace("investors", "x"), ["--column", "company=company"]),
        (workbook(Old=[HEADER], New=[HEADER, *ROWS]), ["--sheet", "new"]),
        (CLEAN.partition("\n")[2], ["--column", "company=#1", "--column", "date=#2", "--column", "amount=#4"]),
    ],
    ids=["date order", "decimal mark", "unit", "header", "twin headers", "sheet", "no header"],
)
def test_a_doubtful_file_names_the_option_that_settles_it(load, store, rows, content, option):
    assert option[0] in load("rounds", content, fails=True)
    assert store.batches() == []
    load("rounds", content, *option)
    assert rows("SELECT company_id, announced_on, amount_usd FROM rounds") == [(c, d, a) for c, d, _, a in ROUNDS]


def test_a_header_or_another_column_can_prove_the_date_order(load, rows):
    load("rounds", "company,Date (dd/mm/yyyy)\nAsh,02/01/2024\n")
    load("rounds", "company,date,founded\nElm,02/01/2024,03/25/2020\n")
    assert rows("SELECT company_id, announced_on FROM rounds") == [("ash", "2024-01-02"), ("elm", "2024-02-01")]
    assert "mixes" in load("rounds", "company,date\nA,25/01/2024\nB,01/25/2024\nC,01/02/2024\n", fails=True)


def test_bad_rows_are_listed_and_store_nothing_unless_skipped(load, store, rows):
    content = f"Deals\n{CLEAN}Ash,soon,,,\nElm,2024-01-02,,lots,\n,2024-01-02\nOak,2024-01-02,Seed,1,500,000\n"
    causes = ['row 5: date "soon" is not a date', 'row 6: amount "lots"', "row 7: names no company", "row 8: has more"]
    refusal = load("rounds", content, fails=True)
    assert "rounds.csv, row 5" in refusal
    assert store.batches() == []
    skipped = load("rounds", content, "--skip-bad-rows")
    assert all(cause in refusal and cause in skipped for cause in causes)
    assert rows(SELECT_ROUNDS) == ROUNDS
    assert len(store.listed_companies()) == 2


def test_dollars_under_a_header_of_millions_are_a_bad_row(load):
    assert "too large to count" in load("rounds", "company,date,amount ($M)\nAsh,2024-01-02,2500000\n", fails=True)


def test_a_company_may_be_called_total(load, store):
    load("companies", "name,website\nTotal,\nSum,sum.example\nAsh,\nTotal: 3,\n")
    assert store.listed_companies()["name"].to_list() == ["Ash", "Sum", "Total"]


def test_a_workbooks_bad_row_has_the_number_that_excel_shows(load):
    assert "row 4" in load("rounds", workbook(Deals=[[], [], HEADER, ["Ash", "soon"]]), fails=True)


def test_one_bad_file_stores_none_of_the_others(load, store, tmp_path):
    (tmp_path / "bad.csv").write_text("company,date\nAsh,soon\n")
    load("rounds", CLEAN, tmp_path / "bad.csv", fails=True)
    assert store.batches() == []


def far_off_cell(cell="XFD1048576", sheets=1):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for _ in range(sheets):
            sheet = book.add_worksheet()
            sheet.write("A1", "company")
            sheet.write(cell, "stray")
    return file.getvalue()


def far_off_xls_cell():
    text_at = (struct.pack("<4H", 0xFD, 10, row, column) for row, column in [(2, 4), (65_535, 65_535)])
    return OLD_WORKBOOK.replace(*text_at)


def open_document(lines):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Deals">{lines}</table:table>')
    return file.getvalue()


def empty_ods_rows(rows):
    cells = '<table:table-cell table:number-columns-repeated="1024"/>'
    return f'<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>'


def far_off_ods_cell():
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    gap = '<table:table-cell table:number-columns-repeated="1000"/>'
    first, last = (f"<table:table-row>{cells}</table:table-row>" for cells in (cell, gap + cell))
    return open_document(first + empty_ods_rows(90_000) + last)


def plain_zip():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("rounds.csv", CLEAN)
    return file.getvalue()


UNUSABLE = {
    "is empty": "",
    "not a CSV": bytes(range(256)) * 4,
    "not a workbook": plain_zip(),
    "damaged Parquet": parquet()[:-40],
    "row 2: a quotation mark opens": CLEAN.replace("Café", '"Café'),
    "characters in a cell, in row 2": CLEAN.replace("Seed", "x" * (limits.CELL_CHARACTERS + 1)),
    "characters in a line": CLEAN + "x," * limits.LINE_CHARACTERS,
    "2,000 columns": CLEAN + "," * limits.COLUMNS,
    "cells up to a sheet's last row": far_off_cell(),
    "a sheet's last row and column": far_off_ods_cell(),
    "last row and column, over all": far_off_xls_cell(),
    "over all sheets": far_off_cell("Z1048576", sheets=20),
    "is damaged or locked": OLD_WORKBOOK[:600],
    "damaged or locked by": OLD_WORKBOOK.replace(*(struct.pack("<2H2I", 0x200, 14, 0, rows) for rows in (3, 1 << 31))),
    "levels of nesting": '{"a":' * 30 + "1" + "}" * 30,
    "nested too deeply": '{"a":' * 100_000,
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_an_unusable_file_is_refused_in_one_line(load, cause):
    [line] = load("rounds", UNUSABLE[cause], fails=True).splitlines()
    assert "rounds.csv" in line
    assert cause in line


def test_a_huge_file_is_refused_unread(load, tmp_path):
    with (tmp_path / "rounds.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert "1,000,000,000 bytes" in load("rounds", None, fails=True)


def test_a_list_without_a_header_keeps_its_first_company(load, rows):
    assert "--column company=#1" in load("companies", "Norvik\nQuillo\n", fails=True)
    load("companies", None, "--column", "company=#1")
    assert rows("SELECT name FROM companies") == [("Norvik",), ("Quillo",)]


def test_a_year_and_month_are_known_from_their_end(load, rows):
    load("rounds", "Company,Year,Month\nNorvik,2023,2\nQuillo,2022,\n")
    assert rows("SELECT announced_on, known_on FROM rounds") == [
        ("2022-01-01", "2022-12-31"),
        ("2023-02-01", "2023-02-28"),
    ]


def test_dealroom_s_lists_of_rounds_are_all_read(load, rows):
    said = load(
        "rounds",
        "NAME,HQ REGION,HQ CITY,LAST FUNDING DATE,EACH ROUND TYPE,EACH ROUND AMOUNT,EACH ROUND CURRENCY,"
        "EACH ROUND DATE,EACH ROUND INVESTORS,LEAD INVESTORS\n"
        "Norvik,Europe,Amsterdam,mar/2022,SEED;SERIES A,n/a;10,n/a;EUR,jan/2020;mar/2022,Elm++Oak;Ash,Ash\n"
        "Quillo,Europe,Paris,,SEED,1;2,EUR,jan/2020,\n",
        "--skip-bad-rows",
    )
    assert "row 3: lists more rounds" in said
    assert rows("SELECT announced_on, stage, amount, currency FROM rounds") == [
        ("2020-01-01", "seed", None, None),
        ("2022-03-01", "series_a", 1e7, "EUR"),
    ]
    assert rows("SELECT stage, investor_id FROM investments") == [("seed", "elm"), ("seed", "oak"), ("series_a", "ash")]
    assert rows("SELECT region FROM companies") == [("Amsterdam",)]


def test_a_mail_provider_does_not_make_two_companies_one(load, rows):
    load("companies", "Company name,Company Domain Name\nNorvik,gmail.com\nQuillo,gmail.com\n")
    assert rows("SELECT name, domain FROM companies") == [("Norvik", None), ("Quillo", None)]


def test_a_web_page_named_xls_is_called_what_it_is(load):
    assert "save it as xlsx" in load("rounds", "<html><table><tr><td>company</td></tr>", name="report.xls", fails=True)


def test_an_open_document_sheet_is_read(load, rows):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        kind, attribute = ("date", "date-value") if isinstance(value, date) else ("float", "value")
        return f'<table:table-cell office:value-type="{kind}" office:{attribute}="{value}"/>'

    lines = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in [HEADER, *ROWS])
    load("rounds", open_document(lines + empty_ods_rows(1_048_000)), name="deals.ods")  # as LibreOffice pads it
    assert rows(SELECT_ROUNDS) == ROUNDS
