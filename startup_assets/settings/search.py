from pydantic import Field

from startup_assets.settings import Section, WebAddress


class Search(Section):
    """Web searches for companies' names."""

    searxng_url: WebAddress | None = Field(None, description="Your SearXNG instance")
    brave_url: WebAddress = Field("https://api.search.brave.com/res/v1", description="Brave's API")
    brave_monthly_usd: float = Field(0, ge=0, allow_inf_nan=False, description="The most Brave may cost in a month")
    brave_usd_per_request: float = Field(0.005, gt=0, description="Brave's price for a search")
