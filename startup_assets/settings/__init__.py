"""`fundcast.toml`. Each module here declares the section that bears its name."""

import pkgutil
import tomllib
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from startup_assets.errors import FundcastError

WebAddress = Annotated[str, Field(pattern=r"^https?://\S+$")]


class Section(BaseSettings):
    """One section of the file. `FUNDCAST_SECTION__KEY` in the environment overrides it."""

    model_config = SettingsConfigDict(extra="forbid", frozen=True, env_nested_delimiter="__")

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        cls.model_config["env_prefix"] = f"FUNDCAST_{cls.section_name().upper()}__"

    @classmethod
    def section_name(cls) -> str:
        return cls.__module__.rpartition(".")[2]

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @classmethod
    def load(cls, path: Path) -> Self:
        name = cls.section_name()
        try:
            return cls(**_sections(path).get(name, {}))
        except ValidationError as error:
            problems = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
            raise FundcastError(f"{path}, section [{name}]: {problems}") from None
        except SettingsError as error:
            raise FundcastError(f"FUNDCAST_{name.upper()}__ in the environment: {error}") from None


def section_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def _sections(path: Path) -> dict[str, Any]:
    try:
        sections = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        raise FundcastError(f"{path} is not valid TOML in UTF-8: {error}") from None
    for name, values in sections.items():
        if name not in section_names() or not isinstance(values, dict):
            raise FundcastError(f"{path}: {name} is not a section; the sections are {', '.join(section_names())}")
    return sections
