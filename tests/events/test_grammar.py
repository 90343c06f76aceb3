import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.events.kit import all_events, events_in

M = 1e6
LIST = ["Norvik", "Quillo", "Halden Ventures", "Norvik Partners"]


@pytest.mark.parametrize(
    ("title", "amount", "currency", "stage"),
    [
        ("Norvik Raises $27M More at a $270M Valuation", 27 * M, "USD", None),
        ("Now Valued at $270M, Norvik Raises $27M", 27 * M, "USD", None),
        ("Norvik Hits $1B Valuation With $90M Series C", 90 * M, "USD", "series_c_plus"),
        ("Norvik Raises Series B at a $270M Valuation", None, None, "series_b"),
        ("Norvik Raises New Funding at $1.2B Valuation", None, None, None),
        ("Norvik Adds $4M, Bringing Total Funding to $10M", 4 * M, "USD", None),
        ("Norvik Brings Total Funding to $10M With $4M Seed Extension", 4 * M, "USD", "seed"),
        ("Norvik Closes Series A, Bringing Total Raised to $10M", None, None, "series_a"),
        ("Norvik Raises $8M to Take On the $40B Payroll Market", 8 * M, "USD", None),
        ("With $20M in Revenue, Norvik Raises $6M", 6 * M, "USD", None),
        ("Six months after raising $3M, Norvik nabs another $12.5M", 12.5 * M, "USD", None),
        ("Norvik Announces Series B Financing", None, None, "series_b"),
        ("Norvik Closes Seed Round", None, None, "seed"),
        ("Norvik Secures Growth Investment from Halden Ventures", None, None, None),
        ("Norvik Raises $57 Million CAD", 57 * M, "CAD", None),
        ("Norvik lands C$5.5m", 5.5 * M, "CAD", None),
        ("Norvik raises A$12 million Series A", 12 * M, "AUD", "series_a"),
        ("Norvik Raises US$3M", 3 * M, "USD", None),
        ("Norvik raises CHF 2.5 million", 2.5 * M, "CHF", None),
        ("Norvik secures SEK 40m", 40 * M, "SEK", None),
        ("Norvik bags £750k pre-seed", 750e3, "GBP", "seed"),
        ("Norvik raises Â£750,000", 750e3, "GBP", None),
        ("Norvik raises 3 million euros", 3 * M, "EUR", None),
        ("Norvik Receives Two Million Dollars in Angel Funding", 2 * M, "USD", "angel"),
        ("Norvik raises Rs 35 crore in pre-Series A round", 350 * M, "INR", "seed"),
        ("Norvik raises ₹50 lakh", 5 * M, "INR", None),
        ("Norvik mops up INR 12 Cr", 120 * M, "INR", None),
        ("Norvik raises 4 crore in seed funding", 40 * M, "INR", "seed"),
        ("NORVIK, INC. CLOSES $1.25 BILLION SERIES F FINANCING", 1250 * M, "USD", "series_c_plus"),
        ("UPDATE 2-Norvik raises $9 mln", 9 * M, "USD", None),
        ("Norvik Secures $20M Credit Facility", 20 * M, "USD", "debt"),
        ("Norvik Secured $2M in Venture Debt", 2 * M, "USD", "debt"),
        ("Norvik Closes Series C Round at $31M", 31 * M, "USD", "series_c_plus"),
        ("Norvik Announces Closing of $7M Series A-1", 7 * M, "USD", "series_a"),
        ("Norvik, Inc.: Series B $14M", 14 * M, "USD", "series_b"),
        ("Norvik, a Quillo rival, has raised $5M", 5 * M, "USD", None),
        ("Oslo-based payroll startup Norvik picks up $5M", 5 * M, "USD", None),
        ("The Quillo for Pets, Norvik, Raises $6M", 6 * M, "USD", None),
        ("Norvik Names a CFO and Closes $5M Round", 5 * M, "USD", None),
        ("Norvik Partners With Quillo, Raises $5M", 5 * M, "USD", None),
        ("Norvik emerges from stealth with $11M", 11 * M, "USD", None),
        ("With $2M From Halden, Norvik Takes On Payroll", 2 * M, "USD", None),
        ("‘Quillo for Pets’ Norvik raises $5M", 5 * M, "USD", None),
        ("Norvik raises $9M for hospital infection control", 9 * M, "USD", None),
        ("Norvik Recieevs $5M Investment From Halden", 5 * M, "USD", None),
        ("Norvik taps investors for $4M", 4 * M, "USD", None),
        ("Norvik raises $20M as valuation doubles to $270M", 20 * M, "USD", None),
        ("Norvik Raises $5M, Valued at $50M", 5 * M, "USD", None),
        ("Norvik confirms that it raised $25M", 25 * M, "USD", None),
        ("Ex-Quillo founder raises $3M for Norvik", 3 * M, "USD", None),
        ("Norvik Raises $5M to Fund Clinical Trials", 5 * M, "USD", None),
        ("Norvik raises $5M to help charities collect donations", 5 * M, "USD", None),
        ("Norvik Raises $5M for Its Contract Management Platform", 5 * M, "USD", None),
        ("Halden Ventures Leads €6,5 Mio Round in Norvik", 6.5 * M, "EUR", None),
        ("Quillo Invests $4M in Payroll Platform Norvik", 4 * M, "USD", None),
        ("Quillo Announces Strategic Investment in Norvik", None, None, None),
        ("Halden Ventures backs Norvik with $3M", 3 * M, "USD", None),
        ("Halden Ventures leads Norvik's $15M Series A", 15 * M, "USD", "series_a"),
        ("Halden Ventures Invests in Norvik", None, None, None),
        ("Norvik lève 6,5 millions d’euros", 6.5 * M, "EUR", None),
        ("La startup Norvik lève 12 M€ en série A auprès de Halden", 12 * M, "EUR", "series_a"),
        ("Norvik boucle une levée de fonds de 3 millions d'euros", 3 * M, "EUR", None),
        ("Norvik annonce un tour de table de 8 millions d'euros", 8 * M, "EUR", None),
        ("Norvik vient de lever 2 millions d'euros", 2 * M, "EUR", None),
        ("Norvik sammelt 4,2 Millionen Euro ein", 4.2 * M, "EUR", None),
        ("Berliner KI-Startup Norvik sichert sich 10 Mio. Euro", 10 * M, "EUR", None),
        ("Norvik erhält 1,5 Mio. € in Seed-Runde", 1.5 * M, "EUR", "seed"),
        ("Norvik schließt Series-A-Finanzierungsrunde über 9 Millionen Euro ab", 9 * M, "EUR", "series_a"),
        ("5 Millionen Euro für Norvik", 5 * M, "EUR", None),
        ("Halden investiert 3 Millionen Euro in Norvik", 3 * M, "EUR", None),
        ("Norvik cierra una ronda de 2,5 millones de euros", 2.5 * M, "EUR", None),
        ("La fintech Norvik levanta 7 millones de dólares en una ronda Serie A", 7 * M, "USD", "series_a"),
        ("Norvik capta 800.000 euros", 800e3, "EUR", None),
        ("Halden investiert 5 Millionen in Norvik", 5 * M, None, None),
        ("Norvik Raises Angel Round, Moves to Oslo", None, None, "angel"),
        ("Norvik raises cash, hires a CFO", None, None, None),
        ("Norvik raises $5.9 from Halden", None, None, None),
        ("Norvik raises 45 MSEK", 45 * M, "SEK", None),
        ("Norvik raises half a million dollars", 0.5 * M, "USD", None),
        ("Norvik valued at $2B after raising $150M", 150 * M, "USD", None),
        ("Norvik Valued at $1B in $90M Round", 90 * M, "USD", None),
        ("Norvik hits $3B valuation in new funding round", None, None, None),
        ("Norvik is worth $12B in seed round", None, None, "seed"),
        ("Norvik becomes a unicorn after $120M Series C", 120 * M, "USD", "series_c_plus"),
        ("Norvik's valuation soars to $4B after $200M raise", 200 * M, "USD", None),
        ("Norvik extends Series A to $30M with another $8M", 8 * M, "USD", "series_a"),
        ("Norvik wants to fix payroll, and it just raised $12M", 12 * M, "USD", None),
        ("Norvik speeds up payroll with $10M", 10 * M, "USD", None),
        ("With $6M in Hand, Norvik Takes On Payroll", 6 * M, "USD", None),
        ("Norvik's $30M Series B will fund its expansion", 30 * M, "USD", "series_b"),
        ("Norvik's Investors Provide $2M in Seed Funding", 2 * M, "USD", "seed"),
        ("Norvik Names a CEO; Halden Leads $9M Series B", 9 * M, "USD", "series_b"),
        ("$8M From Halden Fuels Norvik", 8 * M, "USD", None),
        ("Oldmark Raises $6M, Rebrands as Norvik", 6 * M, "USD", None),
        ("Ada Brisk raises $4M for Norvik", 4 * M, "USD", None),
        ("Norvik to Receive $17M in Financing", 17 * M, "USD", None),
        ("Quillo to Invest $40M in Norvik", 40 * M, "USD", None),
        ("Halden doubles down on Norvik with $50M Series B", 50 * M, "USD", "series_b"),
        ("Halden and Brisk back payroll startup Norvik", None, None, None),
    ],
)
def test_a_round(title, amount, currency, stage):
    [event] = events_in(title, *LIST)
    found = [event[name] for name in ("event", "company_id", "amount", "currency", "stage")]
    assert found == ["funding", "norvik", amount, currency, stage]


