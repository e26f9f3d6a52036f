"""One label for each unit in view, and for each mark that has words."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bot.render.overlays.plates import Style, style_for
from bot.render.paint.canvas import Sprite
from bot.render.paint.geometry import Box
from bot.render.paint.strokes import Line
from bot.render.stage import Disc, Stage

QUIET, UNIT, BOLD = range(3)


class Label(NamedTuple):
    plate: Callable[[Style], Sprite]
    subjects: Sequence[Disc]
    leader: Line
    rank: int
    has_short: bool = False


def paint_labels(stage: Stage, labels: Sequence[Label]) -> list[Box]:
    """Returns where each went. Higher ranks choose first, then those in the thick of things."""
    if not labels:
        return []
    style = style_for(len(labels), stage.frame, short=any(label.has_short for label in labels))
    extents = [Box.holding([disc.centre for disc in label.subjects]) for label in labels]
    thick = np.mean([extent.centre for extent in extents], axis=0).tolist()
    placed = []
    for label, extent in sorted(
        zip(labels, extents, strict=True),
        key=lambda pair: (-pair[0].rank, math.dist(pair[1].centre, thick)),
    ):
        plate = label.plate(style)
        box = stage.space.claim(plate.size, extent.grown(label.subjects[0].radius))
        stage.lead(box, _nearest(label.subjects, box), label.leader)
        placed.append((plate, box))
    for plate, box in placed:
        stage.canvas.stamp(plate, box[:2])
    return [box for _, box in placed]


def _nearest(subjects: Sequence[Disc], label: Box) -> Disc:
    middle = label.centre

    def remoteness(disc: Disc) -> float:
        return (
            math.dist(label.nearest(disc.centre), disc.centre) + math.dist(middle, disc.centre) / 9
        )

    return min(subjects, key=remoteness)
