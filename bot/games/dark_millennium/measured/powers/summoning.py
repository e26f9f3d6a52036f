"""Daemons made from the wounds that a power deals."""

from bot.dice.faces import counted
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.dark_millennium.army import forces, wargear
from bot.games.dark_millennium.army.armies import Recruit
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.fights import fear
from bot.games.dark_millennium.measured.moves import moving
from bot.games.dark_millennium.psychic.casts import Cast
from bot.tabletop import templates
from bot.tabletop.asking import setting_down
from bot.tabletop.geometry import apart
from bot.tabletop.movement.marching import March
from bot.tabletop.units import MOST_MODELS, Unit

# How far from the first victim they may be set down, where the ground is crowded.
ELBOW_ROOM = 12
# How far from where they appear the daemons may be put into combat.
POUNCE = 6


def summon(toll: Toll, cast: Cast) -> None:
    battle = toll.battle
    count = min(MOST_MODELS, toll.wounds // battle.figure(cast.power, "wounds_per_daemon"))
    if count and cast.models:
        toll.afterwards(lambda play: _appear(play, cast, count))


def _appear(play: Action, cast: Cast, count: int) -> None:
    battle, name = play.state, cast.rule.summons
    profile = wargear.troop_named(name)
    assert profile
    profiles = (profile.model_copy(update={"count": count}),)
    recruit = Recruit(name=f"{name}s", kind="squad", points=0, profiles=profiles)
    side, first = cast.wielder, battle.model(cast.models[0])
    caster = battle.units[cast.caster]
    seat = battle.seat(caster.seat) if caster.side == side else battle.seats_on(side)[0]
    unit = forces.enlist(battle, seat, recruit)
    march = setting_down.at(
        battle, unit, first.at, templates.shape_of(templates.blast(first.at, ELBOW_ROOM))
    )
    if march is None:
        forces.dismiss(battle, unit)
        return
    battle.settle(unit, moving.facing_the_enemy(battle, unit.living, march))
    play.trace(templates.spotlight(unit))
    play.announce("summoned", f"{bold(counted(count, name))} rose from the wounds.")
    if _prey(battle, unit, first.unit):
        play.ask(Pounce(side=side, unit=unit.id, victims=first.unit))


def _prey(battle: Battle, daemons: Unit, victims: int) -> March | None:
    prey = battle.units[victims]
    if not (prey.present and daemons.present and apart(daemons.living, prey.living) <= POUNCE):
        return None
    return battle.charge(daemons.living, prey.living, POUNCE)


class Pounce(Question, tag="dm.pounce"):
    unit: int
    victims: int

    def task(self, view: Battle) -> str:
        return "place the summoned daemons"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        daemons, prey = view.units[self.unit], view.units[self.victims]
        march = _prey(view, daemons, prey.id)
        options = [Option("fight", f"In combat with {prey.name}", True)] if march else []
        prompt = f"Where do the {bold(daemons.name)} stand? They do not count as charging."
        fights = form.choice("play", prompt, [*options, Option("pass", "Where they are", False)])

        def place(play: Action) -> None:
            did = f"fell on {prey.name}" if fights else "stood where they rose"
            play.announce("placed", f"{daemons.name} {did}.")
            if fights and march:
                moving.make(play, march)
                fear.face(play, prey, daemons)

        return place
