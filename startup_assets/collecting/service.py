"""A source that is one web service, at an address that the user can set."""

from collections.abc import Mapping, Sequence
from typing import Any

from startup_assets.collecting.source import Source


class Service(Source):
    @property
    def base_url(self) -> str:
        raise NotImplementedError

    def spider_options(self) -> Mapping[str, Any]:
        return {"base_url": self.base_url}

    def trusted_urls(self) -> Sequence[str]:
        return [self.base_url]
