import pytest
from scrapy.http import Response

from scrapers.feeds.spider import MOST_TAGS, parse_feed
from scrapers.messages import TaskFailed


def read(title, entities=(), encoding="utf-8"):
    declared = "".join(f'<!ENTITY e{number} "{value}">\n' for number, value in enumerate(entities))
    xml = (
        f'<?xml version="1.0" encoding="{encoding}"?>\n<!DOCTYPE rss [\n{declared}]>\n'
        f'<rss version="2.0"><channel><item><title>{title}</title></item></channel></rss>'
    )
    return parse_feed(Response("https://news.example/feed", body=xml.encode(encoding))).entries


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_long_entity_used_over_and_over_is_refused(encoding):
    with pytest.raises(TaskFailed, match="entity of more than 100 bytes"):
        read("&e0;" * 100_000, ["x" * 100_000], encoding)


def test_short_entities_are_expanded_and_nested_ones_are_not():
    [entry] = read("&e0; &e10;", ["Norvik", *(f"&e{number};" * 10 for number in range(10))])
    assert entry.title == "Norvik &e10;"


def test_endless_nesting_is_refused():
    with pytest.raises(TaskFailed, match="200,000 tags"):
        read("<b>" * MOST_TAGS)