@pytest.mark.parametrize(
    "title",
    [
        "Norvik Staff Raise $170,000 for Flood Relief",
        "Norvik Raises $50,000 for Charity",
        "Norvik Raises $80,000 for Children's Hospital",
        "Norvik Helps Raise $1M for Schools",
        "Norvik Donates $1M to Food Banks",
        "Norvik Wins $15M Contract",
        "Norvik Lands $15M Army Deal",
        "Norvik Secures $15M in New Orders",
        "Norvik Receives $10M Milestone Payment",
        "Norvik Receives $10M Upfront From Quillo Under License Agreement",
        "Norvik Nets $9M From Patent Settlement",
        "Norvik Closes $30M Sale of Its Hardware Unit",
        "Norvik Raises Guidance to $40M",
        "Norvik Raises Full-Year Revenue Outlook to $120M",
        "Norvik Raises Prices by $5",
        "Norvik Raises Offer for Quillo to $90M",
        "Norvik Reports $12M in Revenue",
        "Norvik Hits $100M ARR",
        "Norvik Adds 2 Million Users",
        "Norvik Gets $2M Fine",
        "Norvik Pays $5M to Settle Lawsuit",
        "Norvik Partners Closes $470M Fund II",
        "Norvik Raises $200M for Its Third Fund",
        "Norvik Launches $50M Seed Fund",
        "Halden Ventures Raises $300M",
        "Norvik in Talks to Raise $50M",
        "Norvik Seeks $20M Series B",
        "Norvik Is Raising a $10M Round",
        "Norvik Nears $30M Funding Round",
        "Norvik Closes In on $30M Round",
        "Norvik Fails to Close Series A",
        "Norvik May Raise $40M, Sources Say",
        "Norvik Denies It Raised $40M",
        "Will Norvik Raise a Series B?",
        "How Norvik Raised $5M Without a Deck",
        "Norvik, Which Raised $30M Last Year, Hires a CFO",
        "After Raising $30M, Norvik Lays Off Half Its Staff",
        "Norvik Announces $50M Investment in New Factory",
        "Norvik Announces $25M Share Buyback",
        "Norvik Launches Financing Program for Dealers",
        "Norvik Announces Webinar Series",
        "Norvik Takes Third Round Lead",
        "Norvik Closes New Round of Talks",
        "Norvik Completes $20M Expansion",
        "Quillo Advises Norvik on Its Strategy",
        "Norvik Hopes to Receive $17M in Financing",
        "Quillo in Talks to Invest $40M in Norvik",
        "Quillo to invest $40M in Norvik: report",
        "Norvik seeks $2B valuation in new funding round",
        "Norvik's valuation falls a year after $200M raise",
        "Norvik Ends the Year With $10M",
        "Norvik's got $2 billion in cash",
        "Norvik Lays Off Staff After $30M Series B",
        "Quillo Takes Back Norvik",
        "Norvik s'apprête à lever 10 millions d'euros",
        "Norvik veut lever 10 millions d'euros",
        "Norvik décroche un contrat de 5 millions d'euros",
        "Norvik erhält Auftrag über 3 Millionen Euro",
        "Norvik busca una ronda de 4 millones de euros",
    ],
)
def test_no_round(title):
    assert [event for event in events_in(title, *LIST) if event["event"] == "funding" and event["company_id"]] == []


