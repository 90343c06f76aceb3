"""Data and libraries, compressed to fit into the page. However many companies there are, its size is bounded."""

import base64
import gzip
from importlib.metadata import distribution
from pathlib import Path

import polars as pl

MOST_COMPANIES = 25_000
MOST_PACKED_BYTES = 14_000_000
# The browser unpacks one part to show one story.
STORIES_A_PART = 500
LIBRARIES = {
    "datatables": ("itables", "itables/html/dt_bundle.js"),
    "plotly": ("plotly", "plotly/package_data/plotly.min.js"),
}


def library(name: str) -> str:
    package, path = LIBRARIES[name]
    return _packed(Path(str(distribution(package).locate_file(path))).read_text("utf-8"))


def pack_companies(rows: pl.DataFrame, stories: pl.DataFrame, room: int) -> dict[str, str]:
    """The ranking's rows, and as many stories, from the first on, as fit into `room` bytes with them."""
    parts = stories.select("company_id", part=pl.int_range(pl.len()) // STORIES_A_PART)
    packed = {"rows": _packed(rows.join(parts, on="company_id", maintain_order="left").write_json())}
    room -= len(packed["rows"])
    for number, part in enumerate(stories.iter_slices(STORIES_A_PART)):
        text = _packed(part.write_json())
        room -= len(text)
        if room < 0:
            break
        packed[f"stories-{number}"] = text
    return packed


def _packed(text: str) -> str:
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()
