"""A Wave Serpent's Warp Wave shields its front, until it is fired."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from bot.dice.faces import counted
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Area
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Fact
from bot.engine.wording import bold
from bot.games.netepic.abilities.holding import borne, tags
from bot.games.netepic.armies.cards import AUTOMATIC, Weapon
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.harm import Hit, Toll
from bot.games.netepic.fire.aiming import IGNORING
from bot.games.netepic.flags import flag, flagged
from bot.games.netepic.modifiers import may
from bot.games.netepic.moves import strides
from bot.games.netepic.records import Deed, Mark
from bot.games.netepic.rules import Case, Rule
from bot.games.netepic.tables import table_of
from bot.games.netepic.terrain.buildings import Battering
from bot.tabletop import templates
from bot.tabletop.asking.previews import Course
from bot.tabletop.geometry import along, in_arc
from bot.tabletop.units import Model, Unit

KEY, WAVE = "wave-serpent", "Warp Wave"


def _is_up(view: Epic, model: Model) -> bool:
    return bool(borne(view, model, "warp wave")) and not flagged(view, view.units[model.unit], WAVE)


def _senders(view: Epic, unit: Unit) -> list[Model]:
    ready = (model for model in unit.living if _is_up(view, model) and may(view, "fire", model))
    locked = table_of(view).engaged(pinned=view.agreed(IGNORING))
    return [model for model in ready if model.id not in locked]


def _looks_over(view: Epic, firer: Model) -> bool:
    return view.stand(firer).kind in ("flier", "titan")


class WarpWaves(Rule, key=KEY):
    def forbids(self, view: Epic, deed: Deed, case: Case) -> str:
        firer, serpent = case.model, case.foe_model
        if not (deed == "shoot at" and firer and serpent and _is_up(view, serpent)):
            return ""
        if case.indirect or _looks_over(view, firer) or not view.measured:
            return ""
        is_ahead = in_arc(serpent, firer.at, view.figure("side-and-rear-shots", "arc"))
        return f"Its {WAVE} stops shots from the front." * is_ahead

    def cautions(self, view: Epic, unit: Unit, target: Unit) -> Iterator[str]:
        if _is_up(view, target.living[0]) and not _looks_over(view, unit.living[0]):
            yield f"Its {WAVE} stops shots from the front."

    def actions(
        self, view: Epic, form: Form, unit: Unit, instead_of: Literal["move", "fire"]
    ) -> Iterator[Option[Course]]:
        if instead_of == "move" and unit.present and _senders(view, unit):
            foes = [u for u in view.on_table(enemy_of(unit.side)) if view.kind(u) != "flier"]
            if foes:
                aim = partial(_aim, view, form, unit, foes)
                yield Option("wave", f"Fire the {WAVE}…", aim, "before moving")


def _aim(view: Epic, form: Form, unit: Unit, foes: list[Unit]) -> Effect:
    rule, table = view.entry(KEY), table_of(view)
    far = f"{rule.figures['wave_dice']} × {view.ground.length(rule.number('wave_times'))}"
    prompt = f"Towards whom? It goes {far}, through friend and foe."
    nearest = table.may_reach(unit.living, foes, view.ground.width + view.ground.depth)
    target = form.choice("target", prompt, [foe.option() for foe in nearest])
    return partial(_fire, unit, target)


def _fire(unit: Unit, target: Unit, play: Action) -> None:
    battle, length = play.state, play.state.ground.length
    reach = play.roll_figure(KEY, "wave_dice", by=unit.side) * battle.figure(KEY, "wave_times")
    width, lane = battle.figure(KEY, "wave_width") * len(_senders(battle, unit)), None
    if battle.measured:
        start, end = (along(unit.at, target.at, far) for far in (width / 2, reach - width / 2))
        lane = templates.line(start, end, width, side=unit.side)
        play.trace(lane)
    flag(battle, unit, WAVE)
    size = f"{length(reach)} long and {length(width)} wide"
    who = strides.on_orders(battle, unit)
    play.announce("wave", f"{who} sent its {WAVE} at {bold(target.name)}, {size}.")
    strides.move_on(play, unit)
    wrecker = Weapon(name=WAVE, range=1, to_hit=AUTOMATIC)
    play.then(
        Wave(side=unit.side, unit=unit.id, target=target.id, lane=lane),
        Battering(side=unit.side, weapon=wrecker, area=lane),
    )


class Wave(Fact, tag="ne.warp-wave"):
    unit: int
    target: int
    # The players' own table has none.
    lane: Area | None

    def task(self, view: Epic) -> str:
        return f"say who is in the way of the {WAVE}"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        serpents, under = view.units[self.unit], table_of(view).under
        seen = under(form, self.lane, view.units[self.target], cover_counts=False)
        swept = [one.model for one in seen if one.model.unit != self.unit]

        def sweep(play: Action) -> None:
            toll = Toll(play, f"The {WAVE} covers {counted(len(swept), 'stand')}.", serpents)
            for model in swept:
                _buffet(toll, serpents.members[0], model)
            toll.close()

        return sweep


def _buffet(toll: Toll, serpent: Model, model: Model) -> None:
    view = toll.battle
    if "titan" in tags(view, model):
        toll.strike(Hit("other", serpent, tsm=view.figure(KEY, "wave_titan_tsm")), model)
        return
    if toll.makes(serpent, view.figure(KEY, "wave_to_hit"), "Hits"):
        toll.strike(Hit("other", serpent), model)
    if model.alive:
        view.mark(view.units[model.unit], Mark(source=WAVE, model=model.id, bans=("move", "fire")))
        toll.note(f"{view.units[model.unit].name}: those under it neither move nor fire this turn.")
