"""Self-contained HTML pages: one look, all text escaped, and no request to any network."""

import base64
import hashlib
from collections.abc import Iterable
from pathlib import Path

import jinja2

from startup_assets.store.batches import Batch
from startup_assets.store.files import atomically

FOLDER = Path(__file__).parent


def write_page(path: Path, template: Path, *, runnable: Iterable[str] = (), **context: object) -> None:
    """Render a template that extends `base.html`. The browser runs no script whose text is not in `runnable`."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([template.parent, FOLDER / "templates", FOLDER / "static"]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # Only a script that is already running can make a blob, which is how packed libraries are loaded.
    hashes = [f"'sha256-{_digest(script)}'" for script in runnable]
    allowed = " ".join([*hashes, "blob:"]) if hashes else "'none'"
    html = environment.get_template(template.name).render(allowed_scripts=allowed, **context)
    with atomically(path) as scratch:
        scratch.write_text(html, "utf-8", newline="\n")


def is_simulated(batches: Iterable[Batch]) -> bool:
    return any(batch.kind == "demo" or batch.details.get("simulated") for batch in batches)


def _digest(script: str) -> str:
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
