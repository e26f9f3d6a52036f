"""What players can ask to see."""

from collections.abc import Iterator
from typing import NoReturn

from bot.editions import scoring
from bot.editions.attacks.gunnery import Gunnery
from bot.editions.attacks.volleys import prospects
from bot.editions.battle import Battle
from bot.editions.datasheets.sheet import Weapon
from bot.editions.movement import moves
from bot.engine.events import Section
from bot.engine.form import Form
from bot.engine.settings import changed_settings
from bot.engine.state import SIDES, Seat
from bot.engine.wording import bold, listed
from bot.refusal import Refusal
from bot.tabletop.by_hand.measuring import Tape, blast
from bot.tabletop.units import Profile, Unit


def _force(view: Battle, seat: Seat) -> str:
    if not (force := view.forces.get(seat.id)):
        return f"{bold(seat.name)} has no army yet."
    points = sum(unit.points for unit in _units(view, seat))
    command = f", {force.command_points} CP" if view.edition.has_command_points else ""
    return f"{bold(seat.name)}: {force.title}, {points} points{command}"


def _units(view: Battle, seat: Seat) -> list[Unit]:
    return view.units_of_seat(seat)


def _effects(view: Battle) -> Iterator[str]:
    for effect in view.effects:
        whom = f" on {view.units[effect.unit].name}" if effect.unit else ""
        parts = [*(f"{stat} {one}" for stat, one in effect.modifiers.items())]
        parts += (f"cannot {deed}" for deed in effect.bans)
        yield f"{bold(effect.source)}{whom}" + f": {', '.join(parts)}" * bool(parts)


def status(view: Battle, seat: Seat | None) -> list[Section]:
    settings = (f"Setting: {line}" for line in changed_settings(view))
    sections = [Section(title=view.moment, lines=[*view.conditions(), *settings])]
    for side, name in enumerate(SIDES):
        lines = [_force(view, own) for own in view.seats_on(side)]
        sections.append(
            Section(title=f"{name}: {view.score(side)} VP", lines=lines or ["No player yet."])
        )
    if view.effects:
        sections.append(Section(title="In play", lines=list(_effects(view))))
    return sections


def forces(view: Battle, seat: Seat | None) -> list[Section]:
    def line(unit: Unit) -> str:
        facts = [f"{unit.size} models"] * (unit.size > 1) + [f"{unit.points} pts"]
        facts += ["warlord"] * unit.commander
        return f"• {unit.name} ({', '.join(facts)}) {view.condition(unit)}".strip()

    return [
        Section(
            title=view.forces[own.id].title,
            lines=[_force(view, own), *map(line, _units(view, own))],
        )
        for own in view.seats
        if own.id in view.forces
    ] or [Section(title="No army has been chosen yet.")]


def characteristics(view: Battle, profile: Profile) -> str:
    rolled = view.edition.scores
    names = {"W": "HP"} if "Front" in profile.stats else {}
    return " ".join(
        f"{names.get(k, k)}{v}" + "+" * bool(v and k in rolled) for k, v in profile.stats.items()
    )


def _weapon(weapon: Weapon) -> str:
    own = {0: "", 1: "User"}.get(weapon.times, f"×{weapon.times}")
    strength = f"{own}{weapon.strength:+}" if own and weapon.strength else own or weapon.strength
    kind = "melee" if weapon.is_melee else f'{weapon.range:g}" {weapon.kind} {weapon.shots}'
    damage = [f"D\N{NBSP}{weapon.damage}"] * (weapon.damage != "1")
    # A narrow screen must not part a figure from its letter.
    figures = kind, f"S\N{NBSP}{strength}", f"AP\N{NBSP}{weapon.ap or '-'}", *damage, *weapon.rules
    return f"{weapon.name}: {', '.join(figures)}"


def datasheets(view: Battle, seat: Seat | None) -> list[Section]:
    """A player's own units, with the abilities that are his to apply."""
    if seat is None or seat.id not in view.forces:
        raise Refusal("This shows the army of a seated player. /army use chooses one.")

    def lines(unit: Unit) -> Iterator[str]:
        sheet = view.sheets[unit.id]
        yield from dict.fromkeys(characteristics(view, profile) for profile in unit.profiles)
        yield from dict.fromkeys(map(_weapon, sheet.weapons.values()))
        if sheet.psyker:
            yield f"Powers: {listed(power.name for power in sheet.psyker.powers)}"
        if sheet.abilities:
            yield f"Yours to apply: {listed(ability.name for ability in sheet.abilities)}"

    return [
        Section(title=f"{unit.name} {view.condition(unit)}".strip(), lines=list(lines(unit)))
        for unit in _units(view, seat)
        if unit.alive
    ] or [Section(title="You have no units left.")]


def mission(view: Battle, seat: Seat | None) -> list[Section]:
    entry, lines = view.entry(scoring.MISSION), []
    for marker in view.objectives():
        side = scoring.holder(view, marker)
        lines.append(f"{bold(marker.label)}: {'nobody' if side is None else view.side_name(side)}")
    return [Section(title=entry.title, lines=[entry.fill(entry.text), *lines])]


def score(view: Battle, seat: Seat | None) -> list[Section]:
    return [
        Section(
            title=f"{view.side_name(side)}: {view.score(side)} VP",
            lines=[f"{award.why}: {award.points}" for award in view.awards if award.side == side],
        )
        for side in (0, 1)
    ]


def measure(view: Battle, seat: Seat, form: Form) -> NoReturn:
    def ranges(unit: Unit) -> dict[str, float]:
        guns = {weapon.name: reach for weapon, reach in Gunnery(view, unit).ranges.items()}
        return {"Move": moves.speed(view, unit)[0], **guns}

    def remarks(unit: Unit, target: Unit) -> list[str]:
        gunnery = Gunnery(view, unit)
        if unit.side == target.side or not gunnery.ranges:
            return []
        if why_not := gunnery.why_not(target):
            return [why_not]
        shots = gunnery.best(gunnery.shots(form, target))
        return [f"Shooting as they stand: {prospects(view, shots, target)}."]

    laid = {f'Within {radius:g}"': blast(radius) for radius in (1.5, 2.5, 3, 6)}
    Tape(view, laid, ranges, remarks).measure(seat, form)
