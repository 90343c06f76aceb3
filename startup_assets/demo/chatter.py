"""What is posted by and about the simulated companies. The hotter a company, the more there is."""

from datetime import date, timedelta
from math import exp
from random import Random

from scrapers.social.records import Post
from startup_assets.demo.world import DAYS_A_MONTH, World

HASHTAGS = ("hiring", "launch", "product", "engineering", "startup", "customers", "conference", "opensource")
LANGUAGES = {"FR": "fr", "DE": "de", "NO": "no", "FI": "fi", "CZ": "cs"}


class Chatter:
    def __init__(self, world: World) -> None:
        self.last_day = world.last_day
        self.companies = {row["company_id"]: row for row in world.companies.iter_rows(named=True)}
        self.heat = world.momentum.rows_by_key("company_id")

    def company_of(self, handle: str) -> str | None:
        """Every simulated handle and domain begins with the company's id."""
        company = handle.lower().strip('"@').partition("@")[0].partition(".")[0]
        return company if company in self.companies else None

    def created_on(self, company: str) -> date:
        return self.companies[company]["founded_on"]

    def buzz(self, company: str) -> float:
        """About 1 for an ordinary company today, and 0 for one that is gone."""
        month, heat = max(self.heat.get(company) or [(date.min, 0)])
        return exp(0.8 * heat) if (self.last_day - month).days <= DAYS_A_MONTH else 0

    def posts(self, company: str, channel: str, a_month: float, since: date = date.min) -> list[Post]:
        """Newest first, and the same whenever they are asked for."""
        random = Random(f"{company} {channel}")
        language = LANGUAGES.get(self.companies[company]["country"], "en")
        posts: list[Post] = []
        for month, heat in self.heat.get(company, []):
            for day in sorted(random.sample(range(DAYS_A_MONTH), _count(random, a_month * exp(0.7 * heat)))):
                tag = "hiring" if heat > 1 and random.random() < 0.5 else random.choice(HASHTAGS)
                likes = round(random.expovariate(1) * 8 * exp(0.6 * heat))
                post = Post(
                    post_id=str(len(posts) + 1),
                    posted_on=month + timedelta(days=day),
                    author=f"reader{random.randrange(200)}",
                    text=f"News from {self.companies[company]['name']} #{tag}",
                    language=random.choice([language, "en"]),
                    hashtags=[tag],
                    mentions=[f"partner{random.randrange(30)}"] if random.random() < 0.3 else [],
                    likes=likes,
                    reposts=likes // 4,
                )
                posts.append(post)
        return [post for post in reversed(posts) if post.posted_on >= since]


def _count(random: Random, mean: float) -> int:
    return sum(random.random() < mean / DAYS_A_MONTH for _ in range(DAYS_A_MONTH))
