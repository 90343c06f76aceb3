"""The kinds of `fundcast import`: a module each, with `read(path, job) -> Parsed`.

A folder stands for the files in it, unless the module sets `TAKES_FOLDER`.
"""

import importlib
import pkgutil
from types import ModuleType

from startup_assets.errors import FundcastError


def names() -> list[str]:
    return [module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__)]


def load(kind: str) -> ModuleType:
    if kind not in names():
        raise FundcastError(f"cannot import {kind}; the kinds are {', '.join(names())}")
    return importlib.import_module(f"{__name__}.{kind.replace('-', '_')}")
