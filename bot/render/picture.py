"""A finished picture, and its words for those who cannot see it."""

from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image

ALT_LIMIT = 1024


@dataclass(frozen=True)
class Picture:
    png: bytes = field(repr=False)
    alt: str


def encode(image: Image.Image) -> bytes:
    """Flat art packs well at a low level, which takes far less time than the default."""
    buffer = BytesIO()
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()
