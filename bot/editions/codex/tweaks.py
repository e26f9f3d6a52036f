"""Modifiers that players give by hand, for what their codex says and the bot does not know."""

from collections.abc import Iterator, Sequence

from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.records import Lasting
from bot.engine.fields import Option
from bot.engine.form import Form

BY_HAND = "by hand"
NAMES: dict[Stat, str] = {
    "hit": "to hit",
    "wound": "to wound",
    "save": "to armour saves",
    "strength": "Strength",
    "AP": "AP",
    "damage": "Damage",
    "shots": "shot",
    "A": "Attack",
    "T": "Toughness",
    "M": "Move",
    "Ld": "Leadership",
    "advance": "to Advance or run",
    "charge": "to charge",
    "psychic": "to psychic tests",
    "deny": "to deny",
}
OF_AN_ATTACK: tuple[Stat, ...] = ("hit", "wound", "save", "strength", "AP", "damage")
# These are the target's own.
DEFENSIVE: tuple[Stat, ...] = ("save", "cover")
ONE_DIE_EACH: tuple[Stat, ...] = ("hit", "wound", "save")
WHOLE_ROLLS: tuple[Stat, ...] = ("charge", "psychic", "deny")

Tweak = tuple[Stat, Modifier]


def on_offer(stats: Sequence[Stat]) -> Iterator[Option[Tweak]]:
    def option(stat: Stat, label: str, **parts: object) -> Option[Tweak]:
        modifier = Modifier.model_validate({"source": BY_HAND, **parts})
        return Option(f"{stat}{''.join(map(str, parts.values()))}", label, (stat, modifier))

    for stat in stats:
        for add in (1, -1, -2) if stat == "hit" else (1, -1):
            yield option(
                stat, f"{'Plus' if add > 0 else 'Minus'} {abs(add)} {NAMES[stat]}", add=add
            )
        if stat in ONE_DIE_EACH:
            yield option(stat, f"Re-roll 1s {NAMES[stat]}", reroll="ones")
        if stat in (*ONE_DIE_EACH, *WHOLE_ROLLS):
            yield option(stat, f"Re-roll failures {NAMES[stat]}", reroll="failures")
    if "save" in stats:
        yield option("cover", "In cover", becomes=1)
        yield option("cover", "No cover", times=0)


def ask(form: Form, stats: Sequence[Stat]) -> list[Tweak]:
    prompt = "Which modifiers? The bot adds those that it knows by itself."
    return form.subset("modifiers", prompt, list(on_offer(stats)), offers_all=False)


def as_effects(tweaks: Sequence[Tweak], unit: int) -> Iterator[Lasting]:
    """For the length of one attack by this unit."""
    for stat, modifier in tweaks:
        yield Lasting(
            source=BY_HAND, unit=unit, modifiers={stat: modifier}, against=stat in DEFENSIVE
        )
