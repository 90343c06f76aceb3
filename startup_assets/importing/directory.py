"""Which company or investor a row means: by id, then by domain, then by name."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from startup_assets.parsing.domains import registered_domain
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
    # The id that each domain and name first came under. New facts go under it, so that undoing a merge parts them too.
    first_ids: dict[str, str] = field(default_factory=dict)

    def id_for(self, mention: Mention) -> str:
        return mention.id or next((self.first_ids[key] for key in _keys(mention) if key in self.first_ids), self.id)


class Directory:
    def __init__(self, *, can_merge: bool = True) -> None:
        self.can_merge = can_merge
        self.merges: list[tuple[str, str]] = []  # (id, into id), where two ids turned out to mean one company
        self._by_id: dict[str, Entry] = {}
        self._by_domain: dict[str, list[Entry]] = defaultdict(list)
        self._by_name: dict[str, list[Entry]] = defaultdict(list)

    def count(self, ids: Iterable[str] | None = None) -> int:
        """How many companies these ids mean, or how many there are."""
        return len({self._by_id[each] for each in (self._by_id if ids is None else ids)})

    def remember(self, rows: Sequence[tuple[str, Mention]]) -> None:
        """Add the store's rows, oldest first, each with the id that it now goes by."""
        made_up = {mention.id for _, mention in rows if _is_made_up(mention)}
        for entry_id, mention in rows:
            entry = self._by_id.setdefault(entry_id, Entry(entry_id))
            self._by_id[str(mention.id)] = entry
            self._describe(entry, mention._replace(id=None) if mention.id in made_up else mention, str(mention.id))

    def remember_merge(self, old_id: str, into_id: str) -> None:
        self._by_id[old_id] = self._by_id.setdefault(into_id, Entry(into_id))

    def identify(
        self, mentions: Iterable[Mention], *, is_list: bool = False, create: bool = True
    ) -> dict[Mention, str | Unreadable]:
        """Each mention's id, or why it has none. In a list, namesakes that contradict each other are two."""
        found: dict[Mention, str | Unreadable] = {}
        listed: set[Entry] = set()
        # The best described go first, so that the order of a file's rows does not matter.
        for mention in sorted(set(mentions), key=lambda m: (not m.id, not m.domain, [value or "" for value in m])):
            try:
                entry = self._find(mention, listed)
                if entry is None and not (create and (mention.id or mention.name or mention.domain)):
                    raise Unreadable("names no known company")
                if create or entry is None:
                    entry = self._record(entry, mention)
                found[mention] = entry.id_for(mention if mention.id in self._by_id else mention._replace(id=None))
                if is_list:
                    listed.add(entry)
            except Unreadable as error:
                found[mention] = error
        return found

    def _find(self, mention: Mention, listed: set[Entry]) -> Entry | None:
        if mention.id in self._by_id:
            return _checked(self._by_id[mention.id], mention)
        candidates = [e for e in self._by_domain.get(mention.domain or "", []) if not _has_other_id(e, mention)]
        if not candidates and mention.name:
            candidates = [
                entry
                for entry in self._by_name.get(name_key(mention.name), [])
                if not _has_other_site(entry, mention)
                and not _has_other_id(entry, mention)
                and not (entry in listed and _contradicts(entry, mention))
            ]
        return _closest(candidates, mention) if self.can_merge else _best_known(candidates)

    def _record(self, entry: Entry | None, mention: Mention) -> Entry:
        if entry is None:
            entry = Entry(mention.id or self._new_id(mention))
        elif mention.id and mention.id not in self._by_id:
            if not self.can_merge:  # investors have no edits, so both ids stay
                entry = Entry(mention.id)
            elif entry.given_ids:
                self.merges.append((mention.id, entry.id))
            else:  # the user's id replaces one that we made up
                self.merges.append((entry.id, mention.id))
                entry.id = mention.id
        self._by_id[mention.id or entry.id] = entry
        self._describe(entry, mention, entry.id_for(mention))
        return entry

    def _describe(self, entry: Entry, mention: Mention, under_id: str) -> None:
        for known_as in _keys(mention):
            entry.first_ids.setdefault(known_as, under_id)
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
        return next(numbered for n in itertools.count(2) if (numbered := f"{plain}-{n}") not in self._by_id)


def _keys(mention: Mention) -> list[str]:
    return list(filter(None, (mention.domain, mention.name and name_key(mention.name))))


def _is_made_up(mention: Mention) -> bool:
    """Whether `_new_id` could have given this id."""
    plain = slug(mention.name or mention.domain or "").replace("-", "")
    stems = (str(mention.id), re.sub(r"-\d+$", "", str(mention.id)))
    return mention.id == mention.domain or plain in (stem.replace("-", "") for stem in stems)


def _checked(entry: Entry, mention: Mention) -> Entry:
    """Two sheets may both number their rows from 1."""
    is_renamed = mention.name and entry.names and name_key(mention.name) not in map(name_key, entry.names)
    if str(mention.id).isdecimal() and is_renamed and mention.domain not in entry.domains:
        raise Unreadable(
            f"has the id {mention.id} of {min(entry.names)}: if ids are row numbers, pass --column company_id="
        )
    return entry


def _has_other_site(entry: Entry, mention: Mention) -> bool:
    if not (mention.domain and entry.domains):
        return False
    return registered_domain(mention.domain) not in map(registered_domain, entry.domains)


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
