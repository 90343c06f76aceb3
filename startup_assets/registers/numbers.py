"""One spelling for each register's numbers."""

import re

SEC = "SEC"
UNKNOWN_REGISTER = "ZZ"  # the code that ISO 3166 leaves for an unknown country
ISSUER_PREFIX = "cik:"
SIREN_LENGTH, SIRET_LENGTH = 9, 14


def canonical(register: str, number: str) -> str:
    """Without punctuation, the dress of a VAT number, or the leading zeros that spreadsheets drop."""
    plain = re.sub(r"[\W_]", "", number).upper()
    if register == "FR":
        plain = re.sub(r"^FR\w\w(?=\d{9}$)|^FR(?=\d+$)", "", plain)
        plain = plain[:SIREN_LENGTH] if len(plain) == SIRET_LENGTH else plain
    else:
        plain = re.sub(rf"^{register}(\d+)(?:MVA)?$|^(\d+)MVA$", r"\1\2", plain)
    return plain.lstrip("0")


def listed_number(company_id: str, country: str | None, number: str | None) -> tuple[str, str] | None:
    """The register and number that the user's list gives a company.

    A CIK must say so, or have its ten digits: Delaware's file numbers look just like the short form.
    """
    if cik := re.fullmatch(r"(?i)cik\W*(\d+)", number or company_id):
        return SEC, cik[1].lstrip("0")
    if number is None:
        return None
    if prefixed := re.fullmatch(r"([A-Z]{2}):(.+)", number):
        country, number = prefixed.groups()
    if country in ("US", None) and re.fullmatch(r"000\d{7}", number):
        return SEC, number.lstrip("0")
    register = country or UNKNOWN_REGISTER
    return register, canonical(register, number)
