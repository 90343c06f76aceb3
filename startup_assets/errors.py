class FundcastError(Exception):
    """A problem that the user can mend. Its message is shown as one line, without a traceback."""


def explained(error: BaseException) -> str | None:
    """One line for an error whose cause lies with the user's input or machine; None for a fault of ours."""
    if isinstance(error, FundcastError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return None
