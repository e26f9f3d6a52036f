"""Choosing the battlezones as a game starts."""

from bot.compendium.books import load_book
from bot.editions.rules.rule import RULES
from bot.engine.events import EVERYONE
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.battlezones.warzone import BOOK, Action, Warzone

# Enough to choose by, for players who have not read the book.
GISTS = {
    "night-fight": "long shots miss",
    "fire-and-fury": "falling debris",
    "psychic-maelstrom": "wild psykers",
    "industrial-worlds": "high gantries",
    "wasteland-dust-storm": "a moving front",
    "tundric-blizzard": "snow and beasts",
    "warquake": "a shifting fault line",
    "geothermal-eruption": "creeping lava",
    "spirescape": "a fatal drop",
    "genestealer-infestation": "a third army",
    "empyric-storms": "an event a turn",
}


class ChooseZones(Question, tag="bz.choose-zones"):
    def task(self, view: Warzone) -> str:
        return "choose the battlezone"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        entries = load_book(BOOK).entries.values()
        zones = [
            Option(e.key, e.title, e.key, GISTS.get(e.key, ""))
            for e in entries
            if e.kind == "battlezone" and e.id in RULES
        ]
        others = {"several": "Several…", "random": "One at random", "none": "No battlezone"}
        options = [*zones, *(Option(key, label, key) for key, label in others.items())]
        chosen = form.choice("play", "Which battlezone have you agreed on?", options)
        keys = form.subset("zones", "Which ones?", zones) if chosen == "several" else [chosen]

        def choose(play: Action) -> None:
            drawn = (
                [play.pick([zone.key for zone in zones], EVERYONE)] if chosen == "random" else keys
            )
            play.state.zones = [key for key in drawn if key not in others]
            for entry in map(view.entry, play.state.zones):
                text = f"Battlezone: {bold(entry.title)}\n{entry.fill(entry.text)}"
                play.announce("battlezone", text, played=entry.key)

        return choose
