"""From a power's card to what it does."""

from collections.abc import Callable

from bot.engine.scene import Area, Arrow
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.damage import hazards
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.powers import (
    attacks,
    auras,
    lightning,
    puppets,
    pushes,
    reach,
    shifting,
    summoning,
    travelling,
)
from bot.games.dark_millennium.psychic.casts import Cast, InPlay
from bot.tabletop import templates

# The words that a card's `does` and `again` may use.
WORKINGS: dict[str, Callable[[Toll, Cast], None]] = {
    working.__name__.replace("_", "-"): working
    for working in (
        attacks.destroy_daemon,
        attacks.executioner,
        attacks.fire_storm,
        attacks.hits,
        attacks.pink_fire,
        attacks.plague_wind,
        attacks.salamander,
        attacks.scourging,
        attacks.slays,
        attacks.squish,
        attacks.stream_of_corruption,
        auras.afflicts,
        auras.fleshy_curse,
        auras.horror,
        auras.hypnotic_gaze,
        auras.scan,
        auras.terrifies,
        lightning.lightning_arc,
        puppets.domination,
        puppets.guide,
        pushes.eldritch_storm,
        pushes.hammer_of_fury,
        pushes.kop_dis,
        shifting.assail,
        shifting.leap,
        summoning.summon,
        travelling.destructor,
        travelling.launch,
        travelling.rolls_on,
        travelling.sweeps_on,
    )
}


def work(play: Action, cast: Cast) -> None:
    battle, toll = play.state, Toll(play)
    play.trace(*_traces(battle, cast))
    told = len(play.events)
    for working in cast.rule.does:
        WORKINGS[working](toll, cast)
    if one := battle.sustaining(cast):
        hazards.note_who_is_inside(battle, one)
    elif cast.rule.attack and cast.rule.does and not toll.happened:
        toll.say("It met nothing that it could harm")
    if cast.rule.attack and (caster := battle.units[cast.caster]).hidden:
        caster.hidden = False
        toll.say(f"It gave away where {caster.name} was hiding")
    # Its dice go under its own name, even if it threw a model into something with news of its own.
    interrupted = len(play.events) > told and toll.happened
    toll.report("power", f"{bold(battle.title(cast.power))} did its work." if interrupted else "")


def _traces(battle: Battle, cast: Cast) -> list[Area | Arrow]:
    """What the picture shows of it. A line whose length is rolled is drawn once that is known."""
    caster, side = battle.caster_of(cast), cast.wielder
    if cast.area:
        # One that stays in play has its name on the table already.
        area = cast.area.model_copy(update={"label": ""}) if cast.stays else cast.area
        return [] if reach.is_rolled(battle, cast.power) else [area]
    if cast.spots:
        return [templates.ring(spot, 0, side=side) for spot in cast.spots]
    if cast.rule.aim == "around" and not cast.source:
        furthest = caster.radius + reach.reach_of(battle, cast.power, cast.force)
        return [templates.ring(caster.at, furthest, side=side)]
    start, targets = cast.source or caster.at, battle.targets(cast)
    ends = (unit.members[0].at for unit in targets if not unit.absent)
    return [Arrow(kind="shot", path=(start, end), side=side) for end in ends if end != start]


def again(play: Action, one: InPlay) -> None:
    """What a power in play does as each psychic phase begins."""
    toll = Toll(play)
    for working in one.rule.again:
        WORKINGS[working](toll, one.cast)
    headline = f"{bold(play.state.title(one.cast.power))} acted again."
    toll.report("upkeep", headline if toll.happened else "")
