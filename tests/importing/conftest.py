import pytest

from tests.support import cli


@pytest.fixture
def load(store, tmp_path):
    """Write a file and import it."""

    def load(kind, content, *options, name=None, fails=False):
        path = tmp_path / (name or f"{kind}.csv")
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        outcome = cli("import", kind, path, *options)
        assert outcome.exit_code == int(fails), outcome.output
        assert "FUNDCAST_DEBUG" not in outcome.output
        return outcome.output

    return load


@pytest.fixture
def rows(store):
    """The result of a query, sorted, with dates as text."""

    def rows(sql):
        found = store.query(f"SELECT * FROM ({sql}) ORDER BY ALL")
        return [tuple(str(value) if hasattr(value, "year") else value for value in row) for row in found.rows()]

    return rows
