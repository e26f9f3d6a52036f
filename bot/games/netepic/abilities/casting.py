"""Each psyker may use one power a turn, as the Combat Phase begins."""

from bot.compendium.entry import Entry
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Arrow
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.netepic.abilities.holding import borne, tags
from bot.games.netepic.abilities.powers import DOES, Casting, gist, power_of
from bot.games.netepic.armies.printed import dice_count
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.harm import Toll
from bot.games.netepic.fire.barrages import radius
from bot.games.netepic.fire.shots import SIX
from bot.games.netepic.modifiers import may
from bot.games.netepic.rules import Cue, Rule
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import Sighting
from bot.tabletop import templates
from bot.tabletop.units import Model


def reach_of(entry: Entry) -> int:
    """At the most."""
    if dice := entry.figures.get("range_dice"):
        return dice_count(dice) * SIX
    return int(entry.figures.get("range", 0))


def targets(view: Epic, caster: Model, entry: Entry) -> list[Sighting]:
    """One for each kind of stand in each detachment, the nearest first."""
    table, power, reach = table_of(view), power_of(entry), reach_of(entry)
    enemies = view.on_table(enemy_of(view.units[caster.unit].side))
    models = [
        model
        for unit in table.may_reach([caster], enemies, reach)
        for model in unit.living
        if not (marks := tags(view, model)) & power.immune
        and (marks & {*power.against} or not power.against)
        and may(view, "be shot", model, caster)
    ]
    unseen = bool(borne(view, caster, "second sight"))
    seen = table.sightings([caster], models, unseen=unseen).get(caster.id, [])
    found: dict[tuple[int, int], Sighting] = {}
    for one in sorted(seen, key=lambda one: one.distance):
        if one.distance <= reach:
            found.setdefault((one.model.unit, one.model.profile), one)
    return list(found.values())


class PsychicPhase(Rule, key="psychic-phase"):
    def at(self, play: Action, cue: Cue) -> None:
        battle = play.state
        if cue.moment == "turn":
            boons = battle.feats.boons.items()
            battle.feats.boons = {m: key for m, key in boons if battle.entry(key).play.get("lasts")}
        elif cue.moment == "first fire":
            battle.feats.boons = {}
            for side in (enemy_of(first := battle.initiative or 0), first):
                psykers = (model for model in battle.standing(side) if battle.stand(model).powers)
                play.then(*(Cast(side=side, psyker=model.id) for model in psykers))


class Cast(Question, tag="ne.cast"):
    psyker: int

    def powers(self, view: Epic) -> list[Option[Entry | None]]:
        caster = view.model(self.psyker)
        if not (
            caster.alive and view.units[caster.unit].present and may(view, "use powers", caster)
        ):
            return []
        return [
            Option(
                entry.key,
                entry.play.get("power_name", entry.title),
                entry,
                view.ground.length(reach_of(entry)) if reach_of(entry) else "",
                ""
                if power_of(entry).aim == "self" or targets(view, caster, entry)
                else f"{entry.title} has no target in range and sight.",
            )
            for entry in map(view.entry, view.stand(caster).powers)
        ]

    def run(self, play: Action) -> None:
        if any(not option.why_not for option in self.powers(play.state)):
            play.ask(self)

    def task(self, view: Epic) -> str:
        return f"use a power of {view.name_of(view.model(self.psyker))}, or pass"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        caster = view.model(self.psyker)
        name, unit = bold(view.name_of(caster)), view.units[caster.unit]
        powers = self.powers(view)
        usable = (option.value for option in powers if option.value and not option.why_not)
        texts = (f"{bold(entry.title)}: {gist(entry)}" for entry in usable)
        prompt = "\n".join((f"Which power does {name} use?", *texts))
        if not (entry := form.choice("play", prompt, [*powers, Option("pass", "Pass", None)])):
            return lambda play: None
        power, title = power_of(entry), entry.play.get("power_name", entry.title)
        aimed = None if power.aim == "self" else _aim(view, form, caster, entry)
        seen, area = [aimed] if aimed else [], None
        if aimed and power.aim == "template":
            table, target = table_of(view), view.units[aimed.model.unit]
            area = (
                templates.blast(aimed.model.at, radius(view), side=unit.side)
                if view.measured
                else None
            )
            seen = table.under(form, area, target)

        def cast(play: Action) -> None:
            whom = f" on {bold(_called(view, aimed.model))}" if aimed else ""
            toll = Toll(play, f"{name} used {bold(title)}{whom}.", unit)
            if aimed:
                ray = Arrow(kind="shot", path=(caster.at, aimed.model.at), side=unit.side)
                table_of(play.state).trace(play, area or ray)
            DOES[power.does](Casting(toll, entry, caster, seen))
            toll.close("power")

        return cast


def _called(view: Epic, target: Model) -> str:
    unit = view.units[target.unit]
    return view.name_of(target) if unit.profiles[1:] else unit.name


def _aim(view: Epic, form: Form, caster: Model, entry: Entry) -> Sighting:
    length, reach = view.ground.length, reach_of(entry)
    options = [
        Option(
            f"m{one.model.id}",
            _called(view, one.model),
            one,
            length(round(one.distance)) * view.measured,
        )
        for one in targets(view, caster, entry)
    ]
    aimed = form.choice("target", f"Whom, within {length(reach)}?", options)
    if "range_dice" in entry.figures and not view.measured:
        return aimed._replace(distance=form.number("distance", "How many cm away is it?", 0, reach))
    return aimed
