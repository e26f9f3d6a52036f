"""The cards that fall on a spot: Barrage, Booby Traps and Virus Outbreak."""

from functools import partial

from bot.dice.special import roll_scatter
from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.scene import Arrow, Marker, Traces
from bot.engine.state import Seat, enemy_of
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.damage import areas, hazards
from bot.games.dark_millennium.measured.damage.toll import Hit, Toll
from bot.games.dark_millennium.measured.stratagems.card import Card, Played
from bot.tabletop import templates
from bot.tabletop.geometry import offset
from bot.tabletop.places.directions import EXAMPLES

ENEMIES_OFFERED = 15


class OnSpot(Card):
    # The name of the figure that gives its reach.
    radius = ""

    def ask(self, view: Battle, seat: Seat, form: Form, played: Played) -> Played:
        card, enemies = view.entry(played.card), view.on_table(enemy_of(seat.side))
        options = [Option(f"u{u.id}", u.name, u.at) for u in enemies[:ENEMIES_OFFERED]]
        options.append(Option("centre", "Centre", view.ground.middle))
        prompt = f"Where does {bold(card.title)} go? Tap a place, or type {EXAMPLES}."
        size, guide = view.ground.extent, view.guide(seat.side)
        at = form.place(Place("to", prompt, options, guide.place, size, sketch=view.scene))
        marker = templates.blast(at, card.number(self.radius), card.title, seat.side)
        preview = partial(view.showing, Traces.of(marker))
        form.confirm(
            "confirm", f"{bold(card.title)} at {view.ground.cell_of(at)}.", "Play it", preview
        )
        return played.choosing(at=at)


class Barrage(OnSpot):
    moment, radius = "in your shooting phase", "blast"

    def is_due(self, view: Battle, seat: Seat) -> bool:
        return view.phase == "shooting" and view.alone is None

    def apply(self, play: Action, played: Played) -> None:
        assert played.at
        battle, card, toll = play.state, play.state.entry(played.card), Toll(play)
        side = battle.seat(played.player).side
        [scatter] = roll_scatter(1, play)
        drift = play.roll_figure(card.key, "distance", by=side, wants="low")
        centre = offset(played.at, scatter.degrees, drift)
        marker = templates.blast(centre, card.number("blast"), side=side)
        play.trace(marker, Arrow(kind="scatter", path=(played.at, centre), side=side))
        hit = Hit(
            kind="hazard",
            strength=card.number("strength"),
            damage=str(card.figures["damage"]),
            save_modifier=-card.number("save_modifier"),
            penetration=str(card.figures["penetration"]),
            is_area=True,
            source=centre,
        )
        for model, _, _ in battle.exposed(marker, battle.standing()):
            if model.alive and toll.test("Hit on", card.number("hit_on"), None):
                areas.engulf(toll, model, hit, squarely=False, sure=1)
        missed = "" if toll.happened else ", and fell on nobody"
        toll.report("barrage", f'The {bold(card.title)} scattered {drift}"{missed}.')


class Counter(OnSpot):
    radius = "within"

    def apply(self, play: Action, played: Played) -> None:
        assert played.at
        battle = play.state
        counter = Marker(kind="counter", at=played.at, label=battle.title(played.card))
        battle.counters.append(counter)
        # It has its name on the table already.
        play.trace(counter.model_copy(update={"label": ""}))
        within = battle.ground.length(battle.figure(played.card, self.radius))
        play.announce("effect", f"The {counter.label} counter attacks any model within {within}.")
        hazards.spring(play, counter, hazards.standing_still(battle.standing()))
