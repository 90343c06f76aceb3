from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.messages import TaskFailed
from scrapers.sites.page import MAX_ATTRIBUTES, MAX_DEPTH, MAX_ELEMENTS, Page
from tests.sites.kit import PITCH, read, with_home, with_page

TEAM = "".join(f"<div><h3>{name} Aldervik</h3><p>Founder</p></div>" for name in ("Anna", "Bram"))


@pytest.mark.parametrize(
    "path", ["/notre-equipe", "/de/ueber-uns.html", "/quienes-somos/", "/chi-siamo", "/over-ons", "/om-oss", "/meistä"]
)
def test_the_team_is_found_by_its_path_in_many_languages(path):
    assert with_page(path, TEAM).team_count == 2


def test_the_team_is_found_by_the_words_of_its_link():
    assert with_page("/page-7", TEAM, label="Über uns").team_count == 2


def test_a_sitemap_is_followed_on_the_sites_own_host():
    pages = {
        "/": PITCH,
        "/sitemap.xml": "<sitemapindex><loc>http://build.example/pages.xml</loc></sitemapindex>",
        "/pages.xml": "<urlset><loc>http://build.example/tags/team</loc><loc>http://build.example/team</loc></urlset>",
        "/team": TEAM,
    }
    asked = []
    assert read(pages, asked=asked).team_count == 2
    assert asked == [f"https://zelvora.com{path}" for path in pages]


@pytest.mark.parametrize(
    "front", ["<meta http-equiv='refresh' content='0; url=/en/'>", "<link rel='alternate' hreflang='en' href='/en/'>"]
)
def test_a_front_page_that_only_picks_a_language(front):
    assert read({"/": front, "/en/": f"{PITCH}<a href='team'>Us</a>", "/en/team": TEAM}).team_count == 2


def test_pages_that_forward_to_each_other_end():
    forward = "<meta http-equiv='refresh' content='0; url={}'>"
    assert read({"/": forward.format("/a"), "/a": forward.format("/")}).status == "needs_javascript"


def test_the_page_budget_holds():
    paths = ["/team", "/about", "/contact", "/imprint", "/blog", "/jobs"]
    asked = []
    read(dict.fromkeys(["/", *paths], PITCH + "".join(f"<a href='{p}'>x</a>" for p in paths)), asked=asked, budget=3)
    assert len(asked) == 3


@pytest.mark.parametrize(
    ("html", "status"),
    [
        (
            "<div id='root'></div><noscript>Enable JavaScript</noscript><script src='app.js'></script>",
            "needs_javascript",
        ),
        ("<h1>zelvora.com</h1><p>This domain may be for sale.</p>", "parked"),
    ],
)
def test_a_site_that_shows_nothing_gives_nulls(html, status):
    profile = asdict(read({"/": html}))
    assert {name for name, value in profile.items() if value not in (None, {})} == {"read_on", "status", "pages"}
    assert profile["status"] == status


def test_text_after_the_closing_tags_is_read():
    assert with_home("</body></html><footer>+47 22 00 00 00</footer>").country == "NO"


@pytest.mark.parametrize(
    ("html", "limit"),
    [
        ("<div>" * (MAX_DEPTH + 1), f"{MAX_DEPTH} elements deep"),
        ("<p>x" * (MAX_ELEMENTS + 1), f"{MAX_ELEMENTS:,} elements"),
        ("<a " + " ".join(f"a{n}=1" for n in range(30_000)) + ">", f"{MAX_ATTRIBUTES} attributes"),
    ],
    ids=["depth", "elements", "attributes"],
)
def test_a_page_beyond_a_limit_is_refused_by_name(html, limit):
    with pytest.raises(TaskFailed, match=limit):
        Page("https://zelvora.com/", html)


PIECES = [
    *("<div class='team'>", "</div>", "<h2>", "</h2>", "<p>", "<footer>", "<table>", "<svg>", "<!--", "-->", "</html>"),
    *("Anna Aldervik", "CEO", "Our team", "Dr.", "()", "+47 22 00 00 00", "+999 1234567", "31.02.2026", "12345 ", "\0"),
    *("<a href='/team'>", "<a href='/blog'>", "<a href='/jobs'>", "<a href='http://['>", "<a href='//'>", "<a href>"),
    *(
        "<a href='https://x.com/zelvora'>",
        "<a href='https://a.social/@b'>",
        "</a>",
        "<base href='mailto:x'>",
        "<title>",
    ),
    *("<meta http-equiv=refresh content='0;url=/team'>", "<link rel=alternate type=rss href=/blog>", "<time datetime>"),
    *("<item><pubDate>1 Foo 99999 25:00</pubDate>", "<loc>http://[</loc>", "<loc>/team</loc>", "<sitemapindex>"),
    "<script type='application/ld+json'>" + "[" * 2_000 + "</script>",
    '<script type="application/ld+json">[{"@type": ["Organization"], "sameAs": 1, "addressCountry": {}}, 2]</script>',
]


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), min_size=10, max_size=60).map("".join))
def test_any_markup_gives_a_consistent_profile(html):
    pages = dict.fromkeys(["/", "/team", "/blog", "/jobs", "/sitemap.xml"], html)
    profile = read(pages)
    assert profile == read(pages)
    assert (profile.team_linkedin_count or 0) <= (profile.team_count or 0) <= html.count("<") + 1
    assert profile.has_blog or not profile.blog_posts_last_year
    assert (profile.status == "ok") == (profile.has_blog is not None)
