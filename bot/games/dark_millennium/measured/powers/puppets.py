"""Powers after which their caster's player acts with another model."""

from collections.abc import Iterator
from dataclasses import replace

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import psychic, vehicles
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.fire import firing
from bot.games.dark_millennium.measured.fire.aiming import Aiming, guided
from bot.games.dark_millennium.measured.fire.opening_fire import Fire, Order
from bot.games.dark_millennium.measured.fire.shots import Shot, best
from bot.games.dark_millennium.measured.moves import moving
from bot.games.dark_millennium.measured.powers import victims
from bot.games.dark_millennium.measured.powers.shifting import Shifting
from bot.games.dark_millennium.psychic.casts import Cast


def guide(toll: Toll, cast: Cast) -> None:
    for model in victims.of(toll, cast):
        toll.play.ask(GuidedShot(side=cast.wielder, model=model.id, force=cast.force))


def _shot_options(view: Battle, found: Iterator[list[Shot]]) -> Iterator[Option[Shot | None]]:
    for shots in filter(None, found):
        shot = max(best(view, shots), key=lambda shot: shot.kills(view))
        target = view.unit_of(shot.victims[0])
        detail = f"{shot.arm.name}, {view.ground.length(shot.range)}"
        yield Option(f"u{target.id}", f"Shoot {target.name}", shot, detail)


def _hold_fire(play: Action) -> None:
    play.announce("held", "No shot was fired.")


class GuidedShot(Question, tag="dm.guided-shot"):
    model: int
    force: int

    def task(self, view: Battle) -> str:
        return "take the guided shot"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        model, aiming = view.model(self.model), guided(view, self.force)
        found = aiming.targets([model]) if model.alive else iter(())
        options = [*_shot_options(view, found), Option("pass", "Do not shoot", None)]
        paid = " The Force spent is too little for a heavy weapon." if aiming.light else ""
        prompt = f"What does {bold(view.name_of(model))} shoot at?{paid}"
        shot = form.choice("target", prompt, options)
        return Fire(orders=[Order.of(shot)], guided=True).open if shot else _hold_fire


def domination(toll: Toll, cast: Cast) -> None:
    battle, card = toll.battle, toll.battle.entry(cast.power)
    for victim in victims.of(toll, cast):
        nerve = None if vehicles.is_exposed(battle, victim) else card.number("crew_leadership")
        if psychic.succumbs(toll, cast, victim, nerve):
            toll.say(f"{battle.name_of(victim)} is {bold('dominated')}")
            toll.play.ask(Dominate(side=cast.wielder, model=victim.id))


def _at_others(shots: list[Shot]) -> list[Shot]:
    """A dominated model will shoot its friends, but not itself."""
    spared = (replace(s, victims=[m for m in s.victims if m is not s.firer]) for s in shots)
    return [shot for shot in spared if shot.victims]


class Dominate(Question, tag="dm.dominate"):
    model: int

    def task(self, view: Battle) -> str:
        return "command the dominated model"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        model, side = view.model(self.model), enemy_of(self.side)
        found = Aiming(view, compelled=True).targets([model], side) if model.alive else iter(())
        options: list[Option[Shot | str | None]] = [*_shot_options(view, map(_at_others, found))]
        if model.alive and not modifiers.why_still(view, model):
            options.append(Option("move", "Move it…", "move"))
        options.append(Option("pass", "Do nothing", None))
        deed = form.choice("play", f"What does {bold(view.name_of(model))} do?", options)
        if isinstance(deed, str):
            reach = moving.paces(view, [model])[0]
            return Shifting(view, self.side, [model], reach).ask(form)
        if deed is None:
            return _hold_fire
        return lambda play: firing.shoot(play, [deed], firing.Volley(Toll(play)))
