from pydantic import Field

from startup_assets.settings import Section


class News(Section):
    """What is made of headlines and posts."""

    track_discoveries: bool = Field(False, description="Also forecast the unlisted companies that raise in the news")
