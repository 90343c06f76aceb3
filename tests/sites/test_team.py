import pytest

from tests.sites.kit import with_home, with_page

STAFF = [("Anna Aldervik", "CEO"), ("Bram van Brontel", "Software Engineer"), ("Dr. Chiara Castorin", "Head of Sales")]
OTHERS = [("Peter Quillan", "Professor"), ("Maria Rudvane", "Partner")]
CARD = "<div class='card'><img src='a.jpg'><h3>{}</h3><p>{}</p></div>"


def cards(people, template=CARD):
    return f"<div>{''.join(template.format(*person) for person in people)}</div>"


@pytest.mark.parametrize(
    "html",
    [
        cards(STAFF),
        cards(STAFF, "<h3>{}</h3><p>{}</p>"),
        cards(STAFF, "<li>{} – {}</li>"),
        cards(STAFF, "<div><small>{1}</small><h4>{0}</h4></div>"),
        cards(STAFF) + cards(STAFF, "<dialog><h2>{}</h2><em>{}</em></dialog>"),
        cards(STAFF + STAFF),
        cards(
            [
                ("<b>Anna</b><i>Aldervik</i>", "CEO"),
                ("<b>Bram</b><i>Brontel</i>", "CTO"),
                ("<b>Eva</b><i>Dov</i>", "CFO"),
            ]
        ),
        cards([("Anna", "Designer"), ("Anna", "Developer"), ("Bram", "Founder")]),
        cards([("Oyelaran Tuviko", "Engineer"), ("Xiuwen Zhalo", "Designer"), ("Thandeka Mbuzo", "Analyst")]),
        cards([("Jorvik Aal", "Daglig leder"), ("Sunniva Bru", "Utvikler"), ("Torvald Eik", "Salgssjef")]),
        "<div><h2>Anna Aldervik</h2><b>Founder</b></div>" + cards(STAFF[1:]),
        cards(STAFF) + "<h2>Advisory team</h2>" + cards(OTHERS),
        cards([*STAFF, ("Peter Quillan", "Technical Advisor"), ("Your Name", "Join us")]),
        cards(STAFF) + "<h2>Values</h2>" + cards([("Candour", "We speak up."), ("Thrift", "We waste little.")]),
        cards(STAFF) + f"<!-- {cards(OTHERS)} -->",
    ],
)
def test_three_people_are_three_in_any_layout(html):
    assert with_page("/team", f"<h1>Team</h1>{html}").team_count == 3


@pytest.mark.parametrize(
    "html",
    [
        "<h2>What our customers say</h2>" + cards(STAFF),
        "<h2>Built for your team</h2>" + cards([(name, "CTO at Elsewhere") for name, _ in STAFF]),
        "<h2>Our team delivers</h2>" + cards(STAFF, "<div><p>“Splendid.”</p><b>{}</b><i>{}</i></div>"),
        "<h2>Team notes</h2>" + cards(STAFF, "<div class='post-author'><b>{}</b><i>{}</i></div>"),
        "<h2>Team plan</h2>" + cards([("Shared Inbox", "For every manager"), ("Audit Trail", "For your counsel")]),
        "<h2>Join our team</h2>" + cards([("Berlin", "Engineer"), ("Lisbon", "Designer")], "<li><b>{}</b>{}</li>"),
    ],
)
def test_customers_authors_products_and_jobs_are_no_team(html):
    assert with_home(html).team_count is None


@pytest.mark.parametrize("card", [CARD, "<h3>{}</h3><h4>{}</h4>"])
def test_the_team_may_be_a_section_of_the_home_page(card):
    praise = "<section><h2>Testimonials</h2>" + cards(OTHERS) + "</section>"
    assert with_home(f"{praise}<section><h2>Notre équipe</h2>{cards(STAFF, card)}</section>").team_count == 3


def test_only_personal_linkedin_links_count():
    link = "CEO <a href='https://www.linkedin.com/{}'></a>"
    people = [("Anna Aldervik", link.format("in/aa") * 2), ("Bram Brontel", link.format("company/zelvora"))]
    profile = with_page("/team", cards(people))
    assert (profile.team_count, profile.team_linkedin_count) == (2, 1)
    assert "Aldervik" not in repr(profile)
