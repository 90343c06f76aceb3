class FundcastError(Exception):
    """A problem that the user can mend. Its message is shown as one line, without a traceback."""
