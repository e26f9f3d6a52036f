"""The cards that change the troops themselves: their nerve, or their wargear."""

from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.wording import bold
from bot.games.dark_millennium import losses
from bot.games.dark_millennium.army import wargear
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.fights import flight, morale
from bot.games.dark_millennium.measured.stratagems.card import OnUnit, Played
from bot.games.dark_millennium.psychic.psykers import FORCE_WEAPONS
from bot.tabletop.units import LONGEST_NAME, Unit


class CravenCowardice(OnUnit):
    needs = "an enemy squad that is broken or shaken"

    def fits(self, view: Battle, seat: Seat, unit: Unit) -> bool:
        squad = unit.side != seat.side and unit.present and not unit.is_single
        return squad and (unit.broken or unit.shaken)

    def affect(self, play: Action, unit: Unit, played: Played) -> None:
        if unit.broken:
            flight.remove(play, unit, "fled for good")
        else:
            play.announce("broken", f"{bold(unit.name)} broke.")
            flight.rout(play, unit)


class InsaneCourage(OnUnit):
    moment, needs = "in your rally phase", "a broken squad of yours that may try to rally"

    def is_due(self, view: Battle, seat: Seat) -> bool:
        return view.phase == "rally" and view.active == seat.side and view.stage == "turn"

    def fits(self, view: Battle, seat: Seat, unit: Unit) -> bool:
        squad = unit.side == seat.side and unit.present and not unit.is_single
        return squad and unit.broken and not morale.why_not_rally(view, unit)

    def affect(self, play: Action, unit: Unit, played: Played) -> None:
        unit.broken = False
        for model in unit.living:
            play.state.mark(model, "inspired", "movement-begins")
        play.announce("rally", f"{bold(unit.name)} rallied.")
        losses.settle(play, unit)


class SpecialIssue(OnUnit):
    needs = "a character"

    def fits(self, view: Battle, seat: Seat, unit: Unit) -> bool:
        return unit.seat == seat.id and unit.kind == "character"

    def ask_more(self, view: Battle, form: Form, unit: Unit, played: Played) -> Played:
        prompt = "Draw a Wargear card that nobody took, from your own set. What is it called?"
        return played.choosing(name=form.text("name", prompt, LONGEST_NAME, "Wargear"))

    def affect(self, play: Action, unit: Unit, played: Played) -> None:
        play.state.mark(unit.members[0], "special issue", of=played.name)
        known = _equip(play.state, unit, played.name)
        how = "The bot applies it" if known else "The bot does not know it, so use /adjust"
        play.announce("wargear", f"{unit.name} carries {bold(played.name)}. {how}.")


def _equip(battle: Battle, hero: Unit, name: str) -> bool:
    [profile], weapons = hero.profiles, wargear.weapon_named(name)
    if wargear.armour_named(name):
        hero.profiles = (wargear.equipped(profile, [name]),)
    elif weapons:
        hero.profiles = (wargear.equipped(profile, weapons=profile.weapons + weapons),)
        if (psyker := battle.psykers.get(hero.id)) and weapons[0] in FORCE_WEAPONS:
            psyker.weapon = psyker.weapon or weapons[0]
    return hero.profiles != (profile,)
