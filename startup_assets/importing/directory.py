"""Which company or investor a row means: by id, then by domain, then by name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from startup_assets.parsing.names import name_key, slug
from startup_assets.parsing.text import Unreadable


class Mention(NamedTuple):
    id: str | None = None
    name: str | None = None
    domain: str | None = None
    country: str | None = None
    description: str | None = None


@dataclass(eq=False)
class Entry:
    id: str
    given_ids: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    domains: set[str] = field(default_factory=set)
    countries: set[str] = field(default_factory=set)
    descriptions: set[str] = field(default_factory=set)


class Directory:
    def __init__(self, *, can_merge: bool = True) -> None:
        self.can_merge = can_merge
        self.merges: list[tuple[str, str]] = []  # (id, into id), where two ids turned out to mean one company
        self._by_id: dict[str, Entry] = {}
        self._by_domain: dict[str, list[Entry]] = defaultdict(list)
        self._by_name: dict[str, list[Entry]] = defaultdict(list)

    def __len__(self) -> int:
        return len(set(self._by_id.values()))

    def remember(self, entry_id: str, mention: Mention) -> None:
        """Add a row that the store holds. Its own id is another than `entry_id` if it was merged."""
        entry = self._by_id.setdefault(entry_id, Entry(entry_id))
        self._by_id[str(mention.id)] = entry
        self._describe(entry, mention._replace(id=None) if _is_made_up(mention) else mention)

    def also_known_as(self, entry_id: str, name: str) -> None:
        self._describe(self._by_id[entry_id], Mention(name=name))

    def identify(
        self, mentions: Iterable[Mention], *, is_list: bool = False, create: bool = True
    ) -> dict[Mention, str | Unreadable]:
        """Each mention's id, or why it has none. In a list, namesakes that contradict each other are two."""
        found: dict[Mention, Entry | Unreadable] = {}
        listed: set[Entry] = set()
        # The best described go first, so that the order of a file's rows does not matter.
        for mention in sorted(set(mentions), key=lambda m: (not m.id, not m.domain, [value or "" for value in m])):
            try:
                entry = self._find(mention, listed)
                if entry is None and not (create and (mention.id or mention.name or mention.domain)):
                    raise Unreadable("names no known company")
                found[mention] = entry = self._record(entry, mention) if create or entry is None else entry
                if is_list:
                    listed.add(entry)
            except Unreadable as error:
                found[mention] = error
        return {mention: entry.id if isinstance(entry, Entry) else entry for mention, entry in found.items()}

    def _find(self, mention: Mention, listed: set[Entry]) -> Entry | None:
        if mention.id in self._by_id:
            return _checked(self._by_id[mention.id], mention)
        candidates = [e for e in self._by_domain.get(mention.domain or "", []) if not _has_other_id(e, mention)]
        if not candidates and mention.name:
            candidates = [
                entry
                for entry in self._by_name.get(name_key(mention.name), [])
                if not (mention.domain and entry.domains)
                and not _has_other_id(entry, mention)
                and not (entry in listed and _contradicts(entry, mention))
            ]
        return _closest(candidates, mention) if self.can_merge else _best_known(candidates)

    def _record(self, entry: Entry | None, mention: Mention) -> Entry:
        if entry is None:
            entry = Entry(mention.id or self._new_id(mention))
        elif mention.id and mention.id not in self._by_id:
            if not self.can_merge:
                entry = Entry(mention.id)
            elif entry.given_ids:
                self.merges.append((mention.id, entry.id))
            else:  # the user's id replaces one that we made up
                self.merges.append((entry.id, mention.id))
                entry.id = mention.id
        self._by_id[mention.id or entry.id] = entry
        self._describe(entry, mention)
        return entry

    def _describe(self, entry: Entry, mention: Mention) -> None:
        facets = (entry.given_ids, entry.names, entry.domains, entry.countries, entry.descriptions)
        for values, value in zip(facets, mention, strict=True):
            if value:
                values.add(value)
        for index, key in ((self._by_domain, mention.domain), (self._by_name, mention.name and name_key(mention.name))):
            if key and entry not in index[key]:
                index[key].append(entry)

    def _new_id(self, mention: Mention) -> str:
        plain = slug(mention.name or str(mention.domain))
        for candidate in (plain, mention.domain):
            if candidate and candidate not in self._by_id:
                return candidate
        return next(numbered for n in count(2) if (numbered := f"{plain}-{n}") not in self._by_id)


def _is_made_up(mention: Mention) -> bool:
    plain = slug(mention.name or mention.domain or "")
    return mention.id in (plain, mention.domain) or str(mention.id).rpartition("-")[0] == plain


def _checked(entry: Entry, mention: Mention) -> Entry:
    """Two sheets may both number their rows from 1."""
    is_renamed = mention.name and entry.names and name_key(mention.name) not in map(name_key, entry.names)
    if str(mention.id).isdecimal() and is_renamed and mention.domain not in entry.domains:
        raise Unreadable(
            f"has the id {mention.id} of {min(entry.names)}: if ids are row numbers, pass --column company_id="
        )
    return entry


def _has_other_id(entry: Entry, mention: Mention) -> bool:
    """One source does not give a company two ids, whereas two sources do."""
    return mention.id is not None and _id_style(mention.id) in map(_id_style, entry.given_ids)


def _id_style(given_id: str) -> str:
    if "/" in given_id:
        return given_id.rpartition("/")[0]
    return re.sub(r"\d+", "0", given_id) if re.fullmatch(r"[\d-]+", given_id) else "text"


def _contradicts(entry: Entry, mention: Mention) -> bool:
    pairs = ((mention.description, entry.descriptions), (mention.country, entry.countries))
    return any(value and values and value not in values for value, values in pairs)


def _closest(candidates: list[Entry], mention: Mention) -> Entry | None:
    hints: list[Callable[[Entry], bool]] = [
        lambda entry: mention.description in entry.descriptions,
        lambda entry: mention.country in entry.countries,
        lambda entry: mention.name in entry.names,
    ]
    for fits in hints:
        candidates = list(filter(fits, candidates)) or candidates
    if len(candidates) <= 1:
        return candidates[0] if candidates else None
    if mention.id or mention.domain:  # well enough described to stand alone
        return None
    options = " or ".join(sorted(min(entry.domains, default=entry.id) for entry in candidates))
    raise Unreadable(f'names "{mention.name}", which could be {options}: give its website or id')


def _best_known(candidates: list[Entry]) -> Entry | None:
    """Investors of one name are mostly one firm that a vendor lists twice."""
    return min(candidates, key=lambda entry: (not entry.given_ids, len(entry.id), entry.id), default=None)
