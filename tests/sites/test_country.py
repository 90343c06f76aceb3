import pytest

from tests.sites.kit import with_home, with_page


@pytest.mark.parametrize(
    ("footer", "country"),
    [
        ("Call +47 22 00 00 00", "NO"),
        ("<a href='tel:+33199000000'>Call us</a>", "FR"),
        ("VAT ATU12345678", "AT"),
        ("Beispielweg 1<br>80331 München", "DE"),
        ("Musterweg 1, 8001 Zürich. Zelvora GmbH", "CH"),
        ("Voorbeeldstraat 1, 3511 AB Utrecht", "NL"),
        ("1600 Example Avenue, Paris, TX 75460", "US"),
        ("1 Example Row, Leeds LS1 4AP", "GB"),
        ("Made with love in Portugal", "PT"),
        ("Zelvora Pvt Ltd", "IN"),
        ("We are a Tallinn-based maker of Java-based tools", "EE"),
        ("(202) 555-0100", "US"),
        ('<script type="application/ld+json">{"address": {"addressCountry": "Sverige"}}</script>', "SE"),
        ("+47 22 00 00 00 or +46 8 000 000 00", None),
        ("© 2024 Zelvora. 12000 happy users", None),
    ],
)
def test_country_from_a_footer(footer, country):
    assert with_home(f"<footer>{footer}</footer>").country == country


def test_a_national_domain_counts_and_a_vanity_one_does_not():
    assert [with_home("", host=f"zelvora.{ending}").country for ending in ("fi", "co.uk", "ai")] == ["FI", "GB", None]


def test_the_hosting_providers_address_and_number_are_not_the_companys():
    profile = with_page(
        "/mentions-legales",
        "<p>Zelvora, 69002 Lyon, RCS Lyon 123 456 782</p><h2>Hébergement</h2>"
        "<p>Rackhouse Inc., 1 Example Road, Walnut, CA 91789, USA</p><p>+1 202 555 0100</p><p>SIREN 987 654 321</p>",
    )
    assert (profile.country, profile.registry_numbers) == ("FR", ["FR:123456782"])


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Registered in England and Wales, company no. 1234567", "GB:01234567"),
        ("Organisasjonsnummer: 912 345 678 MVA", "NO:912345678"),
        ("<b>Y-tunnus</b> 1234567-8", "FI:1234567-8"),
        ("IČO: 123 45 678", "CZ:12345678"),
        ("SIRET : 123 456 782 00012", "FR:123456782"),
        ("Amtsgericht Kiel, HRB 12345", "DE:HRB12345"),
        ("CVR-nr. 12 34 56 78", "DK:12345678"),
    ],
)
def test_registry_numbers(text, number):
    assert with_home(f"<footer>{text}</footer>").registry_numbers == [number]
