"""Weirdboyz soak up Waaagh! power, and must keep it under control."""

from bot.engine.events import EVERYONE
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact, Question, Step
from bot.engine.wording import bold, listed
from bot.games.dark_millennium.battle import Action, Battle, warp_hand
from bot.games.dark_millennium.psychic import injuries, lasting, warp
from bot.games.dark_millennium.tables import table_of
from bot.tabletop.geometry import TOUCH
from bot.tabletop.units import Unit


def weirdboyz(battle: Battle, side: int | None = None) -> list[Unit]:
    return [u for u in battle.present_psykers(side) if battle.psykers[u.id].nature.waaagh]


class Absorb(Fact, tag="dm.absorb"):
    def task(self, view: Battle) -> str:
        return "count the Orks near each Weirdboy"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        rule, table, boyz = view.entry("waaagh-power"), table_of(view), weirdboyz(view, self.side)
        melee = rule.number("melee") if boyz and table.greenskins_fought(form) else 0
        levels, crowds, unminded = {}, {}, []
        for unit in boyz:
            psyker, crowd = view.psykers[unit.id], table.crowd(form, unit, rule)
            crowds[unit.id] = crowd or "none"
            levels[unit.id] = melee + (rule.number(crowd) if crowd else 0)
            if psyker.nature.minded and psyker.minderz and not table.has_minderz(form, unit):
                unminded.append(unit)

        def absorb(play: Action) -> None:
            # One who is off the table soaks up nothing, even if he returns during the phase.
            for unit in play.state.psyker_units(self.side):
                if (psyker := play.state.psykers[unit.id]).nature.waaagh:
                    psyker.waaagh = levels.get(unit.id, 0)
                    psyker.crowd = crowds.get(unit.id, "")
                    psyker.silenced = not psyker.waaagh
                    psyker.minderz &= unit not in unminded
            for unit in boyz:
                if not levels[unit.id]:
                    play.announce("waaagh", f"{unit.name} is too far from da Boyz to use powers.")

        return absorb


def draw_bonus_cards(play: Action) -> None:
    battle = play.state
    least = battle.figure("waaagh-power", "bonus_card_at")
    charged = [unit for unit in weirdboyz(battle) if battle.psykers[unit.id].waaagh >= least]
    for unit in charged:
        warp.draw(play, unit.side)
    if charged:
        names, each = listed(unit.name for unit in charged), " each" * (len(charged) > 1)
        play.announce("waaagh", f"The Waaagh! brought {names} an extra warp card{each}.")


class Control(Step, tag="dm.control"):
    weirdboy: int

    def run(self, play: Action) -> None:
        battle = play.state
        unit, level = battle.units[self.weirdboy], battle.psykers[self.weirdboy].waaagh
        if not (level and unit.present):
            return
        score, mastery = play.d6(by=unit.side), battle.mastery(unit)
        kept = score + mastery > level
        play.announce(
            "control",
            f"{unit.name} rolled {score} + mastery {mastery} against Waaagh! power {level} "
            f"and {'kept control' if kept else bold('lost control')}.",
        )
        if not kept:
            eadbangerz(play, unit)


def eadbangerz(play: Action, unit: Unit) -> None:
    battle, score = play.state, play.d6(by=unit.side)
    entry, psyker = battle.entry("eadbangerz"), battle.psykers[unit.id]
    hand = battle.cards(warp_hand(unit.side))
    assert entry.table
    row = entry.table.row(score)
    play.announce(
        "eadbangerz", f"'Eadbangerz rolled {score}: {bold(row.title)}\n{entry.fill(row.text)}"
    )
    match score:
        case 6 if hand:
            play.ask(Spill(side=unit.side))
        case 5 if hand:
            spill(play, unit.side, play.pick(hand, EVERYONE))
        case 4:
            psyker.silenced = True
        case 3:
            psyker.silenced = True
            lasting.forget(play, unit)
        case 2:
            injuries.knock_out(play, unit)
            injuries.burst_heads(play, unit, TOUCH)
        case 1:
            reach = play.roll_figure("eadbangerz", "blast")
            play.announce("eadbang", f'The blast reached {bold(reach)}".')
            injuries.kill(play, unit)
            injuries.burst_heads(play, unit, reach)


def spill(play: Action, side: int, card: str) -> None:
    warp.discard(play, side, card)
    play.announce("spilt", f"{play.state.side_name(side)} lost {warp.named(play.state, [card])}.")


class Spill(Question, tag="dm.spill"):
    def task(self, view: Battle) -> str:
        return "discard a warp card"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        hand = dict.fromkeys(view.cards(warp_hand(self.side)))
        options = [Option(card, view.title(card), card) for card in hand]
        card = form.choice("card", "Which warp card slips away?", options)
        return lambda play: spill(play, self.side, card)
