"""A board of 120 models, against redrawing it the plain way: python -m benchmarks.board"""

from collections.abc import Callable
from importlib.resources import files
from io import BytesIO
from statistics import mean
from time import perf_counter

from PIL import Image, ImageDraw, ImageFont

from bot.engine.scene import Aura, Point, Scene, Shape, Terrain, TerrainKind, Token, Zone
from bot.render.board import draw_board

ROUNDS = 7
MOVES = 9  # a round
FONT = ImageFont.truetype(
    str(files("font_source_sans_pro") / "files/SourceSansPro-Semibold.ttf"), 62
)

TERRAIN: list[tuple[TerrainKind, float, float, float, float]] = [
    ("woods", 10, 21, 12, 9),
    ("woods", 61, 30, 11, 8),
    ("hill", 53, 18, 15, 9),
    ("ruins", 35, 24, 11, 8),
    ("building", 21, 30, 7, 6),
    ("crater", 25, 18, 5, 5),
    ("crater", 47, 29, 4, 4),
    ("water", 7, 32, 10, 6),
    ("wall", 39, 33, 9, 1),
    ("wall", 67, 20, 1, 7),
]
ARMIES: list[list[tuple[str, Shape, int]]] = [
    [
        ("Tactical Squad Aurelius", "squad", 10),
        ("Chief Librarian", "character", 1),
        ("Devastators", "squad", 10),
        ("Predator", "vehicle", 1),
        ("Assault Squad", "squad", 10),
        ("Scouts", "squad", 10),
        ("Terminators", "squad", 5),
        ("Captain", "character", 1),
        ("Thudd Gun", "gun", 2),
    ],
    [
        ("Goff Boyz", "squad", 20),
        ("Weirdboy", "character", 1),
        ("Gretchin", "squad", 25),
        ("Battlewagon", "vehicle", 1),
        ("Blood Axe Kommandos of Skarsnik", "squad", 10),
        ("Warboss", "character", 1),
        ("Nobz", "squad", 8),
        ("Warbuggies", "vehicle", 2),
        ("Smasha Gun", "gun", 2),
    ],
]


def battle() -> Scene:
    """Nine units a side, deployed in two rows."""
    tokens = [
        Token(
            label=label,
            side=side,
            shape=shape,
            models=models,
            at=Point(7 + 7.25 * index, abs(48 * side - (9.5 if index % 2 else 4))),
            psyker=index == 1,
            condition="broken" if (side, index) == (1, 2) else "",
        )
        for side, army in enumerate(ARMIES)
        for index, (label, shape, models) in enumerate(army)
    ]
    return Scene(
        title="Turn 2 · Psychic phase",
        sides=("Ultramarines", "Waaagh! Grukk"),
        width=72,
        depth=48,
        terrain=tuple(
            Terrain(kind=kind, centre=Point(x, y), width=width, depth=depth)
            for kind, x, y, width, depth in TERRAIN
        ),
        zones=tuple(Zone(side=n, corner=Point(0, 36 * n), width=72, depth=12) for n in (0, 1)),
        tokens=tuple(tokens),
        auras=(
            Aura(label="Vortex", side=0, at=Point(44, 22), radius=3),
            Aura(label="Iron Arm", side=0, at=tokens[1].at),
        ),
        notes=("Victory points: Ultramarines 3, Orks 2", "Warp flux: 9 cards"),
    )


def after_move(scene: Scene, move: int) -> Scene:
    """The scene with one unit advanced, a different one by a different way for each `move`."""
    tokens = list(scene.tokens)
    token = tokens[move % len(tokens)]
    advance = (6 + move * 0.07) * (-1 if token.side else 1)
    to = Point(token.at.x + move % 5 - 2, token.at.y + advance)
    tokens[move % len(tokens)] = token.model_copy(update={"at": to, "moved_from": token.at})
    return scene.model_copy(update={"tokens": tuple(tokens)})


def draw_plainly(scene: Scene) -> bytes:
    """All afresh at twice the size, LANCZOS, default PNG. Simpler art; labels may collide."""
    image = Image.new("RGB", (3200, 2200), "#848c64")
    draw = ImageDraw.Draw(image)
    inch = image.width / scene.width

    def box(x: float, y: float, width: float, depth: float) -> list[float]:
        return [n * inch for n in (x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)]

    for zone in scene.zones:
        x, y = zone.corner
        draw.rectangle([n * inch for n in (x, y, x + zone.width, y + zone.depth)], "#809488")
    for inches in range(0, int(scene.width), 6):
        draw.line([inches * inch, 0, inches * inch, image.height], "#707858", 4)
        draw.line([0, inches * inch, image.width, inches * inch], "#707858", 4)
        draw.text((inches * inch, 0), str(inches), "white", FONT)
        draw.text((0, inches * inch), str(inches), "white", FONT)
    for piece in scene.terrain:
        draw.ellipse(box(*piece.centre, piece.width, piece.depth), "#38603c", "#5c784c", 8)
    for token in scene.tokens:
        x, y = token.at
        fill, trim = (("#dcf0ff", "#1458a8"), ("#501410", "#ff9448"))[token.side]
        for n in range(token.models):
            draw.ellipse(box(x + n % 5 * 1.2, y + n // 5 * 1.2, 1.1, 1.1), fill, trim, 5)
        corner = (x * inch, (y - 2.5) * inch)
        draw.rounded_rectangle(draw.textbbox(corner, token.label, FONT), 12, fill)
        draw.text(corner, token.label, trim, FONT)
    buffer = BytesIO()
    image.resize((1600, 1100), Image.Resampling.LANCZOS).save(buffer, "PNG")
    return buffer.getvalue()


def timed(draw: Callable[[Scene], bytes], scenes: list[Scene]) -> tuple[float, float]:
    """Milliseconds and kilobytes a picture."""
    start = perf_counter()
    sizes = [len(draw(scene)) for scene in scenes]
    return (perf_counter() - start) * 1000 / len(scenes), mean(sizes) / 1000


def main() -> None:
    def draw_ours(scene: Scene) -> bytes:
        return draw_board(scene).png

    scene = battle()
    print(f"{sum(token.models for token in scene.tokens)} models, best of {ROUNDS} rounds")
    print(f"first board  {timed(draw_ours, [scene])[0]:6.1f} ms, with every cache empty")
    # No move is ever repeated, so its arrow and leaders are never in a cache.
    rounds = [[after_move(scene, n * MOVES + m) for m in range(MOVES)] for n in range(ROUNDS)]
    results = [(timed(draw_plainly, scenes), timed(draw_ours, scenes)) for scenes in rounds]
    plain, ours = min(plain for plain, _ in results), min(ours for _, ours in results)
    for name, (milliseconds, kilobytes) in (("plain way", plain), ("draw_board", ours)):
        print(f"{name:12} {milliseconds:6.1f} ms {kilobytes:5.0f} KB")
    print(f"{plain[0] / ours[0]:.1f} times as fast")


if __name__ == "__main__":
    main()
