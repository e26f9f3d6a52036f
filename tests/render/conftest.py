from io import BytesIO

import numpy as np
import pytest
from PIL import Image


@pytest.fixture
def pixels():
    """Decodes a picture into an array, in colour or in greyscale ("L")."""

    def read(picture, mode="RGB"):
        image = Image.open(BytesIO(picture.png))
        return np.asarray((image if mode == image.mode else image.convert("RGBA")).convert(mode))

    return read


@pytest.fixture(
    params=[
        "",
        "Éowyn Ünal, Бойцы Хаоса",
        "🔥👩‍👩‍👧 中文 عربى",
        "a\x00b\u202e\r\n\tc\x1b[31m",
        "Z" + "\u0301" * 200,
        "W" * 1200,
        "{0} %s <b> \\n " * 100,
    ],
    ids=["empty", "accents", "scripts", "controls", "marks", "one word", "markup"],
)
def odd_text(request):
    return request.param
