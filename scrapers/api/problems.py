"""The ways in which a task ends early. Each message is shown to the user."""


class Failed(Exception):
    """The service gave no usable answer. The task is tried again on the next run."""

    status = "failed"


class NotFound(Failed):
    """The service answered that there is no such thing."""

    status = "not_found"


class Skipped(Failed):
    """The request was not sent, as the budget is spent or the host has stopped answering."""

    status = "skipped"
