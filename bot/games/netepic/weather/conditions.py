"""Which conditions hold: those agreed or rolled at the start, and how the weather changes."""

from collections.abc import Iterator

from bot.engine.events import Section
from bot.engine.wording import bold, listed
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.rules import Cue, Rule

NIGHT, SNOW, RAIN, FOG, STORM = CONDITIONS = "night", "deep-snow", "rain", "fog", "storm"
WEATHER = (STORM, FOG, RAIN)
RANDOM, CHANGING = "starting-conditions", "changing-weather"


def in_words(view: Epic) -> str:
    return listed(view.title(key).partition(" /")[0] for key in view.sky.conditions)


def _roll_on(play: Action, key: str, heading: str) -> None:
    sky, table = play.state.sky, play.state.entry(key).table
    assert table
    row = table.row(score := play.total(table.dice))
    if row.entry in WEATHER or key != RANDOM:
        sky.conditions = [one for one in sky.conditions if one not in WEATHER]
    if row.entry and row.entry not in sky.conditions:
        sky.conditions.append(row.entry)
    also = f" In force: {in_words(play.state)}." * any(one != row.entry for one in sky.conditions)
    play.announce("weather", f"{heading} {score}: {bold(row.title)}.{also}")


def _change(play: Action) -> None:
    battle = play.state
    now = next((key for key in WEATHER if key in battle.sky.conditions), "normal")
    die = play.roll_figure(CHANGING, "change_dice")
    score = die - battle.figure(CHANGING, "storm_penalty") * (now == STORM)
    if score <= battle.figure(CHANGING, "change_on"):
        _roll_on(play, f"weather-from-{now}", f"The weather changes on a {die}. New weather")
    else:
        play.announce("weather", f"The weather holds, on a {die}.")


class Conditions(Rule, key="environmental-conditions"):
    def objection(self, view: Epic) -> str:
        if view.agreed(STORM) and (view.agreed(FOG) or view.agreed(RAIN)):
            return "A storm cannot go with fog or rain. Change the optional rules."
        return ""

    def at(self, play: Action, cue: Cue) -> None:
        battle = play.state
        if cue.moment == "battle":
            battle.sky.conditions = [key for key in CONDITIONS if battle.agreed(key)]
            if battle.agreed(RANDOM):
                _roll_on(play, RANDOM, "Starting conditions")
        elif cue.moment == "turn" and battle.agreed(RANDOM):
            _change(play)

    def notes(self, view: Epic) -> list[str]:
        return [in_words(view)] if view.sky.conditions else []

    def mission(self, view: Epic) -> Iterator[Section]:
        for entry in map(view.entry, view.sky.conditions):
            yield Section(title=entry.title, lines=[entry.fill(entry.text)])
