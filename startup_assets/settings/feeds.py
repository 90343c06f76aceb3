from pydantic import Field

from startup_assets.settings import Section, WebAddress

# The paper's Appendix B, and three that report more of today's rounds.
DEFAULT_FEEDS = [
    "https://500.co/feed/",
    "https://agfundernews.com/feed/",
    "http://www.arabianbusiness.com/feed/startup/feed.xml",
    "https://www.austrianstartups.com/feed/",
    "https://betakit.com/feed/",
    "https://bothsidesofthetable.com/feed",
    "https://www.businessweekly.co.uk/rss.xml",
    "https://www.cnbc.com/id/10001274/device/rss",
    "http://www.ecap-partner.com/news/feed/",
    "https://www.entrepreneur.com/latest.rss",
    "http://www.finsmes.com/feed",
    "https://www.frenchweb.fr/feed",
    "https://www.geekwire.com/startups/feed/",
    "https://iamanentrepreneur.in/feed/",
    "https://tech.economictimes.indiatimes.com/rss/startups",
    "http://knowstartup.com/feed/",
    "https://www.maddyness.com/feed",
    "http://feeds.mashable.com/Mashable",
    "https://medium.com/feed/startups-for-news",
    "https://techcrunch.com/feed/",
    "https://www.eu-startups.com/feed/",
    "https://tech.eu/feed/",
]


class Feeds(Section):
    """The RSS and Atom feeds that headlines come from."""

    urls: list[WebAddress] = Field(DEFAULT_FEEDS, description="Replaces the default list")
    add: list[WebAddress] = Field([], description="Feeds to read as well")
    remove: list[str] = Field([], description="Feeds to leave out: any whose address contains one of these")
    most_pages: int = Field(500, ge=1, description="How far a backfill pages back through one feed")

    @property
    def chosen(self) -> list[str]:
        return [url for url in dict.fromkeys(self.urls + self.add) if not any(part in url for part in self.remove)]
