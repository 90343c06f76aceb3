"""The headers that Crunchbase, Dealroom, PitchBook, CRMs and people give to fields which several kinds share."""

from startup_assets.importing.headers import Field

COMPANY_ID = Field("company_id", "company permalink, organization permalink, organization id, org uuid, startup id")
COMPANY = Field(
    "company",
    "company name, organization name, organisation name, startup name, org name, account name, companies, startup, "
    "organization, organisation, portfolio company, business name, target, target name, target company, acquiree name, "
    "acquiree, issuer, firma, firmenname, unternehmen, entreprise, societe, empresa, name, startups, account",
)
WEBSITE = Field(
    "website",
    "company website, organization website, website url, company url, homepage, homepage url, company domain name, "
    "company domain, domain, domains, domain name, web address, web, site, webseite, site web, sitio web",
)
WHICH_COMPANY = [COMPANY_ID, COMPANY, WEBSITE]
ABOUT_COMPANY = [
    Field(
        "description",
        "short description, company description, organization description, one liner, tagline, about, summary, "
        "full description, long description, subvertical, beschreibung",
    ),
    Field(
        "sector",
        "industry, category, category code, company category code, primary industry group, primary industry code, "
        "primary industry sector, primary industry, industry vertical, vertical, industries, organization industries, "
        "company industry, company sector, sectors, category list, categories, verticals, market, industry groups, "
        "branche, secteur",
    ),
    Field(
        "country",
        "country code, hq country, company country, company country code, headquarters country, country/region, "
        "hq country/territory, hq country/territory/region, company country/territory/region, billing country, "
        "location country, land, pays, pais",
    ),
    Field("region", "company region, hq region, metro, metro area"),
    Field(
        "city",
        "hq city, location city, company city, headquarters city, billing city, city location, town, stadt, ville",
    ),
    Field("state", "state code, hq state, hq state/province, state/region, state/province, billing state/province"),
    Field(
        "location",
        "hq location, headquarters location, organization location, company location, all locations, locations, "
        "headquarters, hq, based in, standort, sitz",
    ),
    Field(
        "founded_on",
        "founded, founded at, founded date, date founded, founding date, launch date, incorporated on, "
        "incorporation date, founded year, year founded, founding year, launch year, founded in, gegrundet, "
        "grundungsdatum, grundungsjahr",
    ),
    Field("tracked_since", "tracking since, tracked from, date added, added on, added, first seen"),
]

KNOWN_ON = Field("known_on", "known at, known since, known date, date known, recorded on, recorded at, entered on")
ANNOUNCED_ON = Field(
    "announced_on",
    "announced date, date announced, announced, announced at, announcement date, funded at, funded on, funding date, "
    "deal date, round date, investment date, invested on, date of funding, date, close date, closing date, closed on, "
    "transaction date, datum, fecha, last funding date, last funding at, last financing date, last round date",
    required=True,
    in_parts=True,
)
STAGE = Field(
    "stage",
    "funding type, funding round type, round type, series, deal type 2, investment type, funding round, round, "
    "round name, funding stage, runde, last funding type, last financing deal type, last round",
)
DEAL_TYPE = Field("deal_type", "transaction type, type")  # stands in where the stage is empty
_AMOUNTS = (
    "amount, raised amount, money raised, amount raised, round amount, funding amount, deal size, round size, "
    "deal value, deal amount, investment amount, capital raised, raised, funding, size, betrag, montant, importe, "
    "money raised value, last funding amount, last financing size, last funding"
)
CURRENCY = Field(
    "currency",
    "currency code, raised amount currency code, money raised currency, amount currency, round currency, "
    "deal currency, price currency code, price currency, last funding amount currency, ccy, wahrung, devise",
)


def in_dollars(spellings: str) -> str:
    """The same headers for a column that a vendor converted, beside the original."""
    return ",".join(
        f"{name} {suffix}" for name in spellings.split(",") for suffix in ("usd", "in usd", "currency in usd")
    )


AMOUNT = [Field("amount_usd", in_dollars(_AMOUNTS)), Field("amount", _AMOUNTS), CURRENCY]
INVESTORS = Field(
    "investors",
    "investor names, investors name, investors names, investor name, investor, all investors, round investors, "
    "participating investors, other investors, co-investors, participants, backers, investoren, investisseurs",
    lines=True,
)
LEAD_INVESTORS = Field(
    "lead_investors", "lead investor, lead/sole investors, lead investor names, lead, led by", lines=True
)
