"""Invented sites, marked up as the common site builders and templates do it."""

from dataclasses import asdict

import pytest

from tests.sites.kit import PITCH, read

STAFF = [
    ("Oyelaran Tuviko", "Co-founder, CEO"),
    ("Anna Aldervik", "Co-founder, CTO"),
    ("Xiuwen Zhalo", "Product"),
    ("Bram Brontel", "Founding Engineer"),
    ("Thandeka Mbuzo", "People & Culture"),
]
RARE = [("Oyelaran Tuviko", ""), ("Xiuwen Zhalo", ""), ("Thandeka Mbuzo", ""), ("Venkatesh Iyoor", "")]
ADVISORS = [
    ("Peter Quillan", "Professor, Northfen"),
    ("Maria Rudvane", "Former CFO, Bolt & Nut"),
    ("Tom Ek", "Partner"),
]
CLIENTS = [("Sarah Wendle", "CEO"), ("James Orrin", "Harbour Manager"), ("Lisa Fenn", "Director")]
QUOTE = "Zelvora changed how we plan the week, and I would not go back to the whiteboard for anything."
PHOTO = "<div><img src='p.jpg'><h3>{0}</h3><p>{1}</p></div>"


def each(people, card=PHOTO):
    return f"<div>{''.join(card.format(*person) for person in people)}</div>"


def links(*urls):
    return "".join(f"<a href='https://{url}'><svg></svg></a>" for url in urls)


def site(home="", foot="", head="", lang="en", **pages):
    """Every page has the same menu and footer. `a_b` is served at `/a-b`."""
    paths = {f"/{name.replace('_', '-')}": body for name, body in pages.items()}
    menu = "".join(f"<a href='{path}'>{path[1:].title()}</a>" for path in paths)
    frame = f"<html lang='{lang}'><head>{head}</head><body><div>{menu}</div><div>{{}}</div><div>{foot}</div>"
    return {path: frame.replace("{}", body) for path, body in {"/": PITCH + home, **paths}.items()}


WEBFLOW_CARD = (
    "<div role='listitem' class='w-dyn-item'><div class='team8_image-wrapper'><img src='p.jpg'></div>"
    "<div class='text-size-large'>{0}</div><div class='text-size-medium'>{1}</div></div>"
)
FRAMER_CARD = (
    "<div class='framer-{2}-container'><div><img src='p.jpg'></div><div class='framer-t{2}'>"
    "<p class='framer-text'>{0}</p></div><div><p class='framer-text'>{1}</p></div></div>"
)
ELEMENTOR_CARD = (
    "<div class='elementor-column'><div class='elementor-widget'><img src='p.jpg'></div><div class='elementor-widget'>"
    "<h2 class='elementor-heading-title'>{0}</h2></div><div class='elementor-widget'><p>{1}</p></div></div>"
)
TAILWIND_CARD = "<li><img class='rounded-full' src='p.jpg'><h3 class='mt-6'>{0}</h3><p class='text-sm'>{1}</p></li>"
PRAISE = f"<figure><p>{QUOTE}</p><img src='p.jpg'><div class='font-bold'>{{0}}</div><div>{{1}}</div></figure>"

