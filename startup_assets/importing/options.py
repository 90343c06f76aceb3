"""What a user may tell an import, where a file does not speak for itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from startup_assets.parsing.dates import DateOrder


@dataclass(frozen=True)
class Options:
    columns: Mapping[str, str] = field(default_factory=dict)  # field → header; an empty header turns the field off
    skip_bad_rows: bool = False
    date_order: DateOrder | None = None
    decimal_mark: str | None = None
    currency: str | None = None
    amount_unit: int | None = None
    tracked_since: str | None = None  # "founded", or an ISO date
    sheet: str | None = None
    encoding: str | None = None
