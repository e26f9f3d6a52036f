"""What the host decides, from the environment or a .env file."""

from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.refusal import Refusal


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    warpflux_database: Path = Field(
        default_factory=lambda: user_data_path("warpflux", appauthor=False) / "warpflux.sqlite3"
    )

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except UnicodeDecodeError:
            raise Refusal("The file .env cannot be read. Save it as UTF-8 text.") from None

    @property
    def database(self) -> Path:
        return self.warpflux_database.expanduser().absolute()
