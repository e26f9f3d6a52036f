"""What grows, and what stands up from the land."""

from random import Random

from bot.render.paint.geometry import Box, clamp, polar, shifted, star
from bot.render.paint.inks import Ink
from bot.render.paint.pen import Pen
from bot.render.table.looks.spots import blob, scatter


def woods(pen: Pen, area: Box, chance: Random) -> None:
    _bed(pen, area, Ink.TREE, Ink.UNDERGROWTH)
    radius = clamp(min(area.width, area.height) / 7, 8, 24)
    for x, y in scatter(area.grown(-radius * 0.9), radius * 1.6, chance):
        size, turn = radius * chance.uniform(0.8, 1.15), chance.random()
        for offset, share, ink in ((3, 0.62, Ink.SCORCH), (0, 0.62, Ink.TREE), (-3, 0.4, Ink.LEAF)):
            for lobe in star((x + offset, y + offset), [size * share * 0.75], 6, turn):
                pen.disc(lobe, size * share * 0.8, ink)


def hill(pen: Pen, area: Box, chance: Random) -> None:
    _bed(pen, area, Ink.SHADOW, Ink.SLOPE)
    contour = blob(area, chance)
    summit = [(x * 0.66, y * 0.66) for x, y in contour]
    pen.polygon(shifted(summit, 3, 5), Ink.EARTH)
    pen.polygon(summit, Ink.SUMMIT)
    pen.line([(x * 0.34, y * 0.34) for x, y in (*contour, contour[0])], Ink.SLOPE, 2)


def crater(pen: Pen, area: Box, chance: Random) -> None:
    reach = [chance.uniform(0.88, 0.97) if n % 2 else 0.74 for n in range(30)]
    spray = [(x * area.right, y * area.bottom) for x, y in star((0, 0), reach, 1)]
    _bed(pen, area, Ink.SCORCH, Ink.EARTH)
    pen.polygon(spray, Ink.SUMMIT)
    for offset, share, ink in (
        (0, 0.64, Ink.SCORCH),
        (0.06, 0.48, Ink.EARTH),
    ):
        centre = (area.width * offset * 0.8, area.height * offset * 0.8)
        pen.oval(Box.around(centre, area.width * share, area.height * share), ink)


def rocks(pen: Pen, area: Box, chance: Random) -> None:
    _bed(pen, area, Ink.SCORCH, Ink.EARTH)
    radius = clamp(min(area.width, area.height) / 5, 6, 26)
    for spot in scatter(area.grown(-radius), radius * 1.7, chance):
        sides = [radius * chance.uniform(0.6, 1) for _ in range(6)]
        boulder = star(spot, sides, 1, chance.random())
        pen.polygon(shifted(boulder, 3, 3), Ink.SCORCH)
        pen.polygon(boulder, Ink.FLAGSTONE)
        pen.polygon([spot, *sorted(boulder, key=sum)[:3]], Ink.CONCRETE)


def crystals(pen: Pen, area: Box, chance: Random) -> None:
    _bed(pen, area, Ink.NIGHT, Ink.SLATE)
    radius = clamp(min(area.width, area.height) / 2.4, 6, 30)
    for root in scatter(area.grown(-radius), radius * 1.5, chance):
        for shard in range(7):
            turn, reach = (shard + chance.random() / 2) / 7, radius * chance.uniform(0.7, 1)
            tip = polar(root, reach, turn)
            for side, ink in ((-0.07, Ink.ICE), (0.07, Ink.WATER)):
                pen.polygon([root, polar(root, reach * 0.6, turn + side), tip], ink)


def growth(pen: Pen, area: Box, chance: Random) -> None:
    _bed(pen, area, Ink.NIGHT, Ink.TREE)
    radius = clamp(min(area.width, area.height) / 2.4, 6, 30)
    for root in scatter(area.grown(-radius), radius * 1.6, chance):
        turn = chance.random()
        for arm in range(7):
            tendril = [polar(root, radius * n / 5, turn + arm / 7 + n * n / 170) for n in range(6)]
            pen.line(tendril, Ink.VENOM, radius / 4.5)
            pen.disc(tendril[-1], radius / 9, Ink.ORANGE)
        pen.disc(root, radius / 3, Ink.OXBLOOD)
        pen.disc(root, radius / 7, Ink.WARNING)


def volcano(pen: Pen, area: Box, chance: Random) -> None:
    _bed(pen, area, Ink.NIGHT, Ink.SCORCH)
    rim = blob(area, chance)
    pen.polygon([(x * 0.7, y * 0.7) for x, y in rim], Ink.EARTH)
    for x, y in chance.sample(rim, 6):
        pen.line([(0, 0), (x * 0.5 + 5, y * 0.5 - 5), (x * 0.85, y * 0.85)], Ink.FIRE, 4)
    for share, ink in ((0.4, Ink.NIGHT), (0.32, Ink.FIRE), (0.16, Ink.WARNING)):
        pen.polygon([(x * share, y * share) for x, y in rim], ink)


def whirlwind(pen: Pen, area: Box, chance: Random) -> None:
    _bed(pen, area, Ink.SLATE, Ink.CONCRETE)
    for arm in range(4):
        coil = (polar((0, 0), n / 22, arm / 4 + n / 26) for n in range(2, 20))
        pen.line([(x * area.right, y * area.bottom) for x, y in coil], Ink.PAPER, 3)


def herd(pen: Pen, area: Box, chance: Random) -> None:
    _bed(pen, area, Ink.SHADOW, Ink.SLOPE)
    for x, y in scatter(area.grown(-16), 22, chance):
        hide = chance.choice((Ink.SCORCH, Ink.RUST, Ink.PAPER))
        pen.oval(Box.around((x, y), 15, 9), hide)
        pen.disc((x + chance.choice((-9, 9)), y), 3, hide)


def _bed(pen: Pen, area: Box, rim: Ink, ground: Ink) -> None:
    pen.oval(area, rim)
    pen.oval(area.grown(-2), ground)
