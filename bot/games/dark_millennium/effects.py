"""What happens once nobody has stopped a power."""

from bot.engine.events import rolls_of
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact, Step
from bot.engine.wording import bold, listed
from bot.games.dark_millennium import assaults, cards, lasting, rolls, warp
from bot.games.dark_millennium.battle import Action, Battle, Cast, warp_hand
from bot.games.dark_millennium.holocaust import Blaze

STAYS = {
    "instant": "",
    "phase": " It lasts until the next psychic phase.",
    "in-play": " It stays in play.",
    "lingers": "",
}


class Strike(Fact, tag="dm.strike"):
    """A power arrives, unless it is an attack that Strength of Mind turns aside."""

    cast: Cast

    def task(self, view: Battle) -> str:
        return "say whether Strength of Mind is near"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        cast = self.cast
        stoppable = cards.power(cast.power).attack and not cast.unstoppable
        reach = view.figure("strength-of-mind", "range")
        wardens = [
            psyker
            for psyker in view.present_psykers(self.side)
            if stoppable
            and view.sustains(psyker, "strength-of-mind")
            and view.table.covers(form, psyker, view.targets(cast), reach)
        ]

        def strike(play: Action) -> None:
            for warden in wardens:
                needs = view.mastery(warden) + 1
                test = rolls.d6_test(play, view.units[cast.caster], needs)
                result = "it got through" if test.passed else bold("nullified")
                text = f"The attack needed {needs}+ to pass Strength of Mind: {test}, {result}."
                play.announce("ward", text)
                if not test.passed:
                    return
            take_effect(play, cast, self.side)

        return strike


def take_effect(play: Action, cast: Cast, victims_side: int) -> None:
    battle = play.state
    entry, power = battle.entry(cast.power), cards.power(cast.power)
    stays = "" if power.resisted or power.effect == "holocaust" else STAYS[power.lasts]
    text = f"{bold(lasting.describe(battle, cast))} took effect.{stays}"
    if not power.effect:
        text += f"\n{entry.fill(entry.text)}"
    play.announce("effect", text, rolls=rolls_of(entry))
    caster = battle.units[cast.caster]
    if power.resisted:
        play.then(Resist(side=victims_side, cast=cast))
    elif power.lasts != "instant":
        lasting.put_in_play(play, cast)
    if power.effect in assaults.ASSAULTS:
        unlisted = [None] if power.target == "enemy" else []
        victims = cast.targets or unlisted
        play.then(*(assaults.Assault(side=victims_side, cast=cast, victim=v) for v in victims))
    elif power.effect == "boon-of-tzeentch":
        warp.draw_extra(play, caster.side, entry.number("cards"))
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
    play.note(side, "scan", f"{seen} {listed(powers)}." if powers else seen)


class Resist(Fact, tag="dm.resist"):
    cast: Cast

    def task(self, view: Battle) -> str:
        return f"test against {view.title(self.cast.power)}"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        cast = self.cast
        if cast.targets and not any(unit.present for unit in view.targets(cast)):
            return lambda play: None
        victim = next((unit.name for unit in view.targets(cast)), "the victim")
        if view.table.resists(form, view.entry(cast.power), victim):
            return lambda play: play.announce("resisted", f"The test was passed by {victim}.")

        def succumb(play: Action) -> None:
            play.announce("succumbed", f"{bold(lasting.describe(view, cast))} took hold.")
            lasting.put_in_play(play, cast)

        return succumb


class Upkeep(Step, tag="dm.upkeep"):
    """Powers in play act again, after the deal and before anything new is cast."""

    def run(self, play: Action) -> None:
        battle = play.state
        for one in battle.in_play:
            entry, power = battle.entry(one.cast.power), cards.power(one.cast.power)
            if power.travels or power.effect == "holocaust":
                text = f"{bold(entry.title)} acts again.\n{entry.fill(entry.text)}"
                play.announce("upkeep", text, rolls=rolls_of(entry))
            if power.effect == "holocaust":
                play.then(Blaze(caster=one.cast.caster))
