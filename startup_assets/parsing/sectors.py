"""Sectors as a few dozen categories, so that "FinTech", "Fin-Tech" and "Financial Services" are one."""

import re
from functools import cache

from startup_assets.parsing.text import is_placeholder, words

LONGEST_NAME = 2  # in words; anything longer describes one company

# The names are those of the Crunchbase export where it has one. Patterns match at the start of a word.
_SPECIFIC = {
    "finance": r"fin ?tech|financ|payment|bank|lend|loan|insur|wealth|invest|credit|crypto|blockchain|wallet",
    "biotech": r"bio ?tech|life science|pharma|therapeut|drug|genom",
    "medical": r"medical|med ?tech|diagnost",
    "health": r"health|wellness|fitness|doctor|clinic|hospitals?\b",
    "education": r"educat|ed ?tech|edu ?tech|e ?learning|learning|tutor|school",
    "real_estate": r"real ?estate|prop ?tech|property|construction|housing",
    "cleantech": r"clean ?tech|climate|energy|solar|renewable|sustainab|waste",
    "agriculture": r"agri|ag ?tech|farm",
    "food": r"food|beverage|grocer|restaurant|meal",
    "transportation": r"transport|logistic|mobility|supply chain|shipping|freight|taxi|cabs?\b",
    "automotive": r"auto\b|automo|cars?\b|vehicle",
    "travel": r"travel|touris",
    "hospitality": r"hospitality|hotel",
    "fashion": r"fashion|apparel|beauty|jewel",
    "security": r"security|cyber",
    "advertising": r"advertis|ad ?tech|marketing|mar ?tech",
    "games_video": r"games?\b|gaming|entertainment|e ?sports",
    "news": r"news|media|publish|content",
    "social": r"social( media)?|community|dating",
    "hr": r"hr\b|human resources|recruit|hiring|jobs?\b",
    "legal": r"legal|law\b",
    "government": r"government|gov ?tech|defen[cs]e",
    "ai": r"ai\b|artificial intelligence|machine learning",
    "analytics": r"analytics|big data|data\b",
    "semiconductor": r"semiconductor|chips?\b",
    "hardware": r"hardware|robot|iot\b|internet of things|electronics|drone",
    "manufacturing": r"manufactur|industrial|aerospace",
    "sports": r"sport",
    "music": r"music",
}
# Tried second: an "online marketplace for loans" is finance.
_GENERAL = {
    "ecommerce": r"e ?commerce|commerce|retail|e ?tail|marketplace|shopping|d2c",
    "enterprise": r"enterprise|b2b|business (products|services)",
    "consumer": r"consumer|b2c|fmcg",
    "software": r"software|saas|it\b|information technology|^tech(nology)?\b|dev ?tools|developer|cloud",
    "mobile": r"mobile|apps?\b|telecom",
    "web": r"web\b|internet|online",
    "other": r"others?$|misc",
}
_TIERS = [
    re.compile("|".join(rf"\b(?P<{sector}>{pattern})" for sector, pattern in tier.items()))
    for tier in (_SPECIFIC, _GENERAL)
]


@cache
def parse_sector(text: str | None) -> str | None:
    """The first known sector that the text names; failing that, its first entry in snake case."""
    if text is None or is_placeholder(text):
        return None
    spelled = words(text)
    for tier in _TIERS:
        if match := tier.search(spelled):
            return match.lastgroup
    first = words(re.split(r"[,;|]", text)[0]).split()
    return "_".join(first) if 0 < len(first) <= LONGEST_NAME else "other"
