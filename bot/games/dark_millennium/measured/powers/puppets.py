"""Powers after which their caster's player acts with another model."""

from collections.abc import Iterator

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import psychic, vehicles
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.fire.aiming import Aiming, guided
from bot.games.dark_millennium.measured.fire.opening_fire import Fire, Order
from bot.games.dark_millennium.measured.fire.shots import Shot, best
from bot.games.dark_millennium.measured.moves import moving
from bot.games.dark_millennium.measured.powers import victims
from bot.games.dark_millennium.measured.powers.shifting import Shifting
from bot.games.dark_millennium.psychic.casts import Cast
from bot.tabletop.units import Model


def guide(toll: Toll, cast: Cast) -> None:
    for model in victims.of(toll, cast):
        toll.play.ask(GuidedShot(side=cast.wielder, model=model.id, force=cast.force))


def _shot_options(aiming: Aiming, model: Model, against: int) -> Iterator[Option[Shot | None]]:
    view = aiming.battle
    for shots in aiming.targets([model], against) if model in view.standing() else ():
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
        shots = _shot_options(aiming, model, enemy_of(self.side))
        options = [*shots, Option("pass", "Do not shoot", None)]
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


def _can_walk(view: Battle, model: Model) -> bool:
    held = model.id in modifiers.locked(view) or modifiers.why_still(view, model)
    return model in view.standing() and not held


class Dominate(Question, tag="dm.dominate"):
    model: int

    def task(self, view: Battle) -> str:
        return "command the dominated model"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        model, aiming = view.model(self.model), Aiming(view, compelled=True)
        options: list[Option[Shot | str | None]] = [
            *_shot_options(aiming, model, enemy_of(self.side))
        ]
        if _can_walk(view, model):
            options.append(Option("move", "Move it…", "move"))
        options.append(Option("pass", "Do nothing", None))
        deed = form.choice("play", f"What does {bold(view.name_of(model))} do?", options)
        if isinstance(deed, str):
            reach = moving.paces(view, [model])[0]
            return Shifting(view, self.side, [model], reach).ask(form)
        return Fire(orders=[Order.of(deed)], dominated=True).open if deed else _hold_fire
