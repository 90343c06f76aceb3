"""Calendar arithmetic. All days are UTC."""

import calendar
from datetime import UTC, date, datetime, timedelta

FIRST_PARTITION = date(2005, 1, 1)


def today() -> date:
    return datetime.now(UTC).date()


def last_month_end(day: date) -> date:
    """The last month-end on or before `day`."""
    return (day + timedelta(days=1)).replace(day=1) - timedelta(days=1)


def add_months(day: date, months: int) -> date:
    """Shift by whole months; a month-end stays a month-end."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    last = calendar.monthrange(year, month + 1)[1]
    return date(year, month + 1, last if day == last_month_end(day) else min(day.day, last))
