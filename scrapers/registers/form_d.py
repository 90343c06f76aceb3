"""Read Form D from the SEC's two formats: one filing's XML, and a quarter's data set."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path, PurePosixPath
from typing import IO

from lxml import etree

from scrapers.registers.records import FormD, day_of

LARGEST_TABLE_BYTES = 100_000_000  # twenty times that of a real quarter

# Each column of the data set, and the element of the XML that it was made from.
ELEMENTS = {
    "CIK": "primaryIssuer/cik",
    "ENTITYNAME": "primaryIssuer/entityName",
    "CITY": "primaryIssuer/issuerAddress/city",
    "STATEORCOUNTRY": "primaryIssuer/issuerAddress/stateOrCountry",
    "STATEORCOUNTRYDESCRIPTION": "primaryIssuer/issuerAddress/stateOrCountryDescription",
    "ENTITYTYPE": "primaryIssuer/entityType",
    "YEAROFINC_VALUE_ENTERED": "primaryIssuer/yearOfInc/value",
    **{f"ISSUER_PREVIOUSNAME_{n}": f"primaryIssuer/issuerPreviousNameList/previousName[{n}]" for n in (1, 2, 3)},
    **{f"EDGAR_PREVIOUSNAME_{n}": f"primaryIssuer/edgarPreviousNameList/previousName[{n}]" for n in (1, 2, 3)},
    "INDUSTRYGROUPTYPE": ".//industryGroupType",
    "PREVIOUSACCESSIONNUMBER": ".//previousAccessionNumber",
    "SALE_DATE": ".//dateOfFirstSale/value",
    "ISEQUITYTYPE": ".//isEquityType",
    "ISDEBTTYPE": ".//isDebtType",
    "ISOPTIONTOACQUIRETYPE": ".//isOptionToAcquireType",
    "ISSECURITYTOBEACQUIREDTYPE": ".//isSecurityToBeAcquiredType",
    "ISPOOLEDINVESTMENTFUNDTYPE": ".//isPooledInvestmentFundType",
    "ISOTHERTYPE": ".//isOtherType",
    "ISBUSINESSCOMBINATIONTRANS": ".//isBusinessCombinationTransaction",
    "TOTALOFFERINGAMOUNT": ".//totalOfferingAmount",
    "TOTALAMOUNTSOLD": ".//totalAmountSold",
    "TOTALNUMBERALREADYINVESTED": ".//totalNumberAlreadyInvested",
}
NOT_PLAIN_DEBT = ("ISEQUITYTYPE", "ISOPTIONTOACQUIRETYPE", "ISSECURITYTOBEACQUIREDTYPE", "ISOTHERTYPE")
FORMER_NAMES = [column for column in ELEMENTS if "PREVIOUSNAME" in column]


class BadFiling(ValueError):
    """The message says what is wrong, for the user."""


def parse_xml(body: bytes, accession: str, filed_on: date) -> FormD:
    try:
        root = etree.fromstring(body.strip(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise BadFiling(f"filing {accession} is not XML") from error
    return _filing(accession, filed_on, {column: root.findtext(path, "").strip() for column, path in ELEMENTS.items()})


def read_data_set(source: Path | IO[bytes]) -> Iterator[FormD]:
    """The live filings of a quarter's ZIP file, or of the folder that it unpacks to."""
    submissions, issuers, offerings = _tables(source, "FORMDSUBMISSION.tsv", "ISSUERS.tsv", "OFFERING.tsv")
    try:
        issuer_of = {row["ACCESSIONNUMBER"]: row for row in issuers if row["IS_PRIMARYISSUER_FLAG"] == "YES"}
        offering_of = {row["ACCESSIONNUMBER"]: row for row in offerings}
        for row in submissions:
            accession = row["ACCESSIONNUMBER"]
            if accession not in issuer_of or accession not in offering_of:
                raise BadFiling(f"filing {accession} lacks its issuer or its offering")
            if row["TESTORLIVE"] != "TEST":
                filing = _filing(accession, _filing_day(row), issuer_of[accession] | offering_of[accession])
                # EDGAR gives an industry code only to those that register securities.
                yield replace(filing, file_number=row["FILE_NUM"] or None, is_public=bool(row["SIC_CODE"]))
    except KeyError as error:
        raise BadFiling(f"the column {error.args[0]} is missing") from None


