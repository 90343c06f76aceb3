"""Errors as users meet them: one line that names the cause."""

import re

FULL_DISK = re.compile("No space left on device|database or disk is full|Disk quota exceeded")
DAMAGED_SQLITE = re.compile("file is not a database|database disk image is malformed")
UNREADABLE_PARQUET = re.compile("magic bytes|too small to be a Parquet|TProtocolException|parquet: File out of spec")


class FundcastError(Exception):
    """A problem that the user can mend. Its message is shown as one line, without a traceback."""


def explained(error: BaseException) -> str | None:
    """One line for an error whose cause lies with the user's input or machine; None for a fault of ours."""
    if FULL_DISK.search(f"{error} {error.__cause__}"):
        return "the disk is full: no stored fact is lost; free some space (derived/ can be deleted) and try again"
    if isinstance(error, FundcastError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if UNREADABLE_PARQUET.search(str(error)):
        return f"a Parquet file under derived/ is damaged; run again, or delete derived/ ({str(error).splitlines()[0]})"
    return None
