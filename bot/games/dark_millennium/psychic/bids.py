"""Destroy Power: the sealed bids that decide whether a power is lost for good."""

from bot.dice.faces import counted
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Sealed, Seat
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold, stopped
from bot.games.dark_millennium.battle import Action, Battle, warp_hand
from bot.games.dark_millennium.psychic import lasting, warp
from bot.games.dark_millennium.psychic.casts import Cast


def destroy(play: Action, cast: Cast) -> None:
    battle = play.state
    warp.play_card(
        play, cast.against, warp.DESTROY_POWER, f", which stopped {battle.title(cast.power)}"
    )
    for side in (0, 1):
        [score] = play.roll(1, seen_by=side)
        held = len(battle.piles[warp_hand(side)].cards)
        battle.sealed[f"roll/{side}"] = Sealed(
            seen_by=side, value=score, low=1, high=6, label="Sealed roll"
        )
        battle.sealed[f"bid/{side}"] = Sealed(
            seen_by=side, value=0, low=0, high=held, label="Sealed bid"
        )
        play.tell(side, "sealed-roll", f"Your secret roll for Destroy Power is {bold(score)}.")
        if held:
            play.ask(Bid(side=side, cast=cast))
    play.then(OpenBids(cast=cast))


def bid_fuel(battle: Battle, side: int) -> list[str]:
    orky = any(battle.psykers[unit.id].nature.waaagh for unit in battle.psyker_units(side))
    return warp.fuel(battle, side, orky)


class Bid(Question, tag="dm.bid"):
    sealed = True
    cast: Cast

    def task(self, view: Battle) -> str:
        return "make a sealed bid"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        score, fuel = view.sealed[f"roll/{self.side}"].value, bid_fuel(view, self.side)
        title = bold(view.title(self.cast.power))
        stake = (
            f"Beat the enemy's total and {title} is destroyed for good"
            if self.side == self.cast.against
            else f"Match the enemy's total to keep {title}"
        )
        options = [
            Option(
                str(n),
                f"Burn {warp.named(view, fuel[:n])}" if n else "Burn nothing",
                n,
                f"total {score + n}",
            )
            for n in range(len(fuel), -1, -1)
        ]
        prompt = f"{stake}. You rolled {bold(score)} in secret; each Force card burnt adds 1."
        bid = form.choice("bid", prompt, options)

        def seal(play: Action) -> None:
            play.state.sealed[f"bid/{self.side}"].value = bid
            play.announce("bid", f"{view.side_name(self.side)} sealed a bid.")

        return seal


class OpenBids(Step, tag="dm.open-bids"):
    cast: Cast

    def run(self, play: Action) -> None:
        battle, caster = play.state, play.state.units[self.cast.caster]
        totals = {}
        for side in (0, 1):
            score = play.unseal(f"roll/{side}")
            burnt = bid_fuel(battle, side)[: play.unseal(f"bid/{side}")]
            warp.discard(play, side, *burnt)
            totals[side] = score + len(burnt)
            play.announce(
                "bid",
                f"{battle.side_name(side)} rolled {score} and burnt "
                f"{counted(len(burnt), 'card')}: {bold(totals[side])}.",
            )
        if totals[self.cast.against] > totals[caster.side]:
            lasting.forget(play, caster, self.cast.power)
        else:
            play.announce("kept", stopped(f"{caster.name} kept {battle.title(self.cast.power)}"))
