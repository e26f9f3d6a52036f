"""A hulk grown from a seed: rooms and junctions on a lattice, joined by a spanning tree."""

from itertools import product
from math import ceil
from random import Random

from bot.compendium.entry import Entry
from bot.engine.scene import Square
from bot.games.space_hulk.maps.compass import FACINGS, beside, facing_to
from bot.games.space_hulk.maps.deck import CORRIDOR, DOOR, OBJECTIVE, ROOM, START, WALL, read_deck
from bot.games.space_hulk.maps.missions import Mission

GENERATED = "generated-hulk"
COLUMNS, ROWS, SPACING, MARGIN = 4, 3, 6, 3
ROOM_CHANCE, LOOP_CHANCE, DOOR_CHANCE = 0.35, 0.25, 0.6
ENTRIES = 4
NODES = [Square(*node) for node in product(range(COLUMNS), range(ROWS))]


def generate(seed: int, entry: Entry) -> Mission:
    random = Random(seed)
    start = Square(0, random.randrange(ROWS))
    links, depth = _maze(start, random)
    goal = min((node for node in NODES if node.x == COLUMNS - 1), key=depth.__getitem__)
    rooms = {node: ROOM for node in NODES if random.random() < ROOM_CHANCE}
    rooms |= {start: ROOM, goal: OBJECTIVE}

    floor: dict[Square, str] = {}
    for one, other in links:
        run = _run(one, facing_to(one, other), SPACING)
        floor |= dict.fromkeys(run, CORRIDOR)
        for node, mouth in ((one, run[2]), (other, run[-3])):
            wanted = node in rooms and node != start and random.random() < DOOR_CHANCE
            # A door next to the start would split a large force as it deploys.
            if wanted and start not in (one, other):
                floor[mouth] = DOOR
    outer = [
        (node, way)
        for node, way in product(NODES, FACINGS)
        if beside(node, way) not in NODES and node.x > 1 and node != goal
    ]
    for number, (node, way) in enumerate(random.sample(outer, ENTRIES), 1):
        *stub, end = _run(node, way, MARGIN)
        floor |= dict.fromkeys(stub, CORRIDOR) | {end: str(number)}
    for node, sign in rooms.items():
        centre = _centre(node)
        floor |= dict.fromkeys([centre, *(beside(centre, way) for way in range(8))], sign)
    floor[_centre(start)] = START

    across, down = (range(min(along), max(along) + 1) for along in zip(*floor, strict=True))
    rows = tuple("".join(floor.get(Square(x, y), WALL) for x in across) for y in down)
    deck = read_deck(rows)
    march = ceil(deck.to_objective[deck.start] / entry.number("squares_a_turn"))
    return Mission(
        id=f"hulk-{seed}",
        title=f"Hulk {seed}",
        map=rows,
        objective=random.choice(("destroy", "analyse")),
        turns=march + entry.number("spare_turns"),
        first_blips=entry.number("first_blips"),
        blips=entry.number("blips"),
    )


def _maze(start: Square, random: Random) -> tuple[list[tuple[Square, Square]], dict[Square, int]]:
    """Links that join every node, with a few loops, and each node's depth in the tree."""
    pairs = [(a, b) for a in NODES for way in FACINGS if (b := beside(a, way)) in NODES]
    links, depth = [], {start: 0}
    while frontier := [(a, b) for a, b in pairs if a in depth and b not in depth]:
        old, new = random.choice(frontier)
        links.append((old, new))
        depth[new] = depth[old] + 1
    spare = [(a, b) for a, b in pairs if a < b and (a, b) not in links and (b, a) not in links]
    return links + [pair for pair in spare if random.random() < LOOP_CHANCE], depth


def _centre(node: Square) -> Square:
    return Square(MARGIN + node.x * SPACING, MARGIN + node.y * SPACING)


def _run(node: Square, way: int, length: int) -> list[Square]:
    squares = [_centre(node)]
    for _ in range(length):
        squares.append(beside(squares[-1], way))
    return squares
