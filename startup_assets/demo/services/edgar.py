"""A simulated EDGAR, at which the world's US companies file their rounds."""

import csv
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from xml.etree.ElementTree import Element, SubElement, tostring

from scrapers.registers.edgar import DATA_SETS_PAGE
from scrapers.registers.form_d import ELEMENTS
from scrapers.registers.records import Quarter
from startup_assets.demo.server import NOT_FOUND, Asked, Handler, Reply
from startup_assets.demo.world import World

Filing = dict[str, str]  # in the columns of the SEC's data sets

STATES = {"San Francisco": "CA", "New York": "NY"}
SUBMISSION_COLUMNS = ("FILE_NUM", "FILING_DATE", "SIC_CODE", "TESTORLIVE")


def routes(world: World) -> dict[str, Handler]:
    filings = []
    rounds = world.rounds.join(world.companies.filter(country="US").with_row_index("cik"), "company_id")
    for number, row in enumerate(rounds.sort("announced_on", "company_id").iter_rows(named=True)):
        filed_on = row["announced_on"] + timedelta(days=14 - row["announced_on"].weekday())
        fields = {
            "CIK": str(9_000_000 + row["cik"]),
            "ENTITYNAME": f"{row['name']}, Inc.",
            "CITY": row["city"],
            "STATEORCOUNTRY": STATES[row["city"]],
            "YEAROFINC_VALUE_ENTERED": str(row["founded_on"].year),
            "SALE_DATE": str(row["announced_on"]),
            "TOTALOFFERINGAMOUNT": f"{row['amount'] * (1 + number % 3 / 4):.0f}",
            "TOTALAMOUNTSOLD": f"{row['amount']:.0f}",
            "TOTALNUMBERALREADYINVESTED": str(3 + number % 9),
        }
        if filed_on < world.last_day:
            filings.append(filing(number, filed_on, **fields))
    first_day = world.companies["founded_on"].sort().first()
    assert isinstance(first_day, date)
    return dict.fromkeys(
        ("www.sec.gov", "data.sec.gov"), edgar(filings, range(first_day.year, world.last_day.year + 1))
    )


def filing(number: int, filed_on: date, **fields: str) -> Filing:
    usual = {
        "ACCESSIONNUMBER": f"0009000000-00-{number:06}",
        "FILE_NUM": f"021-{number:06}",
        "FILING_DATE": f"{filed_on:%d-%b-%Y}".upper(),
        "TESTORLIVE": "LIVE",
        "IS_PRIMARYISSUER_FLAG": "YES",
        "ENTITYTYPE": "Corporation",
        "INDUSTRYGROUPTYPE": "Other Technology",
        "ISEQUITYTYPE": "true",
    }
    return dict.fromkeys((*ELEMENTS, *SUBMISSION_COLUMNS), "") | usual | fields


def edgar(filings: list[Filing], years: range) -> Handler:
    by_day: dict[date, list[Filing]] = defaultdict(list)
    for each in filings:
        by_day[_filed_on(each)].append(each)
    quarters = {f"/files/form-d/{Quarter(y, n)}_d.zip": Quarter(y, n) for y in years for n in (1, 2, 3, 4)}
    documents = {f"{each['ACCESSIONNUMBER'].replace('-', '')}/primary_doc.xml": each for each in filings}

    def answer(asked: Asked) -> Reply:
        if asked.path == DATA_SETS_PAGE:
            return Reply("".join(f'<a href="{path}">{quarter}</a>' for path, quarter in quarters.items()))
        if quarter := quarters.get(asked.path):
            filed = [each for day in by_day if Quarter.of(day) == quarter for each in by_day[day]]
            return Reply(data_set(filed), content_type="application/zip")
        if named := re.search(r"form\.(\d{8})\.idx$", asked.path):
            return Reply(_index(by_day.get(date.fromisoformat(named[1]), [])), content_type="text/plain")
        if named := re.search(r"CIK0*(\d+)\.json$", asked.path):
            return Reply.json(_submissions([each for each in filings if each["CIK"] == named[1]]))
        document = documents.get("/".join(asked.path.split("/")[-2:]))
        return Reply(_xml(document), content_type="text/xml") if document else NOT_FOUND

    return answer


def data_set(filings: list[Filing]) -> bytes:
    of_issuer = [column for column, path in ELEMENTS.items() if path.startswith("primaryIssuer")]
    tables = {
        "FORMDSUBMISSION": SUBMISSION_COLUMNS,
        "ISSUERS": ("IS_PRIMARYISSUER_FLAG", *of_issuer),
        "OFFERING": tuple(column for column in ELEMENTS if column not in of_issuer),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, columns in tables.items():
            text = io.StringIO()
            writer = csv.DictWriter(text, ["ACCESSIONNUMBER", *columns], delimiter="\t", extrasaction="ignore")
            writer.writeheader()
            writer.writerows(filings)
            archive.writestr(zipfile.ZipInfo(f"quarter/{name}.tsv"), text.getvalue())
    return packed.getvalue()


def _filed_on(filing: Filing) -> date:
    return datetime.strptime(filing["FILING_DATE"], "%d-%b-%Y").date()


def _index(filings: Iterable[Filing]) -> str:
    return "Form Type   Company Name   CIK   Date Filed  File Name\n" + "".join(
        f"D           {each['ENTITYNAME']:62}{each['CIK']:12}{_filed_on(each):%Y%m%d}    "
        f"edgar/data/{each['CIK']}/{each['ACCESSIONNUMBER']}.txt\n"
        for each in filings
    )


def _submissions(filings: list[Filing]) -> object:
    recent = {
        "accessionNumber": [each["ACCESSIONNUMBER"] for each in filings],
        "fileNumber": [each["FILE_NUM"] for each in filings],
        "filingDate": [_filed_on(each) for each in filings],
        "form": ["D"] * len(filings),
    }
    return {"sic": "", "filings": {"recent": recent, "files": []}}


def _xml(filing: Filing) -> bytes:
    root = Element("edgarSubmission")
    for column, path in ELEMENTS.items():
        parent = root
        *branches, leaf = re.sub(r"\[\d\]", "", path.replace("./", "offeringData")).split("/")
        for tag in branches:
            known = parent.find(tag)
            parent = SubElement(parent, tag) if known is None else known
        SubElement(parent, leaf).text = filing[column]
    return tostring(root)