SITES = {
    "Webflow, with titles that are no heading elements": (
        site(
            about="<div class='heading-style-h2'>Our team</div>"
            + each(STAFF, WEBFLOW_CARD)
            + "<div class='heading-style-h2'>Our investors</div>"
            + each(ADVISORS, WEBFLOW_CARD),
            foot="© Zelvora, Inc. 548 Example St, PMB 1234, San Francisco, California" + links("x.com/zlvr_hq"),
        ),
        {"team_count": 5, "country": "US", "accounts": {"twitter": "zlvr_hq"}},
    ),
    "Framer, with a copy for each screen size": (
        site(
            "<p class='framer-text'>Meet the founders</p>"
            + 3 * each([(*person, n) for n, person in enumerate(STAFF[:2])], FRAMER_CARD),
            foot="<a href='https://www.linkedin.com/company/81234567/admin/'><p>LinkedIn</p></a>"
            "<a href='https://x.com/framer'>X</a><a href='https://zelvora.substack.com'>Newsletter</a>",
        ),
        {"team_count": 2, "accounts": {"linkedin": "81234567"}, "has_blog": True},
    ),
    "WordPress with Elementor, in German": (
        site(
            lang="de-DE",
            ueber_uns="<h2>Die Köpfe dahinter</h2>"
            + each(STAFF, ELEMENTOR_CARD)
            + "<h2>Unser Beirat</h2>"
            + each(ADVISORS),
            impressum="<p>Zelvora GmbH<br>Beispielgasse 1<br>A-4020 Linz</p><p>Landesgericht Linz, FN 123456a</p>",
        ),
        {"team_count": 5, "country": "AT", "has_blog": False},
    ),
    "WordPress, whose wrapper is called a blog": (
        site(about=f"<div class='site blog-layout'><h2>Our team</h2>{each(STAFF)}</div>"),
        {"team_count": 5},
    ),
    "a team in a testimonial slider's markup": (
        site(team=f"<h1>Team</h1><div class='testimonial-slider'>{each(STAFF + STAFF[:2])}</div>"),
        {"team_count": 5},
    ),
    "Tailwind, with praise under a heading that speaks of teams": (
        site("<h2>Why every team picks Zelvora</h2>" + each(CLIENTS, PRAISE)),
        {"team_count": None},
    ),
    "praise under a heading that speaks of founders": (
        site("<h2>Loved by founders</h2>" + each(CLIENTS, PRAISE)),
        {"team_count": None},
    ),
    "praise on the about page": (
        site(about="<h1>About</h1><p>We began in a shed.</p><h2>Kind words</h2>" + each(CLIENTS, PRAISE)),
        {"team_count": None},
    ),
    "praise on the about page, from named employers": (
        site(about="<h2>Results</h2>" + each(CLIENTS, PRAISE.replace("{1}", "{1}</div><div>Northfen Ltd"))),
        {"team_count": None},
    ),
    "a mock-up of the product": (
        site("<h2>Manage your team in one place</h2>" + each(CLIENTS, TAILWIND_CARD)),
        {"team_count": None},
    ),
    "Next.js, with rare names and no titles": (
        site(about="<h2>Meet the team</h2>" + each(RARE, TAILWIND_CARD)),
        {"team_count": 4},
    ),
    "rare names on a team page": (site(team=each(RARE, TAILWIND_CARD)), {"team_count": 4}),
    "rare names with departments": (
        site(team=each([(name, "Engineering") for name, _ in RARE], "<li><b>{0}</b><i>{1}</i></li>")),
        {"team_count": 4},
    ),
    "values with icons are no team": (
        site(about="<h2>Who we are</h2>" + each([("Radical Candour", ""), ("Bold Bets", ""), ("Deep Care", "")])),
        {"team_count": None},
    ),
    "names split by a script's comments and spans": (
        site(team=each(STAFF, "<div><h3>{0}<!-- -->,<!-- --> PhD</h3><p>{1}</p></div>")),
        {"team_count": 5},
    ),
    "names with emoji and pronouns": (
        site(team=each(STAFF, "<div><h3>{0} 🇳🇴</h3><small>(they/them)</small><p>{1}</p></div>")),
        {"team_count": 5},
    ),
    "Hugo, with biographies in prose": (
        site(
            about="<h2>Founders</h2>"
            + each(STAFF[:2], "<p><b>{0}</b> is our {1} and once ran a ferry line in the far north.</p>")
        ),
        {"team_count": 2},
    ),
    "founders with long biographies and no titles": (
        site(
            about="<h2>The founders</h2>" + each(RARE[:2], f"<div><img src='p.jpg'><h3>{{0}}</h3><p>{QUOTE}</p></div>")
        ),
        {"team_count": 2},
    ),
    "founders who name their former employers": (
        site(about="<h2>Our team</h2>" + each([(name, "CTO, ex-Northfen") for name, _ in STAFF[:3]])),
        {"team_count": 3},
    ),
    "founders with degrees": (
        site("<h2>Our team</h2>" + each([(name, "Co-founder · PhD at Northfen") for name, _ in STAFF[:3]])),
        {"team_count": 3},
    ),
    "Squarespace, with a section for each person": (
        site(about="<h1>Our people</h1>" + "".join(f"<section>{PHOTO.format(*one)}</section>" for one in STAFF)),
        {"team_count": 5},
    ),
    "a team on the home page, by department": (
        site(f"<h2>Our team</h2><h3>Founders</h3>{each(STAFF[:2])}<h3>Engineering</h3>{each(STAFF[2:])}"),
        {"team_count": 5},
    ),
    "a team under a slogan": (
        site(f"<h2>Built by sailors</h2>{each(STAFF)}"),
        {"team_count": 5},
    ),
    "a team on the contact page": (
        site(contact=f"<h2>Ansprechpartner</h2>{each(STAFF)}", about="<p>We began in a shed.</p>"),
        {"team_count": 5},
    ),
    "a path with the company's name": (
        site(the_zelvora_team=each(STAFF), about="<p>We began in a shed.</p>"),
        {"team_count": 5},
    ),
    "a board beside the team": (
        site(team=f"<h2>Team</h2>{each(STAFF)}<h2>Our board</h2>{each(ADVISORS)}"),
        {"team_count": 5},
    ),
    "investors who are founders": (
        site(about="<h2>Backed by the best founders</h2>" + each([(name, "Founder") for name, _ in ADVISORS])),
        {"team_count": None},
    ),
    "French, with the host first and a national phone number": (
        site(
            mentions_legales="<p>Hébergeur : Rackhouse Inc., 1 Example Road, Walnut, CA 91789, USA</p><h2>Éditeur</h2>"
            "<p>Zelvora, SAS au capital de 1 000 €, 123 456 782 R.C.S. Nantes</p>",
        ),
        {"country": "FR", "registry_numbers": ["FR:123456782"]},
    ),
    "Nordic, with staff on the contact page and news": (
        site(
            lang="sv",
            kontakt=each(STAFF, "<div><img src='p.jpg'><h4>{0}</h4><p>{1}</p><a href='mailto:a@b.c'>Mejla</a></div>"),
            nyheter="<a href='/nyheter/ny-hamn'>Ny hamn</a><p>3 maj 2026</p>",
            foot="Zelvora AB, Exempelgatan 1, 411 01 Göteborg",
        ),
        {"team_count": 5, "country": "SE", "has_blog": True, "blog_posts_last_year": 1},
    ),
    "a phone number with 00": (site(contact="<p>Tel. 0031 20 123 4567</p>"), {"country": "NL"}),
    "a form's example phone number": (
        site(contact="<p>+1 (555) 123-4567</p><p>Zelvora, Pune, Maharashtra</p>"),
        {"country": "IN"},
    ),
    "a small town and its state": (site(contact="<p>Kanjirappally, Kerala 686507</p>"), {"country": "IN"}),
    "a Canadian province": (site(foot="Waterloo, Ontario"), {"country": "CA"}),
    "a flag": (site(foot="Made with ❤️ in 🇨🇭"), {"country": "CH"}),
    "a Delaware corporation": (
        site(terms="<p>These are governed by the laws of the State of Delaware.</p>"),
        {"country": "US"},
    ),
    "terms beside a privacy page": (
        site(privacy="<p>We keep little.</p>", terms="<p>Zelvora OÜ, registered in Estonia.</p>"),
        {"country": "EE"},
    ),
    "an e-mail address in a national domain": (site(contact="<p>hello@zelvora.dk</p>"), {"country": "DK"}),
    "a blog on a subdomain": (site(foot="<a href='https://blog.zelvora.com'>Read</a>"), {"has_blog": True}),
    "a blog on a sister domain": (site(foot="<a href='https://blog.zelvora.io/'>Insights</a>"), {"has_blog": True}),
    "a blog with a longer name": (site(foot="<a href='/news-and-blog'>News & Blog</a>"), {"has_blog": True}),
    "a Medium icon": (site(foot=links("medium.com/@zlvr")), {"has_blog": True}),
    "an article on Medium about the company": (
        site("<p>As seen in <a href='https://medium.com/@someone/ten-tools-1a2b'>ten tools for harbours</a>.</p>"),
        {"has_blog": False},
    ),
    "a blog link that leads nowhere": (site(foot="<a href='/#'>Blog</a><a href='/'>Blog</a>"), {"has_blog": False}),
    "a news page of press clippings": (
        site(news="".join(f"<a href='https://paper.example/{n}'>Zelvora raises</a><i>2026-01-0{n}</i>" for n in "12")),
        {"has_blog": False},
    ),
    "a blog beside a product that is coming soon": (
        site(blog="<a href='/how-tides-work'>How tides work</a> May 3, 2026", foot="Mobile app: coming soon"),
        {"has_blog": True},
    ),
    "a theme's own accounts and bare networks": (
        site(foot=f"<footer>{links('facebook.com/#', 'x.com/username', 'x.com/vercel')}</footer>"),
        {"accounts": {}},
    ),
    "a button whose link names the handle": (
        site(contact="<p>Twitter: <a href='https://twitter.com/zlvr_hq'>@zlvr_hq</a></p>"),
        {"accounts": {"twitter": "zlvr_hq"}},
    ),
    "an unmarked footer below the founders' own links": (
        site(
            "<h2>Team</h2>"
            + each(STAFF[:2], "<div><h3>{0}</h3><p>{1}</p><a href='https://x.com/{0[0]}_me'></a></div>"),
            foot=links("x.com/zlvr_hq"),
        ),
        {"accounts": {"twitter": "zlvr_hq"}},
    ),
    "a customer's account in a quote's footer": (
        site(f"<blockquote>{QUOTE}<footer>{links('x.com/swendle')}</footer></blockquote>"),
        {"accounts": {}},
    ),
    "a handle with an accent": (
        site(foot="<a href='https://www.youtube.com/@Zelvora-Häfen'>YouTube</a>"),
        {"accounts": {"youtube": "Zelvora-Häfen"}},
    ),
    "a product page called Teams": (
        site(teams="<h1>Plan together</h1>" + each([(n, f"{r} at Northfen") for n, r in CLIENTS], PRAISE)),
        {"team_count": None},
    ),
    "Bootstrap, with a slogan under the heading": (
        site(f"<section id='team'><h2>Team</h2><p>Our hard working team</p>{each(STAFF)}</section>"),
        {"team_count": 5},
    ),
    "a team heading over prose, and then praise": (
        site(about=f"<h2>Our team</h2><p>{QUOTE}</p>" + each([(n, f"{r}, Northfen") for n, r in CLIENTS], PRAISE)),
        {"team_count": None},
    ),
    "flip cards, whose biographies come first": (
        site(
            about="<h2>Leadership</h2>"
            + each(
                STAFF, "<div><p>Ten years at sea, and then five in software for ports.</p><b>{0}</b><i>{1}</i></div>"
            )
        ),
        {"team_count": 5},
    ),
    "biographies that say our": (
        site(
            about="<h2>Who we are</h2>"
            + each(
                CLIENTS,
                "<div><h3>{0}</h3><i>{1}</i><p>Leads our work with the harbours, after ten years at sea.</p></div>",
            )
        ),
        {"team_count": 3},
    ),
    "capitals": (site(team=each([(n.upper(), r.upper()) for n, r in STAFF])), {"team_count": 5}),
    "a table": (
        site(team="<table>" + "".join(f"<tr><td>{n}</td><td>{r}</td></tr>" for n, r in STAFF) + "</table>"),
        {"team_count": 5},
    ),
    "Markdown, with a heading for each person": (
        site(about="<h1>About</h1>" + each(STAFF[:3], "<h2>{0} — {1}</h2><p>Ten years at sea.</p>")),
        {"team_count": 3},
    ),
    "a line break between name and title": (
        site(about=each(STAFF, "<p><img src='p.jpg'>{0}<br>{1}</p>")),
        {"team_count": 5},
    ),
    "captions": (
        site(about=each(STAFF, "<figure><img src='p.jpg'><figcaption>{0}, {1}</figcaption></figure>")),
        {"team_count": 5},
    ),
    "a title in brackets": (site(about=each(CLIENTS, "<li>{0} ({1})</li>")), {"team_count": 3}),
    "cards with a footer of their own": (
        site(team=each(STAFF, "<article><img src='p.jpg'><footer><h3>{0}</h3><p>{1}</p></footer></article>")),
        {"team_count": 5},
    ),
    "cards with skills": (
        site(
            team=each(
                STAFF,
                "<div><img src='p.jpg'><h3>{0}</h3><p>{1}</p>"
                "<ul><li>Python</li><li>Machine Learning</li><li>Ruby</li></ul></div>",
            )
        ),
        {"team_count": 5},
    ),
    "cards with former employers": (
        site(
            team=each(
                STAFF,
                "<div><img src='p.jpg'><h3>{0}</h3><p>{1}</p>"
                "<span>Morgan Stanley</span><span>Johns Hopkins</span></div>",
            )
        ),
        {"team_count": 5},
    ),
    "rare names with LinkedIn links": (
        site(about=each(RARE, "<div><h3>{0}</h3><a href='https://linkedin.com/in/{0[0]}'>LinkedIn</a></div>")),
        {"team_count": 4, "team_linkedin_count": 4, "accounts": {}},
    ),
    "a sole founder": (
        site(about="<h2>Meet the founder</h2><img src='p.jpg'><h3>Oyelaran Tuviko</h3><p>Founder & CEO</p>"),
        {"team_count": 1},
    ),
    "a chief executive's quote": (
        site(about=f"<h1>About us</h1><div><p>“{QUOTE}”</p><b>Anna Aldervik</b><i>CEO</i></div>"),
        {"team_count": None},
    ),
    "reasons to choose the team": (
        site(
            "<h2>Our expert team</h2>" + each([("Proven Expertise", "We know ports."), ("Agile Delivery", "We ship.")])
        ),
        {"team_count": None},
    ),
    "partners' logos after the team's heading": (
        site(
            about="<h2>Our team</h2><p>We are ten.</p><h2>Partners</h2>"
            + each([("Northfen Marine", ""), ("Bolt Harbour", "")])
        ),
        {"team_count": None},
    ),
    "latest posts with their authors": (
        site(
            "<h2>From the team</h2>"
            + each(
                STAFF[1:4],
                "<a href='/blog/{0[0]}'><h3>On tides</h3><img src='p.jpg'><b>{0}</b><time>May 3, 2026</time></a>",
            )
        ),
        {"team_count": None},
    ),
    "names in Cyrillic": (site(team=each([("Иван Зелворов", "CEO"), ("Анна Брон", "CTO")])), {"team_count": 2}),
    "an address in Singapore": (site(foot="1 Example Road, #05-01, Singapore 068914"), {"country": "SG"}),
    "an address in Dublin": (site(contact="<p>1 Example Quay, Dublin 2, D02 X285, Ireland</p>"), {"country": "IE"}),
    "an address in Cambridge, Massachusetts": (site(foot="Cambridge, MA"), {"country": "US"}),
    "an address in Tel Aviv": (site(contact="<p>Example St 12, Tel Aviv</p>"), {"country": "IL"}),
    "a head office among offices": (
        site(contact="<h3>Headquarters</h3><p>Oslo, Norway</p><h3>Sales</h3><p>Madrid, Spain</p>"),
        {"country": "NO"},
    ),
    "a Swiss imprint": (
        site(lang="de", impressum="<p>Zelvora AG<br>Musterweg 1<br>CH-6300 Zug</p>"),
        {"country": "CH"},
    ),
    "a Belgian company": (site(lang="nl", foot="Zelvora BV, Voorbeeldstraat 1, 9000 Gent"), {"country": "BE"}),
    "a footer that is not the page's end": (
        site(foot="<footer>Zelvora, Lisbon, Portugal</footer>" + "<p>Cookie choice</p>" * 40),
        {"country": "PT"},
    ),
    "a link in an icon drawn as SVG": (
        site(
            foot="<footer><a href='https://instagram.com/zlvr?igsh=abc'><svg><title>Instagram</title></svg></a></footer>"
        ),
        {"accounts": {"instagram": "zlvr"}},
    ),
    "the designer's account in the footer": (
        site(foot="<footer>Made by <a href='https://x.com/aaldervik'>@aaldervik</a></footer>"),
        {"accounts": {}},
    ),
}


@pytest.mark.parametrize("name", SITES)
def test_a_site_is_read_as_a_person_would(name):
    pages, expected = SITES[name]
    profile = asdict(read(pages))
    assert {key: profile[key] for key in expected} == expected