def _tables(source: Path | IO[bytes], *names: str) -> list[list[dict[str, str]]]:
    try:
        if isinstance(source, Path) and source.is_dir():
            found = [(path.name, path.read_bytes()) for name in names for path in source.rglob(name)]
        else:
            with zipfile.ZipFile(source) as archive:
                members = [(PurePosixPath(member).name, member) for member in archive.namelist()]
                if any(
                    archive.getinfo(each).file_size > LARGEST_TABLE_BYTES for name, each in members if name in names
                ):
                    raise BadFiling(f"a table unpacks to more than {LARGEST_TABLE_BYTES:,} bytes")
                found = [(name, archive.read(member)) for name, member in members if name in names]
        if sorted(name for name, _ in found) != sorted(names):
            raise BadFiling(f"a data set holds one each of {', '.join(names)}")
        return [_rows(dict(found)[name]) for name in names]
    except (zipfile.BadZipFile, zlib.error, csv.Error) as error:
        raise BadFiling(f"it is not a whole ZIP file of the SEC's tables ({error})") from error


def _rows(body: bytes) -> list[dict[str, str]]:
    reader = csv.DictReader(io.StringIO(body.decode("utf-8-sig", "replace"), newline=""), delimiter="\t", restval="")
    return [{column: value.strip() for column, value in row.items() if column} for row in reader]


def _filing_day(row: Mapping[str, str]) -> date:
    """Older data sets write 2014-03-31 17:29:30, and newer ones 30-JUN-2025."""
    text = row["FILING_DATE"]
    try:
        return date.fromisoformat(text[:10]) if text[:4].isdigit() else datetime.strptime(text, "%d-%b-%Y").date()
    except ValueError:
        raise BadFiling(f"filing {row['ACCESSIONNUMBER']}: {text!r} is not a date of filing") from None


def _filing(accession: str, filed_on: date, fields: Mapping[str, str]) -> FormD:
    def is_set(column: str) -> bool:
        return fields[column].lower() in ("true", "1")

    if not (fields["CIK"].isdigit() and fields["ENTITYNAME"]):
        raise BadFiling(f"filing {accession} names no issuer")
    year, investors = fields["YEAROFINC_VALUE_ENTERED"], fields["TOTALNUMBERALREADYINVESTED"]
    former_names = (fields[column] for column in FORMER_NAMES)
    try:
        return FormD(
            accession=accession,
            filed_on=filed_on,
            cik=fields["CIK"].lstrip("0"),
            name=fields["ENTITYNAME"],
            former_names=[name for name in dict.fromkeys(former_names) if name.lower() not in ("", "none", "n/a")],
            city=fields["CITY"] or None,
            state_code=fields["STATEORCOUNTRY"] or None,
            state_or_country=fields["STATEORCOUNTRYDESCRIPTION"] or None,
            entity_type=fields["ENTITYTYPE"] or None,
            incorporated_in=int(year) if re.fullmatch(r"(19|20)\d\d", year) else None,
            industry=fields["INDUSTRYGROUPTYPE"] or None,
            amends=fields["PREVIOUSACCESSIONNUMBER"] or None,
            first_sale_on=day_of(fields["SALE_DATE"]),
            offered_usd=_dollars(fields["TOTALOFFERINGAMOUNT"]),
            sold_usd=_dollars(fields["TOTALAMOUNTSOLD"]),
            investor_count=int(investors) if investors else None,
            is_debt=is_set("ISDEBTTYPE") and not any(map(is_set, NOT_PLAIN_DEBT)),
            is_business_combination=is_set("ISBUSINESSCOMBINATIONTRANS"),
            is_pooled_fund=fields["INDUSTRYGROUPTYPE"] == "Pooled Investment Fund"
            or is_set("ISPOOLEDINVESTMENTFUNDTYPE"),
        )
    except ValueError as error:
        raise BadFiling(f"filing {accession}: {error}") from error


def _dollars(text: str) -> float | None:
    return None if text in ("", "Indefinite") else float(text)
