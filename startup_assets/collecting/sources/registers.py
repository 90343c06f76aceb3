"""The national company registers. Each is asked about the companies of its own country."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

import polars as pl

from scrapers.registers.records import Act, Entry, Lookup
from startup_assets.collecting.service import Service
from startup_assets.collecting.source import Finished, Task
from startup_assets.registers.evidence import Company, resembles
from startup_assets.registers.facts import act_row, entry_row, frame
from startup_assets.registers.matching import SITE_NUMBERS, match_companies
from startup_assets.registers.names import trading_name
from startup_assets.registers.numbers import canonical, listed_number
from startup_assets.settings.registers import Registers

COMPANIES_HOUSE_KEY = "FUNDCAST_COMPANIES_HOUSE_KEY"
SITE_COUNTRIES = "SELECT company_id, arg_max(country, (known_on, batch_id)) FROM site_readings GROUP BY company_id"


class AtAddress(Service):
    """A service whose address is the setting `NAME_url` under [registers]."""

    @cached_property
    def settings(self) -> Registers:
        return self.store.settings(Registers)

    @property
    def base_url(self) -> str:
        return getattr(self.settings, f"{self.name}_url")

    def trusted_urls(self) -> Sequence[str]:
        return [getattr(self.settings, name) for name in self.settings.model_fields_set if name.endswith("_url")]


class Register(AtAddress):
    country: ClassVar[str]
    seconds_per_request = 0.5

    @property
    def every_days(self) -> int:  # type: ignore[override]
        return self.settings.refresh_days

    def daily_tasks(self) -> Iterator[Task]:
        """By number where the list, a match or the company's own site gives one, and by name until one is matched."""
        site_countries = dict(self.store.query(SITE_COUNTRIES).iter_rows())
        shown = self.store.query(SITE_NUMBERS).filter(register=self.country).sort("number")
        numbers = {canonical(self.country, number): owner for owner, _, number, _ in shown.iter_rows()}
        numbers = {number: owner for number, owner in numbers.items() if owner in self._companies}
        unnumbered = []
        for company_id, row in self._companies.items():
            listed = listed_number(company_id, row["country"] or site_countries.get(company_id), row["registry_number"])
            if listed and listed[0] == self.country:
                numbers[listed[1]] = company_id
            elif (row["country"] or site_countries.get(company_id)) == self.country:
                unnumbered.append(company_id)

        matched = self._matched_numbers() if unnumbered else {}
        for company_id in unnumbered:
            # One key whether searched or matched: the search has read the entry, so it is not due again at once.
            lookup = Lookup(matched.get(company_id), trading_name(self._companies[company_id]["name"]))
            if lookup.number not in numbers:
                yield Task(f"company:{company_id}", lookup, company_id, requests=3)
        for number, company_id in numbers.items():
            yield Task(f"number:{number}", Lookup(number), company_id, requests=2)

    def facts(self, finished: Sequence[Finished]) -> Mapping[str, pl.DataFrame]:
        """Of a search's hits, only those that might be the company's are kept."""
        entries, acts = [], []
        for each in finished:
            if not each.ok:
                continue
            company = Company.of(self._companies[str(each.task.company_id)])
            rows = [entry_row(self.country, record, self.day) for record in each.records if isinstance(record, Entry)]
            wanted = {row["number"] for row in rows if each.task.input.number or resembles(company, row)}
            entries += [row for row in rows if row["number"] in wanted]
            rows = [act_row(self.country, record, self.day) for record in each.records if isinstance(record, Act)]
            acts += [row for row in rows if row["number"] in wanted]
        return {
            "register_entries": frame("register_entries", entries, self.name),
            "register_filings": frame("register_filings", acts, self.name),
        }

    @cached_property
    def _listed(self) -> pl.DataFrame:
        return self.store.listed_companies()

    @cached_property
    def _companies(self) -> dict[str, dict[str, Any]]:
        return {row["company_id"]: row for row in self._listed.filter("is_tracked").iter_rows(named=True)}

    def _matched_numbers(self) -> dict[str, str]:
        matches = match_companies(self._listed, self.store.query, self.country).matches
        return {each.evidence.company_id: each.evidence.entity[1] for each in matches if each.superseded_on is None}


class France(Register):
    name, country, spider = "france", "FR", "scrapers.registers.france:FranceSpider"


class Norway(Register):
    name, country, spider = "norway", "NO", "scrapers.registers.norway:NorwaySpider"


class Finland(Register):
    name, country, spider = "finland", "FI", "scrapers.registers.finland:FinlandSpider"


class Czechia(Register):
    name, country, spider = "czechia", "CZ", "scrapers.registers.czechia:CzechiaSpider"


class CompaniesHouse(Register):
    name, country, spider = "companies_house", "GB", "scrapers.registers.companies_house:CompaniesHouseSpider"

    def how_to_turn_on(self) -> str | None:
        if self.spider_options()["key"]:
            return None
        return f"set {COMPANIES_HOUSE_KEY} to a free key from developer.company-information.service.gov.uk"

    def spider_options(self) -> Mapping[str, Any]:
        return {**super().spider_options(), "key": os.environ.get(COMPANIES_HOUSE_KEY, "").strip()}
