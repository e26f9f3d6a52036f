"""What must hold after any move, on seeded tables that are crowded on purpose."""

from math import dist
from random import Random

import pytest
import shapely

from bot.tabletop.geometry import LEEWAY, TOUCH, apart, circles, gaps, offset
from bot.tabletop.ground.layout import footprint, zone_shape
from bot.tabletop.movement.marching import charge, is_coherent, march, set_down
from bot.tabletop.movement.routes import Going
from bot.tabletop.templates import blast, covers, line

KINDS = ["building", "building", "woods", "ruins", "wall"]
SHAPES = [(10, 0.5), (10, 0.5), (5, 0.5), (20, 0.5), (1, 0.5), (1, 2), (3, 1)]
MOVES = 60


class Skirmish:
    def __init__(self, inches, seed):
        self.inches, self.random = inches, Random(seed)
        pick, size = self.random.choice, lambda: self.random.randint(1, 9)
        self.ground = inches.table(*((pick(KINDS), *self.spot(), size(), size()) for _ in range(8)))
        ends = inches.at(*self.spot()), inches.at(*self.spot())
        self.barriers = pick([[], [], [blast(ends[0], inches(6))], [line(*ends, inches(0.5))]])
        self.sides = [], []
        for number in range(10):
            models, side = inches.squad(0, 0, *pick(SHAPES)), number % 2
            going, at = self.going(side, models), inches.at(*self.spot())
            if placed := set_down(going, models, at, pick(range(360)), inches(2)):
                placed.apply(models)
                check_standing(going, models)
                assert is_coherent(models, inches(2))
                self.sides[side].append(models)

    def spot(self):
        return self.random.uniform(0, 45), self.random.uniform(0, 35)

    def going(self, side, movers):
        friends, enemies = (
            [model for unit in self.sides[whose] if unit is not movers for model in unit]
            for whose in (side, 1 - side)
        )
        return Going(self.ground, friends, enemies, self.barriers)

    def move(self):
        inches, random = self.inches, self.random
        side, allowance = random.randrange(2), inches(random.choice([2, 4, 8, 12]))
        models = random.choice(self.sides[side])
        if len(models) > 3 and random.random() < 0.2:
            models.pop(random.randrange(len(models)))
        going, before = self.going(side, models), [model.model_copy() for model in models]
        victims = min(self.sides[1 - side], key=lambda unit: apart(unit, models))
        self.charged = random.random() < 0.3 and charge(going, models, victims, allowance)
        waypoints = [inches.at(*self.spot()) for _ in range(random.randint(1, 2))]
        moved = self.charged or march(going, models, waypoints, allowance, inches(2))
        moved.apply(models)

        check_standing(going, models)
        assert moved.cost <= allowance
        for was, model in zip(before, models, strict=True):
            assert dist(was.at, model.at) <= allowance + 2 * LEEWAY
            assert all(covers(area, was.at) == covers(area, model.at) for area in self.barriers)
        assert is_coherent(models, inches(2)) or not is_coherent(before, inches(2))
        if self.charged:
            assert apart(models, victims) <= TOUCH
        elif before != models:
            assert apart(models, going.enemies) > inches(1)
        if moved.cost and len(models) == 1 and not self.charged:
            assert dist(moved.path[-1], models[0].at) <= 2 * LEEWAY


def check_standing(going, models):
    bases, ground = circles(models), going.ground
    assert (gaps(bases, circles([*going.friends, *going.enemies])) >= -LEEWAY).all()
    assert (gaps(bases, bases) < -LEEWAY).sum() == len(models)
    buildings = [footprint(piece) for piece in ground.terrain if piece.kind == "building"]
    for model in models:
        assert all(ground.holds(offset(model.at, way, model.radius)) for way in (0, 90, 180, 270))
        assert not shapely.dwithin(buildings, shapely.Point(model.at), model.radius - LEEWAY).any()


@pytest.mark.parametrize("seed", range(4))
def test_every_move_ends_legally(inches, seed):
    skirmish = Skirmish(inches, f"{inches.unit}{seed}")
    for _ in range(MOVES):
        skirmish.move()


@pytest.mark.parametrize("seed", range(2))
def test_an_army_deploys_within_its_zone(inches, seed):
    random, ground, army = Random(seed), inches.table(("building", 30, 6, 6, 5)), []
    zone = zone_shape(ground.zones[0])
    for _ in range(12):
        models, going = inches.squad(0, 0, *random.choice(SHAPES)), Going(ground, army)
        at = inches.at(random.uniform(12, 60), random.uniform(0, 12))
        set_down(going, models, at, 180, inches(2), zone).apply(models)

        check_standing(going, models)
        assert is_coherent(models, inches(2))
        assert all(shapely.intersects_xy(zone, *model.at) for model in models)
        army += models
