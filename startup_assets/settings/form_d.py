from pydantic import Field, field_validator

from startup_assets.settings import Section

_INDUSTRIES = (
    "Agriculture; Airlines and Airports; Biotechnology; Business Services; Coal Mining; Commercial; "
    "Commercial Banking; Computers; Construction; Electric Utilities; Energy Conservation; Environmental Services; "
    "Health Insurance; Hospitals and Physicians; Insurance; Investing; Investment Banking; Lodging and Conventions; "
    "Manufacturing; Oil and Gas; Other; Other Banking and Financial Services; Other Energy; Other Health Care; "
    "Other Real Estate; Other Technology; Other Travel; Pharmaceuticals; REITS and Finance; Residential; "
    "Restaurants; Retailing; Telecommunications; Tourism and Travel Services"
)
INDUSTRIES = {name.lower(): name for name in _INDUSTRIES.split("; ")}


class FormD(Section):
    """The SEC's notices of private offerings."""

    industries: list[str] = Field([], description="Track every private US issuer of these, as the form names them")

    @field_validator("industries")
    @classmethod
    def _as_on_the_form(cls, names: list[str]) -> list[str]:
        for name in names:
            if name.lower() not in INDUSTRIES:
                raise ValueError(f"{name!r} is not on the form, which has {_INDUSTRIES}")
        return [INDUSTRIES[name.lower()] for name in names]
