"""The table as a picture."""

import numpy as np

from bot.engine.scene import Scene
from bot.render.alt import describe_board
from bot.render.backdrop import backdrop
from bot.render.canvas import Canvas
from bot.render.captions import footer, header
from bot.render.frame import HEADER, Frame
from bot.render.layout import lay_out
from bot.render.picture import Picture, encode


def draw_board(scene: Scene) -> Picture:
    frame = Frame.of(scene)
    width = frame.size[0]
    strips = (
        header(scene.title, scene.sides, width).pixels,
        backdrop(frame, scene.terrain, scene.zones).pixels[HEADER:],
        footer(scene.notes, width).pixels,
    )
    canvas = Canvas(np.concatenate(strips))
    layout = lay_out(scene, frame)
    for mark in layout.marks:
        canvas.stamp(*mark)
    for sprite, box in (*layout.units, *layout.labels):
        canvas.stamp(sprite, box[:2])
    return Picture(encode(canvas.image()), describe_board(scene))
