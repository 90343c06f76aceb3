import pytest

from tests.support import commit


@pytest.fixture
def small_store(store):
    """Two companies: enough for a ranking, and quick."""
    commit(
        store,
        companies=[{"company_id": "norvik", "name": "Norvik"}, {"company_id": "quillo", "name": "Quillo"}],
        rounds=[
            {"company_id": "norvik", "announced_on": "2011-05-01", "stage": "seed"},
            {"company_id": "quillo", "announced_on": "2010-03-01", "stage": "series_a"},
        ],
    )
    return store
