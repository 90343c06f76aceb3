"""The day on which each company's domain was registered."""

from collections.abc import Iterator, Mapping, Sequence

import polars as pl

from startup_assets.collecting.source import Finished, Task
from startup_assets.collecting.sources.registers import AtAddress
from startup_assets.parsing.domains import registered_domain
from startup_assets.parsing.names import name_key
from startup_assets.registers.facts import frame


class Rdap(AtAddress):
    name, spider = "rdap", "scrapers.registers.rdap:RdapSpider"
    every_days = 365
    retry_days = 7

    def daily_tasks(self) -> Iterator[Task]:
        companies = self.store.listed_companies().filter("is_tracked", pl.col("domain").is_not_null())
        for company_id, name, host in companies.select("company_id", "name", "domain").iter_rows():
            domain = registered_domain(host)
            # The age of a blog's host, or of a university, is not the company's.
            if domain == host or name_key(domain.partition(".")[0]) in name_key(name):
                yield Task(f"{company_id}:{domain}", domain, company_id)

    def facts(self, finished: Sequence[Finished]) -> Mapping[str, pl.DataFrame]:
        # Known when read: only domains that are still registered answer, which would flatter a backtest.
        rows = (
            {"company_id": each.task.company_id, "domain": each.task.input, "registered_on": day, "known_on": self.day}
            for each in finished
            for day in each.records
        )
        return {"domain_registrations": frame("domain_registrations", rows, self.name)}
