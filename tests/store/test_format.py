"""A store written by each released format must open whole in every later version.

The fixture is a simulated world of 20 companies, collected by the demo's spiders, with one of each of the user's edits.
`contents.json` inside it has the rows as that version read them. Never rewrite it; add one for a new format.
"""

import json
import shutil
from pathlib import Path

import pytest

from startup_assets.store import Store
from tests.support import build

FIXTURES = sorted(Path(__file__).parent.glob("format-*.zip"))


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_a_released_store_opens_whole(fixture, tmp_path):
    shutil.unpack_archive(fixture, tmp_path)
    store, written = Store.open(tmp_path), json.loads((tmp_path / "contents.json").read_bytes())
    for table, expected in written["tables"].items():
        columns = ", ".join(f'"{name}"' for name in expected["columns"])
        rows = store.query(f"SELECT {columns} FROM {table} ORDER BY ALL").rows()
        assert json.loads(json.dumps(rows, default=str)) == expected["rows"], table
    assert not build(store, written["day"], "forecast").read("forecast").is_empty()
