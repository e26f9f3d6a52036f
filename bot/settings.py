"""What the host decides, from the environment or a .env file."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    warpflux_database: Path = Field(
        default_factory=lambda: user_data_path("warpflux", appauthor=False) / "warpflux.sqlite3"
    )

    @property
    def database(self) -> Path:
        return self.warpflux_database.expanduser().absolute()
