"""The sides take goes in turn until both pass: cast, play a card, or end a power."""

from collections.abc import Iterator
from functools import partial

from bot.engine.events import EVERYONE
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle, stored_force, warp_hand
from bot.games.dark_millennium.psychic import casting, defence, lasting, specials, warp
from bot.games.dark_millennium.psychic.casts import InPlay
from bot.games.dark_millennium.psychic.reflection import reflect
from bot.games.dark_millennium.tables import table_of
from bot.tabletop.asking.previews import Course
from bot.tabletop.units import Unit

PASSES_TO_END = 2


def nullifiable(battle: Battle, side: int) -> list[InPlay]:
    return [
        one
        for one in battle.in_play
        if one.cast.against == side and one.rule.lasts != "phase" and not one.protected
    ]


def withdrawable(battle: Battle, side: int) -> list[InPlay]:
    return [
        one
        for one in battle.in_play
        if (caster := battle.units[one.cast.caster]).side == side
        and (power := one.rule).lasts == "in-play"
        and power.withdrawable
        and not one.fresh
        and not battle.why_unable(caster)
    ]


def may_act(battle: Battle, side: int) -> bool:
    """Judged from what everyone can see, so that a skipped go gives nothing away."""
    psykers = battle.able_psykers(side)
    if battle.piles[warp_hand(side)].cards and (psykers or nullifiable(battle, side)):
        return True
    casters = (unit for unit in psykers if not casting.why_silent(battle, unit))
    return any(battle.cards(stored_force(u)) for u in casters) or bool(withdrawable(battle, side))


class NextGo(Step, tag="dm.next-go"):
    side: int

    def run(self, play: Action) -> None:
        battle = play.state
        if battle.passes >= PASSES_TO_END:
            return
        if not may_act(battle, self.side):
            battle.passes += 1
            play.then(NextGo(side=enemy_of(self.side)))
        elif warphead := self._unminded(battle):
            self._rampage(play, warphead)
        else:
            play.ask(Go(side=self.side))

    def _unminded(self, battle: Battle) -> Unit | None:
        for unit in battle.psyker_units(self.side):
            psyker = battle.psykers[unit.id]
            if not (psyker.minderz or psyker.rampaged or casting.why_silent(battle, unit)):
                return unit
        return None

    def _rampage(self, play: Action, warphead: Unit) -> None:
        battle = play.state
        battle.psykers[warphead.id].rampaged = True
        ready = [
            p for p in battle.powers(warphead) if not casting.why_not_ready(battle, warphead, p)
        ]
        if not ready:
            play.then(self)
            return
        power = play.pick(ready, EVERYONE)
        lasting.show_power(play, warphead, power)
        title = bold(battle.title(power))
        play.announce("rampage", f"{warphead.name} reached for {title}, free of his Minderz.")
        play.ask(Rampage(side=self.side, warphead=warphead.id, power=power))


def ends_go(side: int, effect: Effect) -> Effect:
    def go(play: Action) -> None:
        play.state.passes = 0
        play.then(NextGo(side=enemy_of(side)))
        effect(play)

    return go


class Rampage(Question, tag="dm.rampage"):
    warphead: int
    power: str

    def task(self, view: Battle) -> str:
        return f"let off {view.title(self.power)}"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        warphead = view.units[self.warphead]
        if why_not := casting.why_not_cast(view, warphead, self.power):
            form.confirm("play", why_not, "Carry on")
            return self._sulk
        price = casting.price(view, warphead, self.power)
        prompt = f"{warphead.name} must cast {bold(view.title(self.power))} now."
        form.confirm("play", prompt, f"Pay {price}")
        return ends_go(self.side, casting.cast_power(view, form, warphead, self.power, False))

    def _sulk(self, play: Action) -> None:
        play.announce("sulk", "Nothing came of it.")
        play.then(NextGo(side=self.side))


