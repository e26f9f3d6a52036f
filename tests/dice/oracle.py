"""Random rolls, each as our notation and as icepool's own die."""

import operator

import icepool
from icepool import Die, d

from bot.dice.odds.exact import odds

RELATIONS = {">=": operator.ge, "<=": operator.le, "=": operator.eq}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
SPECIAL = {
    "d66": 10 * d(6) + d(6),
    "artillery": Die([2, 4, 6, 8, 10, 0]),
    "2 sustained": 2 @ Die([1, 1, 2, 2, 3, 0]),
}


def pool(rng, endless=True):
    count, sides = rng.randint(1, 4), rng.choice([3, 4, 6, 8])
    text, die = f"{count}d{sides}", d(sides)
    if rng.random() < 0.4:
        up_to, once = rng.randint(1, sides - 2), rng.random() < 0.5
        text += f"{'r' if once else 'rr'}{up_to}"
        die = die.reroll(range(1, up_to + 1), depth=1 if once else "inf")
    depth, exploding = 0, [sides]
    if endless and count <= 2 and sides >= 6 and "rr" not in text and rng.random() < 0.6:
        text += "!"
        depth = odds(text).cut_off.depth
    elif rng.random() < 0.3:
        depth, exploding = 1, [sides - 1, sides]
        text += f"eo{sides - 1}"
    kept, end = rng.randint(1, count), rng.choice(["h", "l", "", ""])
    text += f"k{end}{kept}" * bool(end)
    relation, score = rng.choice([*RELATIONS, "", "", ""]), rng.randint(1, sides)
    text += f"{relation}{score}" * bool(relation)

    def worth(face):
        return int(RELATIONS[relation](face, score)) if relation else face

    if end:
        dice = die.explode(exploding, depth=depth, end=0).pool(count)
        return text, (dice.highest(kept) if end == "h" else dice.lowest(kept)).sum(worth)

    def chain(left):
        more = chain(left - 1) if left else 0
        return die.map(lambda face: worth(face) + (more if face in exploding else 0))

    return text, count @ chain(depth)


def expression(rng, depth=2):
    kind = rng.randrange(8) if depth else 0
    if kind <= 1:
        return pool(rng, endless=depth > 0)
    if kind == 2:
        return rng.choice(list(SPECIAL.items()))
    text, die = expression(rng, depth - 1)
    number = rng.randint(1, 6)
    if kind == 3:
        return f"-({text})/(d2+{number})", -die // (d(2) + number)
    if kind == 4:
        return f"({text})>={number}", (die >= number).if_else(1, 0)
    sign = rng.choice(list(ARITHMETIC))
    other, other_die = pool(rng, endless=False) if kind > 5 else (number, number)
    return f"({text}){sign}{other}", ARITHMETIC[sign](die, other_die)


def attack(rng):
    amounts = [("1", Die([1])), ("3", Die([3])), ("d3", d(3)), ("2d3+1", 2 @ d(3) + 1)]
    (attacks, attacks_die), (damage, damage_die) = rng.choices(amounts, k=2)
    text, through = f"attack {attacks} 7th damage {damage}", Die([True])
    for step in ("hit", "wound", "save"):
        need, modifier = rng.randint(2, 6), rng.randint(-1, 1)
        fails = [face for face in range(1, 7) if face == 1 or face + modifier < need]
        clause, rerolled = rng.choice([("", []), ("reroll ones", [1]), ("reroll all", fails)])
        text += f" {step} {need}+ {modifier:+} {clause}"
        faces = Die([d(6) if face in rerolled else face for face in range(1, 7)])
        failed = faces.map(lambda face, fails=fails: face in fails)
        through &= failed if step == "save" else ~failed
    each = through.if_else(damage_die, 0).simplify()
    if rng.random() < 0.3:
        return text, attacks_die @ each
    wounds, models = rng.randint(1, 4), rng.randint(1, 5)

    def deal(lost, amount):
        return min(lost + amount, (lost // wounds + 1) * wounds, wounds * models)

    dealt = attacks_die.map(lambda count: icepool.map(deal, 0, each, repeat=count))
    return f"{text} w{wounds} models {models}", dealt
