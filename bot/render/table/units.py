"""Units on the table: each model on its base, tied to the others of its unit."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely

from bot.engine.scene import Base, Token
from bot.render.frame import Frame
from bot.render.memory import among_figures
from bot.render.overlays import plates
from bot.render.overlays.labels import UNIT, Label
from bot.render.paint.canvas import Sprite
from bot.render.paint.geometry import clamp
from bot.render.paint.inks import Livery, livery_of
from bot.render.paint.strokes import Line, Stroke, stroke
from bot.render.stage import Disc, Placed, Stage
from bot.render.table import models

SMALLEST_BASE, SMALL_BASE, LARGEST_BASE = 3, 16, 400  # radii in pixels
# Facings are drawn to the nearest step of so many degrees, so that sprites recur.
TURN, FINE_TURN = 15, 5
PLACED_BYTES = 1200  # of the Python objects that stand for each model


def disc_of(base: Base, frame: Frame) -> Disc:
    radius = clamp(base.radius * frame.scale, SMALLEST_BASE, LARGEST_BASE)
    return Disc(frame.pixel(base.at), round(2 * radius) / 2)


class Figure(NamedTuple):
    """What shows of a unit. Most stand still from one picture to the next, so these are kept."""

    discs: list[Disc]
    ties: list[Stroke]
    haloes: list[Placed]
    models: list[Placed]

    @property
    def nbytes(self) -> int:
        drawn = sum(placed.rows.nbytes + PLACED_BYTES for placed in (*self.haloes, *self.models))
        return drawn + sum(tie.nbytes for tie in self.ties)


def paint_units(stage: Stage, tokens: Sequence[Token]) -> Iterator[Label]:
    figures = [figure_of(token, stage.frame) for token in tokens]
    # Ties and haloes go down first, so that they never hide a base.
    for figure in figures:
        for tie in figure.ties:
            stage.draw(tie)
        for halo in figure.haloes:
            stage.place(halo)
    for token, figure in zip(tokens, figures, strict=True):
        for model in figure.models:
            stage.place(model)
        if figure.discs:
            livery = livery_of(token.side)
            plate, leader = partial(_plate, token), Line(livery.fill, 3, livery.trim, 1.5)
            yield Label(plate, figure.discs, leader, UNIT, bool(token.short))


def _plate(token: Token, style: plates.Style) -> Sprite:
    is_roomy = style in plates.ROOMY
    label = token.label if is_roomy else token.short or token.label
    remarks = token.remarks if is_roomy else token.condition
    return plates.unit_plate(label, remarks, token.psyker, livery_of(token.side), style)


@among_figures
def figure_of(token: Token, frame: Frame) -> Figure:
    figure, livery, (width, height) = Figure([], [], [], []), livery_of(token.side), frame.size
    for base in token.bases:
        (x, y), radius = disc = disc_of(base, frame)
        if -radius < x < width + radius and -radius < y < height + radius:
            step = FINE_TURN if radius > SMALL_BASE else TURN
            facing = (base.facing + step // 2) // step * step % 360
            model = models.model(token.shape, livery, radius, facing)
            figure.discs.append(disc)
            figure.models.append(Placed.of(model, disc.centre, frame))
            if token.psyker or token.shape == "character":
                halo = models.halo(radius, token.psyker)
                figure.haloes.append(Placed.of(halo, disc.centre, frame))
    if figure.discs and len(token.bases) > 1:
        figure.ties.append(_ties(token.bases, livery, frame))
    return figure


def _ties(bases: tuple[Base, ...], livery: Livery, frame: Frame) -> Stroke:
    """The shortest lines that join all of a unit, so that it can be told apart in a scrum."""
    spots = np.array([frame.pixel(base.at) for base in bases])
    places = spots @ (1, 1j)
    gaps = abs(places - places[:, None])
    reach, partner, pairs, latest = gaps[0].copy(), np.zeros(len(spots), int), [], 0
    for _ in range(len(spots) - 1):
        gaps[:, latest] = reach[latest] = np.inf
        partner[gaps[latest] < reach] = latest
        latest = int(np.minimum(reach, gaps[latest], out=reach).argmin())
        pairs.append((partner[latest], latest))
    line = Line(livery.fill, 2 + min(round(frame.zoom), 3), livery.fill, 0)
    return stroke(shapely.multilinestrings(spots[np.array(pairs)]), line, frame.size)
