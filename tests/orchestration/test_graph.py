from pathlib import Path

from startup_assets import reference
from startup_assets.definitions import defs

DOCS = Path(__file__).parents[2] / "docs"
GRAPH = defs.resolve_asset_graph()


def test_groups_depend_only_on_earlier_groups():
    feeds = {}
    for node in GRAPH.asset_nodes:
        parents = {GRAPH.get(key).group_name for key in node.parent_keys} - {node.group_name}
        feeds[node.group_name] = feeds.get(node.group_name, set()) | parents
    assert feeds == {
        "collect": set(),
        "events": {"collect"},
        "features": {"collect", "events"},
        "forecast": {"collect", "events", "features"},
        "investors": {"collect", "events", "features", "forecast"},
        "report": {"collect", "events", "forecast", "investors"},
        "study": {"events", "features"},
    }


def test_the_daily_job_leaves_out_only_the_study_and_its_sparse_blocks():
    left_out = GRAPH.get_all_asset_keys() - defs.resolve_job_def("daily").asset_layer.selected_asset_keys
    names = {key.to_user_string() for key in left_out if GRAPH.get(key).group_name != "study"}
    assert names == {"hashtag_counts", "domain_counts"}


def test_every_table_has_a_description_a_schema_and_one_check():
    for node in GRAPH.asset_nodes:
        if node.group_name != "collect":
            assert node.description
            assert node.metadata["dagster/column_schema"].columns
            assert [check.name for check in node.check_keys] == ["rules"]


def test_the_generated_docs_are_current():
    stale = [name for name, page in reference.PAGES.items() if (DOCS / name).read_text("utf-8") != page()]
    assert stale == [], "run `make docs`"
