"""The user's edits: untrack, track, merge and undo. Each is a batch, holds at all dates, and can itself be undone."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from startup_assets.dates import today
from startup_assets.errors import FundcastError
from startup_assets.importing.job import IMPORT
from startup_assets.importing.summary import contents
from startup_assets.lookup import find_company
from startup_assets.store import Store
from startup_assets.store.batches import Batch

EDIT = "edit"


def set_tracking(store: Store, wanted: Sequence[str], *, tracked: bool) -> list[str]:
    """A line for each company, saying what became of it."""
    companies = _companies(store)
    ids = [find_company(companies, each, forgive_typos=False) for each in wanted]
    chosen = companies.filter(pl.col("company_id").is_in(ids))
    changing = chosen.filter(pl.col("is_tracked") != tracked)
    action = "track" if tracked else "untrack"
    if len(changing):
        _commit(store, f"{action} {', '.join(changing['name'])}", changing.select("company_id", action=pl.lit(action)))
    return [
        f"{name} (id {company_id}) is {'already' if was == tracked else 'now'} {action}ed."
        for company_id, name, was in chosen.select("company_id", "name", "is_tracked").iter_rows()
    ]


def merge(store: Store, duplicate: str, into: str) -> str:
    companies = _companies(store)
    old, new = (find_company(companies, each, forgive_typos=False) for each in (duplicate, into))
    if old == new:
        raise FundcastError(f'"{duplicate}" and "{into}" are one company already, with the id {new}')
    batch = _commit(
        store, f"merge {old} into {new}", pl.DataFrame({"company_id": old, "action": "merge", "into_id": new})
    )
    return f"Merged {old} into {new}. `fundcast undo {batch.id}` parts them again."


def history(store: Store) -> pl.DataFrame:
    """The batches that a user made, oldest first."""
    rows = [(batch.id, batch.details.get("of", batch.kind), batch.label, contents(batch)) for batch in _own(store)]
    return pl.DataFrame(rows, dict.fromkeys(("batch", "kind", "label", "holds"), pl.String), orient="row")


def undo(store: Store, wanted: str) -> list[str]:
    """Undo the batch with this id, this ending of an id or this file name, or the `last` one."""
    batch = _find_batch(store, wanted)
    store.undo(batch.id)
    # Headlines are stored once, so a later file that overlapped this one relied on it.
    relying = [
        later.label
        for later in _own(store)
        if later.id > batch.id and later.details.get("held_already") and set(later.rows) & set(batch.rows)
    ]
    return [
        f"Undid {batch.label}: {contents(batch)}. The next run leaves them out.",
        *(f"Import {label} again: it left out rows that were in the store then." for label in relying),
    ]


def _find_batch(store: Store, wanted: str) -> Batch:
    own = _own(store)
    found = (
        [batch for batch in store.batches() if wanted in (batch.id, batch.id.partition("-")[2])]
        or [batch for batch in own if batch.label in (wanted, Path(wanted).name)]
        or (own[-1:] if wanted == "last" else [])
    )
    if not found:
        raise FundcastError(f'there is no batch "{wanted}" to undo; `fundcast undo` lists them')
    if len(found) > 1:
        raise FundcastError(f"{wanted} was stored {len(found)} times: undo {' or '.join(b.id for b in found)}")
    return found[0]


def _own(store: Store) -> list[Batch]:
    return [batch for batch in store.batches() if batch.kind in (IMPORT, EDIT)]


def _companies(store: Store) -> pl.DataFrame:
    """The listed companies, those that the latest run found in the news or filings, and found ones since untracked."""
    known = [store.listed_companies()]
    edited = store.query("""
        SELECT company_id, company_id AS name, arg_max(action, batch_id) = 'track' AS is_tracked
        FROM company_edits WHERE action != 'merge' GROUP BY company_id ORDER BY company_id""")
    if store.days_with("all_companies"):
        found = store.latest_partition("all_companies").read("all_companies").filter(pl.col("origin") != "import")
        found = found.filter(~pl.col("company_id").is_in(list(store.facts().merges)))
        untracked = edited.filter(~pl.col("is_tracked"))["company_id"].implode()
        known.append(found.select("company_id", "name", "domain", is_tracked=~pl.col("company_id").is_in(untracked)))
    return pl.concat([*known, edited], how="diagonal").unique("company_id", keep="first", maintain_order=True)


def _commit(store: Store, label: str, edits: pl.DataFrame) -> Batch:
    batch = store.commit(EDIT, label, {"company_edits": edits.with_columns(known_on=today(), source=pl.lit("user"))})
    assert batch is not None  # only a keyed commit can be a repeat
    return batch
