from typing import Annotated

import typer

from startup_assets.terminal import Day, say


def main(company: Annotated[str, typer.Argument(help="Its name, website or id")], day: Day = None) -> None:
    """Tell one company's story: its forecast and why, its timeline, investors and peers."""
    from startup_assets.lookup import find_company
    from startup_assets.report import freshness
    from startup_assets.report.page import is_simulated
    from startup_assets.report.profiles import profiles
    from startup_assets.report.stories import stories
    from startup_assets.report.telling import tell
    from startup_assets.store import Store

    store = Store.open()
    partition = store.partition(day) if day else store.latest_partition("forecast")
    partition.scan("forecast")  # if the date was not run, this names the one run that gives all the rest
    former_names = partition.read("listed_companies", ["company_id", "former_names"])
    companies = partition.read("all_companies").join(former_names, on="company_id", how="left", maintain_order="left")
    company_id = find_company(companies, company)
    everyone = profiles(partition)
    profile = everyone.filter(company_id=company_id)
    [story] = stories(partition, everyone, profile.select("company_id")).to_dicts()

    if is_simulated(partition.facts.batches):
        say("Simulated data: this company is invented.\n")
    say("\n".join(tell(profile.row(0, named=True), story, partition.day, everyone["rank"].count())))
    if warning := freshness.warning(freshness.source_states(partition)):
        say(f"\n{warning}")
