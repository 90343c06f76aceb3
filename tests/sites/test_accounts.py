import pytest

from tests.sites.kit import with_home, with_page


@pytest.mark.parametrize(
    ("url", "accounts"),
    [
        ("https://x.com/harbourapp?lang=en", {"twitter": "harbourapp"}),
        ("https://twitter.com/intent/follow?screen_name=harbourapp", {"twitter": "harbourapp"}),
        ("https://de.linkedin.com/company/harbour-app/mycompany/", {"linkedin": "harbour-app"}),
        ("https://www.linkedin.com/in/zelvora-hq", {"linkedin": "in/zelvora-hq"}),
        ("https://www.facebook.com/profile.php?id=1234", {"facebook": "1234"}),
        ("https://www.youtube.com/channel/UCabc-1/videos", {"youtube": "UCabc-1"}),
        ("https://instagram.com/harbour.app/", {"instagram": "harbour.app"}),
        ("https://github.com/zelvora/sdk", {"github": "zelvora"}),
        ("https://bsky.app/profile/zelvora.com", {"bluesky": "zelvora.com"}),
        ("https://mastodon.example/@zelvora", {"mastodon": "zelvora@mastodon.example"}),
        ("www.linkedin.com/company/harbour", {"linkedin": "harbour"}),
        ("https://medium.com/@zelvora", {}),
        ("https://twitter.com/intent/tweet?url=x", {}),
        ("https://www.facebook.com/sharer/sharer.php?u=x", {}),
        ("https://www.linkedin.com/shareArticle?url=x", {}),
        ("https://www.linkedin.com/in/anna-aldervik", {}),
        ("https://www.youtube.com/watch?v=abc", {}),
        ("https://www.instagram.com/wix", {}),
        ("https://notx.com/zelvora", {}),
    ],
)
def test_a_button_in_the_footer(url, accounts):
    assert with_home(f"<footer><a href='{url}'><i></i></a></footer>").accounts == accounts


def test_accounts_that_are_only_declared():
    declared = '{"@graph": [{"@type": "Organization", "sameAs": ["https://facebook.com/harbour"]}]}'
    profile = with_home(
        f"<script type='application/ld+json'>{declared}</script><meta name='twitter:site' content='@hb'>"
    )
    assert profile.accounts == {"facebook": "harbour", "twitter": "hb"}


def test_staff_and_customers_keep_their_own_accounts():
    card = "<div><h3>{0} Aldervik</h3><p>Engineer</p><a href='https://x.com/{0}'></a></div>"
    assert with_page("/team", card.format("Anna") + card.format("Bram")).accounts == {}
    assert with_home("<p>As <a href='https://x.com/someone'>a happy customer</a> told us.</p>").accounts == {}
