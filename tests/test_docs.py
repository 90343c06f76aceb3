import re
import tomllib
from importlib import import_module
from pathlib import Path

import pytest
import typer

from startup_assets.cli import application
from startup_assets.settings import Section

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
COMMANDS = typer.main.get_command(application()).commands

pytestmark = pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_commands_and_their_options_exist(page):
    text = page.read_text("utf-8")
    for name, rest in re.findall(r"(?:^ *|`)fundcast ([a-z]+)([^`#\n]*)", text, re.MULTILINE):
        known = {"--help", *(option for parameter in COMMANDS[name].params for option in parameter.opts)}
        assert set(re.findall(r"--[a-z-]+", rest)) <= known
    for name in re.findall(r"python -m benchmarks\.([a-z_]+)", text):
        assert (ROOT / "benchmarks" / f"{name}.py").exists()


def test_example_settings_are_valid(page):
    for example in re.findall(r"```toml\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        for name, values in tomllib.loads(example).items():
            module = import_module(f"startup_assets.settings.{name}")
            [section] = (each for each in Section.__subclasses__() if each.__module__ == module.__name__)
            section(**values)
