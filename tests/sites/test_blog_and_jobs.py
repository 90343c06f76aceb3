import pytest

from tests.sites.kit import PITCH, read, with_home, with_page


@pytest.mark.parametrize(
    "written", ["2026-03-01", "1. März 2026", "1er mars 2026", "Mar 1st, 2026", "01.03.2026", "1 de marzo de 2026"]
)
def test_posts_of_the_last_year_are_counted(written):
    posts = "".join(
        f"<li><a href='/blog/{n}'>Notes</a><i>{day}</i></li>" for n, day in enumerate([written, "2024-01-01"])
    )
    profile = with_page("/blog", posts)
    assert (profile.has_blog, profile.blog_posts_last_year) == (True, 1)


def test_a_feed_dates_posts_by_publication_and_not_by_their_last_edit():
    feed = (
        "<feed><updated>2026-06-01</updated><entry><published>2026-05-01T09:00:00Z</published></entry>"
        "<entry><updated>2026-05-01T09:00:00Z</updated><published>2020-05-01T09:00:00Z</published></entry>"
        "<entry><pubDate>Fri, 01 May 2026 09:00:00 CEST</pubDate></entry>"
        "<entry><pubDate>not a date</pubDate></entry></feed>"
    )
    index = "<link rel='alternate' type='application/atom+xml' href='/atom'><a href='/blog/one'>One</a>"
    assert read({"/": f"{PITCH}<a href='/blog'>Blog</a>", "/blog": index, "/atom": feed}).blog_posts_last_year == 2


def test_a_blog_on_another_host_has_an_unknown_number_of_posts():
    profile = with_home("<a href='https://medium.com/harbour-notes'>Blog</a>")
    assert (profile.has_blog, profile.blog_posts_last_year) == (True, None)


def test_posts_on_the_home_page_are_a_blog_without_an_index():
    assert with_home("<a href='/2026/01/tides'>Tides</a><a href='/2026/02/berths'>Berths</a>").has_blog


def test_what_is_no_blog():
    assert not with_page("/blog", "<h1>Blog</h1><p>Coming soon</p>").has_blog
    assert not with_page("/news", "<h1>News</h1><p>Write to our press office.</p>").has_blog
    assert not with_home("<a href='https://elsewhere.example/blog'>They wrote about us</a>").has_blog


@pytest.mark.parametrize(
    ("html", "jobs"),
    [
        (
            "<a href='/careers/designer'>Apply</a><a href='/careers/data-engineer'>Apply</a>"
            "<a href='/careers/perks'>x</a>",
            2,
        ),
        ("<a href='https://jobs.lever.co/zelvora/1a'>Apply</a><a href='https://jobs.lever.co/zelvora'>All</a>", 1),
        ("<h3>Bürokraft (m/w/d)</h3><h3>Senior Entwickler</h3><h3>Initiativbewerbung (m/w/d)</h3>", 2),
        ('<p>Jobs</p><script type="application/ld+json">{"@type": "JobPosting", "title": "Cook"}</script>', 1),
        ("<p>We have no open positions right now.</p>", 0),
        ("<h1>Careers</h1><iframe src='https://boards.greenhouse.io/embed'></iframe>", None),
    ],
)
def test_open_jobs(html, jobs):
    assert with_page("/careers", html).open_jobs == jobs


def test_no_careers_page_means_no_jobs_and_an_unread_one_means_unknown():
    assert with_home("").open_jobs == 0
    assert with_home("<a href='https://elsewhere.example/zelvora'>Careers</a>").open_jobs is None
