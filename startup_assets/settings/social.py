from pydantic import Field

from startup_assets.settings import Section, WebAddress


class Social(Section):
    """Hacker News, Bluesky, Mastodon and X."""

    hacker_news_url: WebAddress = Field("https://hn.algolia.com/api/v1", description="Algolia's search of Hacker News")
    bluesky_url: WebAddress = Field("https://public.api.bsky.app/xrpc", description="Bluesky's API")
    bluesky_mentions: bool = Field(False, description="Also search for mentions, which Bluesky often refuses")
    mastodon_url: WebAddress = Field("https://{server}", description="Mastodon's API; {server} is the account's")
    x_url: WebAddress = Field("https://api.x.com/2", description="X's API")
    x_monthly_usd: float = Field(0, ge=0, allow_inf_nan=False, description="The most that X may cost in a month")
    x_mentions: bool = Field(True, description="Also read the posts that mention a company")
    x_usd_per_post: float = Field(0.005, gt=0, description="X's price for reading a post")
    x_usd_per_request: float = Field(0.01, gt=0, description="X's price for an account or a count")