@pytest.mark.parametrize(
    ("title", "kind", "amount"),
    [
        ("Norvik Receives $2M NIH Grant", "grant", 2 * M),
        ("Norvik Wins $500K Grant From the Brisk Foundation", "grant", 500e3),
        ("Norvik Gets $3M From the Department of Energy", "grant", 3 * M),
        ("Norvik Closes $40M Public Offering", "offering", 40 * M),
        ("Norvik (NASDAQ: NRVK) Secures $30M Loan", "offering", 30 * M),
        ("Norvik Raises $120M in IPO", "ipo", 120 * M),
        ("Norvik IPO raises $120M", "ipo", 120 * M),
        ("Norvik Files for $100M IPO", "ipo", 100 * M),
        ("Norvik Goes Public", "ipo", None),
        ("Norvik Secures $50M Term Loan (NASDAQ:NRVK)", "offering", 50 * M),
        ("Norvik Awarded $1.5M SBIR Phase II", "grant", 1.5 * M),
        ("Quillo closes $50M acquisition of Norvik", "acquisition", 50 * M),
        ("Norvik meldet Insolvenz an", "shutdown", None),
        ("Quillo Acquires Payroll Startup Norvik for $80M", "acquisition", 80 * M),
        ("Quillo Completes Acquisition of Norvik, Inc.", "acquisition", None),
        ("Norvik to Be Acquired by Quillo", "acquisition", None),
        ("Quillo rachète Norvik", "acquisition", None),
        ("Norvik, Which Raised $30M, Shuts Down", "shutdown", None),
        ("Norvik shuts down after raising $30M", "shutdown", None),
        ("Norvik Files for Bankruptcy", "shutdown", None),
    ],
)
def test_another_event(title, kind, amount):
    assert [(e["event"], e["company_id"], e["amount"]) for e in events_in(title, *LIST)] == [(kind, "norvik", amount)]


