"""Finding each label a clear spot near the thing it names."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.render.geometry import XY, Box

Floats = NDArray[np.float32]

CLEARANCE = 3
SEARCH_STEP = 16
# Costs are in pixels of distance. Covering anything costs more than any walk across the table.
HIDING_LABEL, HIDING_MODELS, HIDING_LINE = 1000.0, 50.0, 0.03
TOO_COSTLY = 250

# Ways round a box, best first: below, above, beside, then off centre and the corners.
_SIDES: list[XY] = [(0, 1), (0, -1), (1, 0), (-1, 0)]
_SIDES += [(x * hand, y) for x in (0.3, 0.6, 0.95) for y in (1, -1) for hand in (1, -1)]
_GAPS = (7, 24, 46, 76, 112)
_WAYS = np.array([side for _ in _GAPS for side in _SIDES], np.float32)
_WAY_GAPS = np.repeat(np.array(_GAPS, np.float32), len(_SIDES))[:, None]


class Request(NamedTuple):
    size: tuple[int, int]
    beside: Box


def place(
    requests: Sequence[Request], models: Sequence[Box], lines: Sequence[Box], stage: Box
) -> list[Box]:
    """A box on the stage for each request; the earlier ones get the better spots."""
    taken = np.zeros((len(models) + len(lines) + len(requests), 4), np.float32)
    weights = np.repeat(
        np.array([HIDING_MODELS, HIDING_LINE, HIDING_LABEL], np.float32),
        [len(models), len(lines), len(requests)],
    )
    count = len(models) + len(lines)
    taken[:count] = np.reshape([*models, *lines], (-1, 4))
    placed = []
    for request in requests:
        for search in (_nearby, _anywhere):
            corners = search(request, stage)
            costs = _distance(corners, request)
            costs += _covered(corners, request, taken[:count]) @ weights[:count]
            if costs.min() < TOO_COSTLY:
                break
        left, top = corners[costs.argmin()].tolist()
        placed.append(Box(left, top, left + request.size[0], top + request.size[1]))
        taken[count] = placed[-1]
        count += 1
    return placed


def _nearby(request: Request, stage: Box) -> Floats:
    (width, height), beside = request
    reach = np.array([(beside.width + width) / 2, (beside.height + height) / 2], np.float32)
    centred = np.array(Box.around(beside.centre, width, height)[:2], np.float32)
    corners: Floats = (centred + _WAYS * (reach + _WAY_GAPS)).round()
    np.maximum(corners, stage[:2], out=corners)
    np.minimum(corners, (stage.right - width, stage.bottom - height), out=corners)
    return corners


def _anywhere(request: Request, stage: Box) -> Floats:
    width, height = request.size
    lefts = np.arange(stage.left, stage.right - width + 1, 2 * SEARCH_STEP, dtype=np.float32)
    tops = np.arange(stage.top, stage.bottom - height + 1, SEARCH_STEP, dtype=np.float32)
    grid = np.stack(np.meshgrid(lefts, tops), axis=-1).reshape(-1, 2)
    return np.concatenate([_nearby(request, stage), grid])


def _distance(corners: Floats, request: Request) -> Floats:
    """The gap between label and subject, and a little more for being off centre."""
    (width, height), beside = request
    across = abs(corners[:, 0] + (width / 2 - beside.centre[0]))
    down = abs(corners[:, 1] + (height / 2 - beside.centre[1]))
    gap_across = np.maximum(across - (width + beside.width) / 2, 0)
    gap_down = np.maximum(down - (height + beside.height) / 2, 0)
    distance: Floats = np.hypot(gap_across, gap_down) + 0.15 * across
    return distance


def _covered(corners: Floats, request: Request, boxes: Floats) -> Floats:
    """The area of each box (a column) that the label would hide from each corner (a row)."""
    left, top = corners[:, :1] - CLEARANCE, corners[:, 1:] - CLEARANCE
    width, height = (side + 2 * CLEARANCE for side in request.size)
    across = np.minimum(left + width, boxes[:, 2]) - np.maximum(left, boxes[:, 0])
    down = np.minimum(top + height, boxes[:, 3]) - np.maximum(top, boxes[:, 1])
    area: Floats = np.maximum(across, 0) * np.maximum(down, 0)
    return area
