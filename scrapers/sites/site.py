"""The pages of one site that were read, and what is known of those that were not."""

from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from scrapers.sites.kinds import Kind
from scrapers.sites.page import Address, Page
from scrapers.sites.vocabulary import plain_label

GENERIC_LABELS = frozenset({"www", "app", "web", "en", "co", "com", "org", "net", "github", "gitlab", "pages"})


@dataclass
class Site:
    home: Page
    pages: dict[Kind, list[Page]] = field(default_factory=dict)
    # The kinds of page that the site links to, on any host, whether or not they could be read.
    linked: set[Kind] = field(default_factory=set)
    listed: list[Address] = field(default_factory=list)  # in its sitemap, if that was needed
    feed_dates: list[date] | None = None

    def of_kind(self, *kinds: Kind) -> list[Page]:
        return list(dict.fromkeys(page for kind in kinds for page in self.pages.get(kind, [])))

    @property
    def all_pages(self) -> list[Page]:
        return list(dict.fromkeys([self.home, *self.of_kind(*Kind)]))

    @cached_property
    def brands(self) -> set[str]:
        """The company's name as letters alone, from its domain and from what it calls itself."""
        *labels, ending = self.home.address.host.split(".")
        names = [label for label in labels if label not in GENERIC_LABELS][-1:]
        names += [name + ending for name in names]
        names += [self.home.meta.get("og:site_name", "")]
        return {letters for name in names if len(letters := _letters(name)) >= 3}

    def resembles(self, name: str) -> bool:
        """Whether a handle or a host looks like this company's."""
        name = _letters(name)
        return any(
            (brand in name if len(brand) > 3 else name.startswith(brand))
            or (len(name) >= 5 and name in brand)
            or (len(name) >= 6 and name[:6] == brand[:6])
            for brand in self.brands
        )


def _letters(name: str) -> str:
    return plain_label(name).replace(" ", "")
