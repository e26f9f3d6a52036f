"""The psychic phase, from the roll for the warp flux to the last discard."""

from bot.dice.faces import counted
from bot.engine.state import enemy_of
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import WARP_DISCARDS, Action, Battle, stored_force, warp_hand
from bot.games.dark_millennium.psychic import casting, waaagh, warp
from bot.games.dark_millennium.psychic.effects import Upkeep
from bot.games.dark_millennium.psychic.goes import NextGo


def open_phase(play: Action) -> None:
    battle = play.state
    battle.stage, battle.passes, battle.lapsed = "psychic", 0, []
    battle.in_play = [one for one in battle.in_play if one.rule.lasts != "phase"]
    for one in battle.in_play:
        one.fresh, one.tried = False, []
    for unit in battle.psyker_units():
        battle.psykers[unit.id].refresh()
        # Until now he might have been saved.
        if not unit.alive:
            play.move_all(stored_force(unit), WARP_DISCARDS)
    play.then(waaagh.Absorb(side=0), waaagh.Absorb(side=1), RollFlux())


def flux_dice(battle: Battle) -> int:
    """The agreed dice, but no more than one for each psyker who could use a power."""
    usable = [
        u for u in battle.psyker_units() if battle.powers(u) and not casting.why_silent(battle, u)
    ]
    return min(battle.figure("warp-flux", "dice"), len(usable))


class RollFlux(Step, tag="dm.roll-flux"):
    def run(self, play: Action) -> None:
        battle = play.state
        dice = flux_dice(battle)
        if not dice:
            # Where the bot runs the turn, a battle of no psykers has no phase to miss.
            if battle.psykers or not battle.measured:
                play.announce("no-flux", "No psyker can use a power, so there is no psychic phase.")
            play.then(Upkeep())
            return
        faces = play.roll(dice)
        order = (battle.active, enemy_of(battle.active))
        rolled = " + ".join(map(str, faces))
        play.announce("flux", f"{bold('Psychic phase.')} Warp flux on {dice}D6: {rolled}.")
        dealt = dict.fromkeys(order, 0)
        for number in range(sum(faces)):
            side = order[number % 2]
            dealt[side] += len(warp.draw(play, side))
        shares = (f"{battle.side_name(s)} drew {counted(n, 'warp card')}" for s, n in dealt.items())
        play.announce("warp-deal", f"{' and '.join(shares)}.")
        waaagh.draw_bonus_cards(play)
        for side in order:
            if hand := battle.cards(warp_hand(side)):
                held = bold(warp.named(battle, hand))
                when = f"Turn {battle.turn}, psychic phase of {battle.side_name(battle.active)}"
                text = f"{when}. Warp cards of {battle.side_name(side)}: {held}."
                play.tell(side, "warp", text, cards=warp.faces(battle, hand))
        controls = (waaagh.Control(weirdboy=unit.id) for unit in waaagh.weirdboyz(battle))
        play.then(*controls, Upkeep(), NextGo(side=battle.active), ClosePhase())


class ClosePhase(Step, tag="dm.close-phase"):
    def run(self, play: Action) -> None:
        battle = play.state
        play.announce("phase-over", "The psychic phase is over.")
        for side in (0, 1):
            self._store_force(play, side)
            hand = battle.cards(warp_hand(side))
            spent = [card for card in hand if card not in warp.KEPT_BETWEEN_PHASES]
            warp.discard(play, side, *spent)
            if kept := len(hand) - len(spent):
                play.announce(
                    "kept", f"{battle.side_name(side)} kept {counted(kept, 'warp card')}."
                )

    def _store_force(self, play: Action, side: int) -> None:
        battle = play.state
        for unit in battle.able_psykers(side):
            if weapon := battle.psykers[unit.id].weapon:
                room = battle.figure(weapon, "stores") - len(battle.cards(stored_force(unit)))
                if spare := warp.fuel(battle, side, orky=False)[:room]:
                    play.move(spare, warp_hand(side), stored_force(unit))
                    where = battle.title(weapon).lower()
                    text = f"{unit.name} stored {len(spare)} Force in the {where}."
                    play.announce("stored", text, played=warp.FORCE)
