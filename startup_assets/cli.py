"""The `fundcast` command. Each module of `commands/` is a subcommand."""

import importlib
import os
import pkgutil
import sys

import typer

from startup_assets import commands
from startup_assets.errors import explained
from startup_assets.runtime import tune_process
from startup_assets.terminal import say

HELP = "Which startups will raise in the next twelve months, why, and which fit your portfolio."


def application(wanted: str | None = None) -> typer.Typer:
    """The CLI; if `wanted` names a command, only that one is imported."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help=HELP)(lambda: None)
    modules = {module.name.rstrip("_"): module.name for module in pkgutil.iter_modules(commands.__path__)}
    for name in [wanted] if wanted in modules else modules:
        app.command(name)(importlib.import_module(f"{commands.__name__}.{modules[name]}").main)
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    tune_process()
    try:
        application(arguments[0] if arguments else None)(arguments, prog_name="fundcast")
    except Exception as error:
        if os.environ.get("FUNDCAST_DEBUG"):
            raise
        message = explained(error) or f"{type(error).__name__}: {error} (FUNDCAST_DEBUG=1 shows the traceback)"
        say(f"Error: {message}", err=True)
        sys.exit(1)