@pytest.mark.parametrize(
    "title",
    [
        "Quillo in Talks to Buy Norvik",
        "Quillo Buys Stake in Norvik",
        "Quillo to Buy Norvik's Payroll Business",
        "Norvik Shuts Down Its Photo App",
        "Norvik folds on its gambling bet",
        "Why Quillo needs to buy Norvik",
    ],
)
def test_no_exit(title):
    assert [event for event in events_in(title, *LIST) if event["company_id"]] == []


@pytest.mark.parametrize(
    ("title", "investors", "lead"),
    [
        ("Halden Ventures Leads €6,5 Mio Round in Norvik", ["Halden Ventures"], "Halden Ventures"),
        ("Norvik Raises $5M From Halden, Brisk Capital and Others to Hire", ["Halden", "Brisk Capital"], None),
        ("Norvik raises $5M Series A led by Halden with participation from Brisk", ["Halden", "Brisk"], "Halden"),
        ("Norvik Lands $5M From Halden & Brisk Capital, Names CFO", ["Halden & Brisk Capital"], None),
        ("Halden and Quillo Put $2M Into Norvik", ["Halden", "Quillo"], None),
        ("Norvik lève 3 M€ auprès de Halden et Quillo", ["Halden", "Quillo"], None),
        ("Norvik raises $5M from existing investors", None, None),
        ("Norvik raises $5M to keep data from Quillo", None, None),
    ],
)
def test_investors(title, investors, lead):
    [event] = events_in(title, *LIST)
    assert (event["investors"], event["lead_investor"]) == (investors, lead)


def test_a_headline_may_report_two_events():
    events = events_in("Norvik Raises $9M and Acquires Quillo", *LIST)
    assert [(event["event"], event["company_id"]) for event in events] == [
        ("funding", "norvik"),
        ("acquisition", "quillo"),
    ]


PIECES = (
    "Norvik Quillo raises leads backs acquires with for in of from by to and it the a 's ' @ , ; : — ? ( ) \" "
    "& $5M €1,5 ¤ Series_A Series A round funding investment secured "
    "founder startup shuts down IPO lève für ronda İ total closing"
)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(PIECES.split()), max_size=9).map(" ".join), min_size=60, max_size=60))
def test_any_string_of_words_is_read_without_an_error(titles):
    events = all_events(titles, *LIST, "The", ".com", "💸", "(Norvik)", "A - B")
    assert all(event["company_name"].strip() for event in events)
