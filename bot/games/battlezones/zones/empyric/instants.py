"""The 12 events that are resolved at once."""

from collections.abc import Callable
from functools import partial

from bot.compendium.entry import Entry
from bot.editions.attacks.toll import Toll
from bot.editions.rules import throws
from bot.editions.rules.records import Lasting
from bot.engine.events import EVERYONE
from bot.engine.wording import bold, listed
from bot.games.battlezones.psychic import psykers
from bot.games.battlezones.psychic.summoning import Summon
from bot.games.battlezones.psychic.testing import PsychicTest, WarpRule
from bot.games.battlezones.warzone import BOOK, Action, Warzone
from bot.games.battlezones.zones.empyric import choices
from bot.games.battlezones.zones.empyric.persistent import NO_PSYKER
from bot.games.battlezones.zones.rolls import at_random, die_each, mishap

APOTHEOSIS = "psychic-apotheosis"


def _apotheosis(play: Action, entry: Entry) -> None:
    battle = play.state
    heroes = (u for u in battle.units_of(battle.active) if u.alive and battle.has(u, "character"))
    if not (unit := at_random(play, [u for u in heroes if not battle.sheets[u.id].psyker])):
        play.announce("empyric", "No Character is there to awaken.")
        return
    psykers.awaken(battle, unit, entry.number("attempts"))
    battle.effects.append(Lasting(source=entry.title, key=entry.key, unit=unit.id))
    play.announce("empyric", f"{bold(unit.name)} is now a psyker.")


class Untrained(WarpRule, on=f"{BOOK}/{APOTHEOSIS}"):
    def imperils(self, view: Warzone, test: PsychicTest) -> str:
        awakened = view.lasts(APOTHEOSIS, view.units[test.unit])
        return view.title(APOTHEOSIS) if awakened and test.failed(view) else ""


def _regeneration(play: Action, entry: Entry) -> None:
    battle, healed = play.state, []
    for model in battle.standing():
        if lost := battle.profile(model).stats.get("W", 1) - model.wounds:
            model.wounds += min(lost, entry.number("wounds"))
            healed.append(f"{battle.name_of(model)} (W{model.wounds})")
    play.announce("empyric", f"Healed: {listed(healed)}." if healed else "Nobody is wounded.")


def _feedback(play: Action, entry: Entry) -> None:
    toll, units = Toll(play), psykers.on_table(play.state)
    for unit in units:
        adepts = psykers.adepts(play.state, unit)
        toll.risk(unit, entry.number("needs"), entry.figures["mortal_wounds"], adepts)
    toll.close("empyric", "" if units else NO_PSYKER)


def _conduit(play: Action, entry: Entry) -> None:
    if unit := at_random(play, psykers.on_table(play.state)):
        play.announce("empyric", f"{bold(unit.name)} is the conduit.")
        play.then(choices.Channel(side=unit.side, unit=unit.id))
    else:
        play.announce("empyric", NO_PSYKER)


def _transform(play: Action, entry: Entry, contested: bool) -> None:
    """What the psyker becomes is his own player's, unless the players roll off for it."""
    if not (unit := at_random(play, psykers.on_table(play.state))):
        play.announce("empyric", NO_PSYKER)
        return
    over, rolled = psykers.test_will(play, unit, entry.key)
    if over < 0:
        play.announce("empyric", f"{rolled}, and resisted.")
        return
    toll, model, [fate] = Toll(play), psykers.adept(play.state, unit), entry.play["summons"]
    play.announce("empyric", f"{rolled}, and turned into a {bold(fate)}.")
    side = throws.roll_off(play, f"the {fate}") if contested else unit.side
    play.then(Summon(side=side, key=entry.key, near=model.at))
    toll.slay(model)
    toll.close("empyric", "")


def _stun(play: Action, entry: Entry) -> None:
    battle = play.state
    rolled, dice = die_each(play, psykers.on_table(battle))
    lines = [f"A power is lost on a {entry.number('needs')}: {dice}." if rolled else NO_PSYKER]
    for unit in (unit for unit, face in rolled if face >= entry.number("needs")):
        for _ in psykers.known(battle, unit)[: entry.number("powers")]:
            name = play.pick([power.name for power in psykers.known(battle, unit)], EVERYONE)
            psykers.forget(battle, unit, name)
            lines.append(f"{unit.name} has lost {bold(name)}.")
    play.announce("empyric", "\n".join(lines))


def _summon(play: Action, entry: Entry) -> None:
    play.then(Summon(side=throws.roll_off(play, "the daemons"), key=entry.key))


INSTANTS: dict[str, Callable[[Action, Entry], None]] = {
    APOTHEOSIS: _apotheosis,
    choices.TUNNEL: lambda play, entry: play.then(choices.Tunnel(side=play.state.active)),
    "warp-regeneration": _regeneration,
    "empyric-feedback": _feedback,
    "conduit-of-the-immaterium": _conduit,
    choices.RESURRECTION: lambda play, entry: play.then(choices.Raise(side=play.state.active)),
    "uncontrolled-mutation": partial(_transform, contested=True),
    "dark-possession": partial(_transform, contested=False),
    "warp-blast": lambda play, entry: mishap(play, entry.key, play.state.on_table()),
    "psychic-stun": _stun,
    "daemontide": _summon,
    "empyric-breach": _summon,
}
