from pydantic import Field

from startup_assets.settings import Section


class Study(Section):
    """How much work the study does. Smaller numbers make it quicker and rougher."""

    folds: int = Field(default=5, ge=2, le=10, description="Folds of the search for each model's settings")
    trees: int = Field(default=300, ge=1, description="Trees in each forest and booster")
    seeds: int = Field(default=10, ge=2, description="Times that each neural network is trained")
    bootstrap_draws: int = Field(
        default=1000, ge=20, description="Resamples of the test companies behind each interval"
    )
    max_companies: int = Field(
        default=40_000, ge=100, description="A snapshot with more companies is sampled down to this"
    )
    assumed_alpha: float = Field(
        default=0.06,
        ge=0,
        lt=1,
        description="The share of hidden positives that PU models assume until an audit measures it",
    )
