"""Answering a power: Nullify, Destroy Power, Reflection and Daemonic Attack."""

from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Traces
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold, stopped
from bot.games.dark_millennium.battle import Action, Battle, warp_hand
from bot.games.dark_millennium.psychic import injuries, lasting, rolls, warp
from bot.games.dark_millennium.psychic.bids import destroy
from bot.games.dark_millennium.psychic.casts import Cast
from bot.games.dark_millennium.psychic.effects import Strike
from bot.games.dark_millennium.psychic.reflection import reflect
from bot.games.dark_millennium.tables import table_of
from bot.tabletop.templates import ring
from bot.tabletop.units import Unit


def nullifier(battle: Battle, cast: Cast, tried: list[int]) -> tuple[Unit | None, int]:
    """Who makes the next attempt, strongest first, and the D6 score that stops the power."""
    untried = [unit for unit in battle.able_psykers(cast.against) if unit.id not in tried]
    rule = battle.entry(warp.NULLIFY)
    if not untried:
        return None, rule.number("unaided_needs")
    edge = battle.mastery(untried[0]) - battle.mastery(battle.units[cast.caster])
    needs = "needs" if edge == 0 else "stronger_needs" if edge > 0 else "weaker_needs"
    return untried[0], rule.number(needs)


def nullify_odds(battle: Battle, cast: Cast, tried: list[int]) -> str:
    psyker, needs = nullifier(battle, cast, tried)
    return f"{needs}+ with {psyker.name}" if psyker else f"{needs}+"


def nullify(play: Action, cast: Cast, tried: list[int]) -> bool:
    """Play a Nullify, and add the psyker who played it to `tried`."""
    battle = play.state
    psyker, needs = nullifier(battle, cast, tried)
    if psyker:
        tried.append(psyker.id)
    warp.discard(play, cast.against, warp.NULLIFY)
    test = rolls.d6_test(play, psyker, needs)
    through = f" through {psyker.name}" if psyker else ""
    title = battle.title(cast.power)
    result = f"{title} was {bold('nullified')}" if test.passed else f"It failed to stop {title}"
    play.announce(
        "nullified" if test.passed else "nullify-failed",
        f"{battle.side_name(cast.against)} played {bold('Nullify')}{through}, "
        f"needing {needs}+, and rolled {test}. {result}.",
        played=warp.NULLIFY,
    )
    return test.passed


def why_not_near(view: Battle, cast: Cast, card: str) -> str:
    """Why Destroy Power or Reflection cannot be played against this cast."""
    psykers = view.able_psykers(cast.against)
    if not psykers:
        return f"{view.title(card)} needs a psyker who can use warp cards."
    if not cast.rule.attack:
        return f"{view.title(card)} answers only attacks on your own models."
    if not table_of(view).may_cover(psykers, view.threatened(cast), view.figure(card, "within")):
        return "The attack is too far from your psykers."
    return ""


def near_enough(view: Battle, cast: Cast, card: str) -> str:
    if any(target.id in view.psykers for target in view.targets(cast)):
        return ""
    return table_of(view).proviso(view.figure(card, "within"))


class Respond(Question, tag="dm.respond"):
    cast: Cast
    tried: list[int] = []

    def run(self, play: Action) -> None:
        # Holding any card at all opens the window, so the wait tells nothing.
        if play.state.piles[warp_hand(self.side)].cards:
            play.ask(self)
        else:
            play.then(Strike(side=self.side, cast=self.cast))

    def task(self, view: Battle) -> str:
        return f"answer {view.title(self.cast.power)}"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        cast, hand = self.cast, view.cards(warp_hand(self.side))
        ultimate = "Nothing stops a power cast with Ultimate Force." if cast.unstoppable else ""

        def card(key: str, effect: Effect, detail: str, why_not: str) -> Option[Effect]:
            missing = "" if key in hand else f"You hold no {view.title(key)} card."
            return Option(key, view.title(key), effect, detail, missing or why_not)

        def near(key: str, effect: Effect) -> Option[Effect]:
            why_not = ultimate or why_not_near(view, cast, key)
            return card(key, effect, near_enough(view, cast, key), why_not)

        options = [
            card(warp.NULLIFY, self._nullify, nullify_odds(view, cast, self.tried), ultimate),
            near(warp.DESTROY_POWER, lambda play: destroy(play, cast)),
            near(warp.REFLECTION, lambda play: reflect(play, cast)),
            card(warp.DAEMONIC_ATTACK, self._summon_daemon, "", ""),
            Option("allow", "Let it through", self._allow),
        ]
        entry, caster = view.entry(cast.power), view.units[cast.caster]
        prompt = f"{caster.name} cast {stopped(bold(lasting.describe(view, cast)))} {ultimate}"
        marks = [cast.area] if cast.area else [ring(spot, 0) for spot in cast.spots]
        sketch = partial(view.showing, Traces.of(*marks)) if marks else None
        return form.choice("play", f"{prompt}\n{entry.fill(entry.text)}", options, sketch)

    def _allow(self, play: Action) -> None:
        play.then(Strike(side=self.side, cast=self.cast))

    def _nullify(self, play: Action) -> None:
        if not nullify(play, self.cast, self.tried):
            play.then(self)

    def _summon_daemon(self, play: Action) -> None:
        battle, cast = play.state, self.cast
        caster, rule = battle.units[cast.caster], battle.entry(warp.DAEMONIC_ATTACK)
        warp.play_card(play, self.side, warp.DAEMONIC_ATTACK, f" on {caster.name}")
        if battle.psykers[caster.id].nature.resists_daemons:
            score, needs = play.d6(by=self.side), rule.number("resilient_on")
            result = "It got a grip" if score >= needs else "It found no way in"
            play.announce("daemon", f"The daemon needed a {needs} and rolled {score}. {result}.")
            if score < needs:
                play.then(self)
                return
        if cast.unstoppable:
            self._allow(play)
        else:
            play.announce("nullified", f"{battle.title(cast.power)} was {bold('nullified')}.")
        if not caster.alive:
            return
        needs = rule.number("survives") - battle.mastery(caster) + cast.force
        test = rolls.d6_test(play, caster, needs)
        fate = "fought it off" if test.passed else bold("was dragged into the warp")
        odds = f"With mastery {battle.mastery(caster)} and {cast.force} Force spent"
        who = battle.name_of(battle.caster_of(cast))
        play.announce("daemon", f"{odds}, {who} needed {max(needs, 1)}+, rolled {test} and {fate}.")
        if not test.passed:
            injuries.kill(play, caster, cast.origin)
