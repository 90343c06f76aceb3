from pydantic import Field

from startup_assets.settings import Section


class Websites(Section):
    """How companies' own sites are read."""

    every_days: int = Field(7, ge=1, description="The days after which a site is read again")
    page_budget: int = Field(16, ge=1, le=100, description="The most requests to one site in one reading")
    history_months: int = Field(6, ge=1, description="A backfill takes one archived reading in this many months")
