from pydantic import Field

from startup_assets.settings import Section


class StoreSettings(Section):
    keep_days: int = Field(14, ge=1, description="Days for which unused feature tables and caches stay on disk")
