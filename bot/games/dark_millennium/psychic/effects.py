"""What happens once nobody has stopped a power."""

from bot.engine.events import rolls_of
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact, Step
from bot.engine.wording import bold, listed, stopped
from bot.games.dark_millennium.battle import Action, Battle, warp_hand
from bot.games.dark_millennium.measured.powers import workings
from bot.games.dark_millennium.psychic import assaults, lasting, wards, warp
from bot.games.dark_millennium.psychic.casts import Cast
from bot.games.dark_millennium.psychic.holocaust import Blaze
from bot.games.dark_millennium.tables import table_of

STAYS = {"phase": " It lasts until the next psychic phase.", "in-play": " It stays in play."}


class Strike(Fact, tag="dm.strike"):
    """A power arrives, unless it is an attack that Strength of Mind or a ward turns aside."""

    cast: Cast

    def task(self, view: Battle) -> str:
        return "say which wards are near"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        cast, table = self.cast, table_of(view)
        wardens = []
        if cast.rule.attack and not cast.unstoppable:
            wardens = wards.wardens(view, table, form, self.side, view.threatened(cast))
        victims = view.targets(cast) if cast.rule.warded_at_once else []
        guards = [(unit, ward) for unit in victims for ward in wards.over(view, table, form, unit)]

        def strike(play: Action) -> None:
            turned = any(wards.turns_aside(play, warden, cast) for warden in wardens)
            if not (turned or any(wards.saves(play, *guard) for guard in guards)):
                take_effect(play, cast, self.side)

        return strike


def take_effect(play: Action, cast: Cast, victims_side: int) -> None:
    _announce(play, cast)
    if cast.stays and not cast.rule.resisted:
        lasting.put_in_play(play, cast)
    if play.state.measured:
        workings.work(play, cast)
    elif cast.rule.resisted:
        play.then(Resist(side=victims_side, cast=cast))
    _apply_to_minds(play, cast, victims_side)


def _announce(play: Action, cast: Cast) -> None:
    battle, power, entry = play.state, cast.rule, play.state.entry(cast.power)
    caster = battle.units[cast.caster]
    settled = cast.stays and not (power.resisted or power.effect == "holocaust")
    orphaned = power.lasts == "in-play" and not (caster.alive or power.outlives_caster)
    stays = STAYS.get(power.lasts, "") if settled and not orphaned else ""
    # The cast has named them all, and so will the dice.
    name = entry.title if len(cast.targets) > 1 else lasting.describe(battle, cast)
    # An attack that nobody stopped may yet be saved or resisted.
    text = f"{bold(name)} {'went through' if power.attack else 'took effect'}.{stays}"
    if battle.measured:
        play.announce("effect", text)
    else:
        all_applied = power.effect and not power.does and power.lasts == "instant"
        rule = "" if all_applied else f"\n{entry.fill(entry.text)}"
        play.announce("effect", text + rule, rolls=rolls_of(entry))


def _apply_to_minds(play: Action, cast: Cast, victims_side: int) -> None:
    """What a power does to psykers and their cards, which is the same on any table."""
    power, caster = cast.rule, play.state.units[cast.caster]
    if power.effect in assaults.ASSAULTS:
        unlisted = [None] if power.target == "enemy" else []
        victims = cast.targets or unlisted
        play.then(*(assaults.Assault(side=victims_side, cast=cast, victim=v) for v in victims))
    elif power.effect == "boon-of-tzeentch":
        warp.draw_extra(play, caster.side, play.state.figure(cast.power, "cards"))
    elif power.effect == "scan":
        _scan(play, cast)
    elif power.effect == "holocaust":
        play.then(Blaze(caster=caster.id))


def _scan(play: Action, cast: Cast) -> None:
    battle = play.state
    side = battle.units[cast.caster].side
    if not cast.targets:
        return
    hand = warp.named(battle, play.look(warp_hand(cast.against), side))
    powers = [
        f"{unit.name} knows {bold(battle.title(play.pick(battle.powers(unit), side)))}"
        for unit in battle.targets(cast)
        if battle.powers(unit)
    ]
    seen = f"Scan, turn {battle.turn}. Enemy warp cards: {bold(hand)}."
    play.note(side, "scan", stopped(f"{seen} {listed(powers)}") if powers else seen)


class Resist(Fact, tag="dm.resist"):
    cast: Cast

    def task(self, view: Battle) -> str:
        return f"test against {view.title(self.cast.power)}"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        cast = self.cast
        if cast.targets and not any(unit.present for unit in view.targets(cast)):
            return lambda play: None
        victim = next((unit.name for unit in view.targets(cast)), "the victim")
        prompt = f"Take the test for {bold(view.title(cast.power))}. Did {victim} pass it?"
        if form.whether("resisted", prompt, "Passed", "Failed"):
            return lambda play: play.announce("resisted", f"The test was passed by {victim}.")

        def succumb(play: Action) -> None:
            play.announce("succumbed", f"The test was failed. {lasting.plight(view, cast)}.")
            lasting.put_in_play(play, cast)

        return succumb


class Upkeep(Step, tag="dm.upkeep"):
    """Powers in play act again, after the deal and before anything new is cast."""

    def run(self, play: Action) -> None:
        battle = play.state
        for one in list(battle.in_play):
            entry, power = battle.entry(one.cast.power), one.rule
            if one not in battle.in_play:
                continue
            if battle.measured:
                workings.again(play, one)
            elif power.travels or power.effect == "holocaust":
                text = f"{bold(entry.title)} acts again.\n{entry.fill(entry.text)}"
                play.announce("upkeep", text, rolls=rolls_of(entry))
            if power.effect == "holocaust":
                play.then(Blaze(caster=one.cast.caster))
