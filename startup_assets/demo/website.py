"""A simulated company's website, with the pages, menus and distractions of a real one."""

from dataclasses import dataclass
from datetime import date
from random import Random

from startup_assets.demo.server import NOT_FOUND, Reply
from startup_assets.demo.services.social import MASTODON_SERVER

GIVEN_NAMES = ("Anna", "Bram", "Chiara", "Dmitry", "Eirik", "Fatima", "Guillaume", "Hanna", "Ines", "Jukka", "Priya")
FAMILY_NAMES = ("Aldervik", "Brontel", "Castorin", "Dovemark", "Eskelund", "Farrowick", "Grindal", "Hollerin")
ROLES = ("Software Engineer", "Product Manager", "Designer", "Head of Sales", "Data Scientist", "Account Executive")
ADDRESSES = {
    "US": "1 Example Street, Springfield, IL 62701<br>+1 202 555 0100",
    "GB": "1 Example Street, London EC1A 1AA<br>+44 20 7946 0000",
    "FR": "1 rue de l'Exemple, 75002 Paris<br>+33 1 99 00 00 00",
    "DE": "Beispielweg 1, 10115 Berlin<br>+49 30 23125 000",
    "NO": "Eksempelveien 1, 0150 Oslo, Norge",
    "FI": "Esimerkkikatu 1, 00100 Helsinki, Suomi",
    "CZ": "Vzorová 1, 110 00 Praha, Czechia",
}
PROFILE_URLS = {
    "linkedin": "https://www.linkedin.com/company/{}",
    "twitter": "https://x.com/{}",
    "facebook": "https://www.facebook.com/{}",
    "instagram": "https://www.instagram.com/{}/",
    "youtube": "https://www.youtube.com/@{}",
    "github": "https://github.com/{}",
    "bluesky": "https://bsky.app/profile/{}.example",
    "mastodon": f"https://{MASTODON_SERVER}/@{{}}",
}
MENU = ("Product", "Pricing", "Customers", "Security", "Docs", "Team", "Careers", "Contact")
PROSE = (
    "We help teams plan, ship and measure their work in one place, so that they spend less time on chores "
    "and more on what their customers asked for. Setting up takes minutes, and your data stays yours."
)
FEATURES = ("Fast Setup", "Fair Pricing", "Live Reports", "Open Standards", "Audit Trail", "Single Sign-On")
POSTS_SHOWN = 20
PARKED = Reply("<title>For sale</title><h1>This domain is for sale</h1><p>Make an offer today.</p>")


@dataclass(frozen=True)
class Website:
    name: str
    country: str
    team: int
    jobs: int
    posts: tuple[date, ...]  # newest first; without any there is no blog
    networks: tuple[str, ...]

    def page(self, path: str) -> Reply:
        match path.strip("/"):
            case "":
                return self._framed(self._pitch())
            case "team":
                return self._framed(f"<h1>Our team</h1><div class='grid'>{self._people()}</div>")
            case "careers":
                return self._framed(f"<h1>Careers</h1><p>{PROSE}</p>{self._jobs()}")
            case "contact":
                return self._framed(f"<h1>Contact</h1><address>{ADDRESSES[self.country]}</address>")
            case "blog" if self.posts:
                return self._framed(f"<h1>Blog</h1>{self._posts()}")
            case "feed.xml" if self.posts:
                items = "".join(f"<item><pubDate>{day:%d %b %Y} 09:00 GMT</pubDate></item>" for day in self.posts[:50])
                return Reply(f"<rss version='2.0'><channel>{items}</channel></rss>", content_type="application/rss+xml")
        return NOT_FOUND

    def _framed(self, main: str) -> Reply:
        menu = "".join(
            f"<li class='menu-item'><a class='menu-link' href='/{label.lower()}'><span>{label}</span></a></li>"
            for label in (*MENU, *["Blog"] * bool(self.posts))
        )
        buttons = "".join(
            f"<a href='{PROFILE_URLS[network].format(self.name.lower())}'><i class='icon icon-{network}'></i></a>"
            for network in self.networks
        )
        feed = "<link rel='alternate' type='application/rss+xml' href='/feed.xml'>" if self.posts else ""
        return Reply(
            f"<!doctype html><html lang='en'><head><meta charset='utf-8'><title>{self.name}</title>{feed}"
            f"<meta name='description' content='{self.name} is a simulated company.'>"
            "<link rel='stylesheet' href='/site.css'><script src='/site.js'></script></head>"
            f"<body><header><nav><ul>{menu}</ul></nav></header><main>{main}</main>"
            f"<footer><ul>{menu}</ul>{buttons}<a href='https://x.com/intent/tweet?text=hello'>Share</a>"
            f"<p>© {self.name}. All rights reserved.</p></footer></body></html>"
        )

    def _pitch(self) -> str:
        cards = "".join(
            f"<div class='card'><img src='/icon.png' alt=''><h3>{title}</h3><p>{PROSE}</p></div>" for title in FEATURES
        )
        praise = "".join(
            f"<figure><blockquote>“It just works.”</blockquote><b>{name} Quillan</b><p>CEO at Elsewhere</p></figure>"
            for name in GIVEN_NAMES[:3]
        )
        return f"<h1>{self.name}</h1><section>{cards}</section><section><h2>What customers say</h2>{praise}</section>"

    def _people(self) -> str:
        names = [f"{given} {family}" for given in GIVEN_NAMES for family in FAMILY_NAMES]
        Random(self.name).shuffle(names)
        return "".join(
            f"<div class='person'><img src='/people/{number}.jpg' alt=''><h3>{name}</h3>"
            f"<p>{ROLES[number % len(ROLES)] if number > 1 else 'Co-founder'}</p>"
            + (f"<a href='https://www.linkedin.com/in/simulated-{number}'>LinkedIn</a>" if number % 3 < 2 else "")
            + "</div>"
            for number, name in enumerate(names[: self.team])
        )

    def _jobs(self) -> str:
        rows = (f"<li><a href='/careers/{n}'>{ROLES[n % len(ROLES)]}</a></li>" for n in range(self.jobs))
        return f"<ul>{''.join(rows)}</ul>" if self.jobs else "<p>There are no open positions.</p>"

    def _posts(self) -> str:
        return "".join(
            f"<article><h2><a href='/blog/{day}'>What we shipped</a></h2><time datetime='{day}'>{day:%d %B %Y}</time>"
            f"<p>{PROSE}</p></article>"
            for day in self.posts[:POSTS_SHOWN]
        )
