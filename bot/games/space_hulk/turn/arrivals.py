"""By which entry each newcomer comes aboard."""

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import listed
from bot.games.space_hulk.hulk import Game, Hulk, Model
from bot.games.space_hulk.maps.compass import name
from bot.games.space_hulk.maps.deck import START
from bot.games.space_hulk.points import commands
from bot.games.space_hulk.views.captions import badge
from bot.games.space_hulk.views.picture import scene


def entries_of(hulk: Hulk, side: int) -> list[str]:
    return _standing(hulk, [START] if side == hulk.boarders else [*hulk.deck.entries])


def _standing(hulk: Hulk, entries: list[str]) -> list[str]:
    """Once all are blown away, newcomers wait at them for ever."""
    return [e for e in entries if hulk.deck.entrance(e) not in hulk.wrecked] or entries


def _open_to(hulk: Hulk, model: Model) -> list[str]:
    if model.has("reserve") and model.has("massive"):
        return _standing(hulk, [*hulk.deck.entries, START])
    return entries_of(hulk, model.side)


def newcomers(hulk: Hulk, side: int) -> list[Model]:
    """With those whose entry was blown away as they waited."""
    return [m for m in hulk.team(side) if not m.at and m.entry not in _open_to(hulk, m)]


def guarded(hulk: Hulk, model: Model, entry: str) -> bool:
    """An enemy near the entry holds a newcomer back for a turn, unless it is a called reserve."""
    steps, near = hulk.steps_to(hulk.deck.entrance(entry)), hulk.figure("lurking", "range")
    return not model.has("reserve") and any(steps[foe.square] <= near for foe in hulk.foes(model))


def _await_entry(play: Game, chosen: list[tuple[Model, str]]) -> None:
    for model, entry in chosen:
        model.entry, model.done = entry, guarded(play.state, model, entry)
    where = "; ".join(
        f"{listed(model.label for model, its in chosen if its == entry)} at entry {entry}"
        for entry in sorted({entry for _, entry in chosen})
    )
    play.announce("arrived", f"Waiting to come aboard: {where}.")


class Arrive(Question, tag="sh.arrive"):
    def run(self, play: Game) -> None:
        hulk = play.state
        if not (waiting := newcomers(hulk, self.side)):
            return
        if self.side == hulk.boarders and not commands(hulk, self.side):
            _await_entry(play, [(model, START) for model in waiting])
        else:
            play.ask(self)

    def task(self, view: Hulk) -> str:
        return "bring on reinforcements"

    def answer(self, view: Hulk, seat: Seat, form: Form) -> Effect:
        lurkers = [model.entry for model in view.team(self.side) if model.has("blip")]
        chosen: list[tuple[Model, str]] = []
        together = ""
        for model in (waiting := newcomers(view, self.side)):
            entries = self._entries(view, model, lurkers)
            options = [
                Option(
                    e,
                    f"Entry {e} at {name(view.deck.entrance(e))}",
                    e,
                    "waits a turn" * guarded(view, model, e),
                )
                for e in entries
            ]
            if together not in entries:
                holds = f" (holds {value})" if (value := badge(view, model)) else ""
                prompt = f"Where does {model.name}{holds} come in?"
                entry = form.choice(f"entry-{model.label}", prompt, options, lambda: scene(view))
                many = not chosen and len(waiting) > 2 and not model.has("blip")
                if many and form.whether("together", "Do all the others come in there too?"):
                    together = entry
            chosen.append((model, together if together in entries else entry))
            lurkers.append(chosen[-1][1])
        return lambda play: _await_entry(play, chosen)

    def _entries(self, view: Hulk, model: Model, lurkers: list[str]) -> list[str]:
        entries, most = _open_to(view, model), view.figure("lurking", "max_blips")
        # Blips that have lost their entry may overfill the others.
        return [e for e in entries if not model.has("blip") or lurkers.count(e) < most] or entries
