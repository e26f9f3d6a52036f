"""Where the table lies in the picture, and how inches become pixels."""

from dataclasses import dataclass

from bot.engine.scene import Point, Scene
from bot.render.geometry import XY, Box, clamp

MARGIN = 24
HEADER = 76
RULER = 44
LEFT, TOP = RULER + 20, HEADER + RULER
LARGEST_TABLE = (1512, 1092)
SMALLEST_STAGE = (1092, 420)  # even a sliver of a table needs room for its title and labels


@dataclass(frozen=True)
class Frame:
    width: float  # inches
    depth: float
    scale: float  # pixels an inch
    table: Box
    stage: Box  # where labels may go

    @classmethod
    def of(cls, scene: Scene) -> "Frame":
        width, depth = clamp(scene.width, 1, 1e5), clamp(scene.depth, 1, 1e5)
        scale = min(LARGEST_TABLE[0] / width, LARGEST_TABLE[1] / depth)
        across, down = max(1, round(width * scale)), max(1, round(depth * scale))
        stage_across, stage_down = max(across, SMALLEST_STAGE[0]), max(down, SMALLEST_STAGE[1])
        left, top = LEFT + (stage_across - across) // 2, TOP + (stage_down - down) // 2
        table = Box(left, top, left + across, top + down)
        return cls(
            width, depth, scale, table, Box(LEFT, TOP, LEFT + stage_across, TOP + stage_down)
        )

    @property
    def size(self) -> tuple[int, int]:
        return int(self.stage.right) + MARGIN, int(self.stage.bottom) + MARGIN

    @property
    def base_radius(self) -> int:
        """Of a trooper: a little over life size, and never too small to see."""
        return round(clamp(self.scale * 0.57, 10, 22))

    def rulers(self) -> list[Box]:
        left, top, right, bottom = self.table
        return [Box(left, top - RULER, right, top - 4), Box(left - RULER, top, left - 4, bottom)]

    def on_table(self, point: Point) -> XY:
        """Pixels from the table's corner."""
        return clamp(point.x, 0, self.width) * self.scale, clamp(
            point.y, 0, self.depth
        ) * self.scale

    def pixel(self, point: Point) -> XY:
        """Pixels from the picture's corner. A point off the table is shown at its edge."""
        x, y = self.on_table(point)
        return round(self.table.left + x), round(self.table.top + y)

    def length(self, inches: float) -> float:
        return clamp(inches * self.scale, 0, self.table.width + self.table.height)
