from pydantic import Field

from scrapers.policy import Policy
from startup_assets.settings import Section


class Collect(Section):
    """How Fundcast behaves on the network."""

    enabled: bool = Field(True, description="False keeps every run off the network")
    skip: list[str] = Field([], description="Sources to leave out, by name")
    contact: str | None = Field(None, pattern=r"^[ -~]+$", description="Your e-mail address, sent in the user agent")
    allow_private_hosts: bool = Field(False, description="Also read private, loopback and link-local addresses")
    delay_seconds: float = Field(1.0, ge=0, description="The pause between two requests to one website")
    timeout_seconds: float = Field(30.0, gt=0, description="The longest that one request may take")
    shards: int = Field(1, ge=1, le=64, description="The steps into which the website crawl is split")
    stand_in: str | None = Field(
        None,
        pattern=r"^https?://[^/\s]+/?$",
        description="A server that answers in place of every host, as in the demo",
    )

    @property
    def policy(self) -> Policy:
        return Policy(self.contact, self.allow_private_hosts, self.delay_seconds, self.timeout_seconds, self.stand_in)