class Go(Question, tag="dm.go"):
    # On the players' own table, the last power may have left wounds to record.
    beside = ("loss",)

    def task(self, view: Battle) -> str:
        return "cast or pass"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        casts = list(self._casts(view, seat, form, pick_cards=False))
        options = [*casts, *self._cards(view, form), *self._powers_in_play(view)]
        if self._has_other_payments(view, seat):
            options.append(
                Option("pay", "Pay with other cards…", lambda: self._pick(view, seat, form))
            )
        options.append(Option("pass", "Pass", lambda: self._pass))
        ends = " If you pass, the phase ends." if view.passes else ""
        return form.choice("play", f"Your go in the psychic phase.{ends}", options)()

    def _known(self, view: Battle, seat: Seat) -> Iterator[tuple[Unit, str]]:
        return (
            (caster, power) for caster in view.psykers_of(seat) for power in view.powers(caster)
        )

    def _casts(
        self, view: Battle, seat: Seat, form: Form, pick_cards: bool
    ) -> Iterator[Option[Course]]:
        def cast(caster: Unit, power: str) -> Effect:
            return ends_go(self.side, casting.cast_power(view, form, caster, power, pick_cards))

        known = list(self._known(view, seat))
        for caster, power in known:
            twice = sum(other == power for _, other in known) > 1
            label = f"{view.title(power)} ({caster.name})" if twice else view.title(power)
            why_not = casting.why_not_cast(view, caster, power)
            price = "" if why_not or pick_cards else casting.price(view, caster, power)
            yield Option(
                f"{power}.{caster.id}", label, partial(cast, caster, power), price, why_not
            )

    def _has_other_payments(self, view: Battle, seat: Seat) -> bool:
        return any(
            len(casting.payments(view, *known)) > len(casting.usual_payments(view, *known))
            for known in self._known(view, seat)
            if not casting.why_not_cast(view, *known)
        )

    def _pick(self, view: Battle, seat: Seat, form: Form) -> Effect:
        casts = list(self._casts(view, seat, form, pick_cards=True))
        return form.choice("paying-for", "Which power?", casts)()

    def _cards(self, view: Battle, form: Form) -> Iterator[Option[Course]]:
        def why_not(card: str) -> str:
            if card not in view.cards(warp_hand(self.side)):
                return f"You hold no {view.title(card)} card."
            return "" if view.able_psykers(self.side) else f"{view.title(card)} needs a psyker."

        nobody = "" if view.present_psykers(enemy_of(self.side)) else "No enemy psyker is left."
        duel, drain = warp.PSYCHIC_DUEL, warp.ENERGY_DRAIN
        yield Option(
            duel,
            view.title(duel),
            lambda: ends_go(self.side, specials.psychic_duel(view, form, self.side)),
            "",
            why_not(duel) or nobody,
        )
        yield Option(
            drain,
            view.title(drain),
            lambda: partial(specials.energy_drain, self.side),
            "ends the phase",
            why_not(drain),
        )

    def _powers_in_play(self, view: Battle) -> Iterator[Option[Course]]:
        hand = view.cards(warp_hand(self.side))

        def option(verb: str, one: InPlay, effect: Effect, detail: str = "") -> Option[Course]:
            label = f"{verb} {lasting.describe(view, one.cast)}"
            return Option(f"{verb.lower()}.{one.id}", label, lambda: effect, detail, verb=verb)

        for one in nullifiable(view, self.side):
            if warp.NULLIFY in hand:
                odds = defence.nullify_odds(view, one.cast, one.tried)
                yield option("Nullify", one, ends_go(self.side, partial(_nullify, one)), odds)
            travels = one.rule.travels
            table, reach = table_of(view), view.figure(warp.REFLECTION, "within")
            psykers = view.able_psykers(self.side)
            if travels and warp.REFLECTION in hand and table.may_reach(one, psykers, reach):
                near = table.proviso(reach)
                yield option("Reflect", one, partial(self._reflect, one), near)
        for one in withdrawable(view, self.side):
            yield option("Withdraw", one, ends_go(self.side, partial(_withdraw, one)))

    def _pass(self, play: Action) -> None:
        play.state.passes += 1
        play.announce("pass", f"{play.state.side_name(self.side)} passed.")
        play.then(NextGo(side=enemy_of(self.side)))

    def _reflect(self, one: InPlay, play: Action) -> None:
        # Reflection is an answer, not a power, so the go is not used up.
        play.state.passes = 0
        play.then(NextGo(side=self.side))
        lasting.take_back(play, one)
        reflect(play, one.cast.model_copy(update={"area": one.area, "models": []}))


def _nullify(one: InPlay, play: Action) -> None:
    if defence.nullify(play, one.cast, one.tried):
        lasting.take_back(play, one)


def _withdraw(one: InPlay, play: Action) -> None:
    caster = play.state.units[one.cast.caster]
    lasting.take_back(play, one)
    play.announce(
        "withdrawn", f"{caster.name} ended {bold(lasting.describe(play.state, one.cast))}."
    )
