"""The report on the Crunchbase export with its newswire: its size, and how fast it opens, filters and shows a story."""

import shutil
import sys
from datetime import date
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.measuring import FUNDCAST, command, export_store, print_table, timed
from startup_assets.store import Partition, building

DAY = date(2013, 6, 30)

# From the user's action to the next painted frame, in milliseconds.
TIME_ACTIONS = """async () => {
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const timed = async (action) => {
        const started = performance.now();
        await action();
        await painted();
        return performance.now() - started;
    };
    const { search } = document.getElementById("filters").elements;
    const typed = [];
    for (const text of ["s", "so", "sof", "soft", ""]) {
        search.value = text;
        typed.push(await timed(() => search.dispatchEvent(new Event("input", { bubbles: true }))));
    }
    const sort = await timed(() => document.querySelector("#companies th.name").click());
    const story = await timed(async () => {
        document.querySelector("#companies a.company").click();
        while (!document.getElementById("story").open) await new Promise((done) => setTimeout(done));
    });
    return { "slowest keystroke, ms": Math.max(...typed), "sort by name, ms": sort, "first story, ms": story };
}"""


def in_browser(path: Path) -> dict[str, float]:
    chromium = shutil.which("chromium") or sys.exit("This benchmark needs Chromium.")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(offline=True)
        page.goto(path.as_uri())
        page.wait_for_selector("body[data-ready]")
        return {"open, ms": page.evaluate("performance.now()"), **page.evaluate(TIME_ACTIONS)}


def measure(partition: Partition) -> None:
    built, seconds = timed(lambda: building.build(partition, "report"))
    figures = {name: built[name] for name in ("companies", "stories", "megabytes")}
    figures |= {"build, s": seconds, **in_browser(built["report"])}
    rows = [{"measure": name, "value": f"{round(value, 1):,}"} for name, value in figures.items()]
    print_table(f"The report of {partition.day}", rows)


def main() -> None:
    with export_store(with_newswire=True) as store:
        command(store, *FUNDCAST, "run", "--date", DAY)
        measure(store.partition(DAY))


if __name__ == "__main__":
    main()
