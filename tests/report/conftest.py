import shutil

import pytest
from playwright.sync_api import sync_playwright

from startup_assets.store import Store, building
from startup_assets.store.catalog import catalog
from startup_assets.store.templates import upstream
from tests.support import build, commit, frame_of


@pytest.fixture(scope="session")
def report_of(tmp_path_factory):
    """Builds the report of 30 June 2024 from the given rows of its inputs; inputs not given are empty."""

    def report_of(**inputs):
        store = Store.open(tmp_path_factory.mktemp("report"))
        commit(store, **{name: rows for name, rows in inputs.items() if catalog()[name].is_fact})
        partition = build(store, "2024-06-30")
        inputs = {"label_noise": [{"alpha_checked": 0}]} | inputs
        for name in ("listed_companies", *upstream("report")):
            if not catalog()[name].is_fact:
                partition.write(name, frame_of(name, inputs.get(name, [])))
        building.build(partition, "report")
        return partition

    return report_of


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a partition's report. The test fails on any error in the page, or any request that leaves the file."""
    page = browser.new_page(offline=True)
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on(
        "request", lambda request: request.url.startswith(("file:", "blob:", "data:")) or faults.append(request.url)
    )

    def visit(partition, address=""):
        page.goto((partition.folder / partition.read("report")["file"].item()).as_uri() + address)
        page.wait_for_selector("body[data-ready]")
        return page

    yield visit
    page.close()
    assert not faults
