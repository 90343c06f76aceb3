"""The model for users without a history, fitted on Crunchbase's October 2013 export (CC-BY; see README.md)."""

from datetime import date
from functools import cache
from pathlib import Path

from startup_assets.forecast.hazard import HazardModel

FOLDER = Path(__file__).parent
TRAINED_UNTIL = date(2013, 9, 30)


@cache
def load() -> HazardModel:
    return HazardModel.load(FOLDER)
