from pydantic import Field

from startup_assets.settings import Section, WebAddress


class Registers(Section):
    """Company registers, the SEC and RDAP. The addresses are for a mirror or a sandbox."""

    refresh_days: int = Field(30, ge=1, description="How often a company's register entry is read again")
    france_url: WebAddress = "https://recherche-entreprises.api.gouv.fr"
    norway_url: WebAddress = "https://data.brreg.no/enhetsregisteret/api"
    finland_url: WebAddress = "https://avoindata.prh.fi/opendata-ytj-api/v3"
    czechia_url: WebAddress = "https://ares.gov.cz/ekonomicke-subjekty-v-be/rest"
    companies_house_url: WebAddress = "https://api.company-information.service.gov.uk"
    form_d_url: WebAddress = "https://www.sec.gov"
    sec_submissions_url: WebAddress = "https://data.sec.gov"
    rdap_url: WebAddress = Field("https://data.iana.org/rdap", description="The folder that holds dns.json")
