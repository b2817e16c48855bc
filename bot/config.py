"""Settings, from `CAGESIDE_*` variables and then `config.toml`. `config.example.toml` explains each."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_core import PydanticCustomError
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot.common.errors import CagesideError

PUBLIC_MIRROR = "https://raw.githubusercontent.com/Greco1899/scrape_ufc_stats/main"

ESCAPED = re.compile(r'^[^#\n]*=\s*"[^"\n]*\\', re.MULTILINE)
BACKSLASHES = r"backslashes are escapes in double quotes, so write a Windows path in single ones: 'C:\data'"


def _checked_path(path: Path) -> Path:
    if any(character < " " for character in str(path)):  # TOML reads "C:\temp" as having a tab.
        raise PydanticCustomError("backslash", BACKSLASHES)
    return path.expanduser()


HomePath = Annotated[Path, AfterValidator(_checked_path)]
WebAddress = Annotated[str, Field(pattern=r"^https?://\S+$"), AfterValidator(lambda url: url.rstrip("/"))]
LogLevel = Annotated[
    Literal["debug", "info", "warning", "error"], BeforeValidator(lambda level: str(level).lower())
]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CAGESIDE_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    token: SecretStr | None = None
    data_dir: HomePath = Field(default_factory=lambda: user_data_path("cageside", appauthor=False))
    database_url: SecretStr | None = None
    backups_kept: int = Field(default=14, ge=1)
    shards: int = Field(default=1, ge=1)
    log_level: LogLevel = "info"

    offline: bool = False
    history_dir: HomePath | None = None
    aliases_file: HomePath | None = None
    mirror_url: WebAddress = PUBLIC_MIRROR
    odds_url: WebAddress | None = None
    odds_file: HomePath | None = None
    espn: bool = True
    espn_site_url: WebAddress = "https://site.web.api.espn.com"
    espn_core_url: WebAddress = "https://sports.core.api.espn.com"

    @property
    def database_file(self) -> Path:
        """Where the database is, unless `database_url` says."""
        return self.data_dir / "cageside.db"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, InitSettingsSource(settings_cls, tomllib.loads(config_text()))


def config_file() -> Path:
    return Path(os.environ.get("CAGESIDE_CONFIG") or "config.toml")


def config_text() -> str:
    """Empty if there is no such file. Notepad may have begun it with a byte-order mark."""
    return config_file().read_text("utf-8-sig") if config_file().is_file() else ""


def load_settings() -> Settings:
    """The host's settings, or one sentence that says what to fix."""
    if os.environ.get("CAGESIDE_CONFIG") and not config_file().is_file():
        raise CagesideError(
            f"CAGESIDE_CONFIG names {config_file()}, which is not a file; correct or unset it."
        )
    try:
        return Settings()
    except UnicodeDecodeError:
        raise CagesideError(f"{config_file()} is not UTF-8; save it again with that encoding.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        cause = "its brackets are nested too deeply" if isinstance(error, RecursionError) else error
        remedy = BACKSLASHES if ESCAPED.search(config_text()) else "compare it with config.example.toml"
        raise CagesideError(f"{config_file()} is not valid TOML ({cause}); {remedy}.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        if problem["type"] == "extra_forbidden":
            raise CagesideError(
                f"{config_file()} has an unknown setting, {name}; config.example.toml lists the real ones."
            ) from None
        raise CagesideError(
            f"The setting {name} is not valid ({problem['msg']}); "
            f"correct it in {config_file()} or CAGESIDE_{name.upper()}."
        ) from None
