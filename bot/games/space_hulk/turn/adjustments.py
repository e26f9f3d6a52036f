"""The players have the last word on any public fact."""

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Square
from bot.engine.state import Seat
from bot.engine.steps import Effect
from bot.games.space_hulk.combat.harm import kill
from bot.games.space_hulk.hulk import Game, Hulk, Model
from bot.games.space_hulk.maps.compass import FACINGS, name
from bot.games.space_hulk.unseen.blips import Spot
from bot.games.space_hulk.views.pointing import ask_square

MOST_TURNS, MOST_AP = 40, 12
Change = tuple[str, Effect]


def adjust(view: Hulk, seat: Seat, form: Form) -> Effect:
    options: list[Option[Model | Square | None]] = [
        *(Option(model.label, model.name, model) for model in view.aboard()),
        *(
            Option(f"door-{name(d)}", f"Door at {name(d)}", d)
            for d in view.deck.doors
            if d not in (*view.occupants(), *view.wrecked)
        ),
        Option("turns", "The turn limit", None),
    ]
    what = form.choice("what", "Adjust what?", options)
    if isinstance(what, Model):
        text, change = _model(view, what, form)
    else:
        text, change = _door(what, form) if what else _turns(view, form)

    def apply(play: Game) -> None:
        play.announce("adjusted", f"{seat.name} adjusted {text}.", shows_board=True)
        change(play)
        # The open turn is asked afresh, after anything that has come into sight.
        [turn] = play.state.decisions
        play.state.decisions.clear()
        play.then(Spot(), turn.question)

    return apply


def _turns(view: Hulk, form: Form) -> Change:
    near = tuple(range(view.mission.turns - 2, view.mission.turns + 3))
    turns = form.number("value", "The last turn?", view.turn, MOST_TURNS, near)
    mission = view.mission.model_copy(update={"turns": turns})
    return f"the turn limit to {turns}", lambda play: setattr(play.state, "mission", mission)


def _door(door: Square, form: Form) -> Change:
    state = form.choice(
        "fact", "It is?", [Option(s, s.title(), s) for s in ("open", "broken", "closed")]
    )

    def change(play: Game) -> None:
        hulk = play.state
        hulk.closed = [d for d in hulk.closed if d != door] + [door] * (state == "closed")
        hulk.broken = [d for d in hulk.broken if d != door] + [door] * (state == "broken")

    return f"the door at {name(door)} to {state}", change


def _model(view: Hulk, model: Model, form: Form) -> Change:
    facts = ["dead", "square", "AP spent"] + ["facing", "stance"] * (not model.hidden)
    facts += ["wounds"] * (view.stat(model, "wounds") > 1)
    fact = form.choice(
        "fact", "What about it?", [Option(f, f[0].upper() + f[1:], f) for f in facts]
    )
    changes: dict[str, object]
    if fact == "dead":
        return f"{model.name} to dead", lambda play: kill(play, model, revivable=False)
    if fact == "square":
        wanted = ask_square(view, form, "value", "Where? It takes the nearest free square.")
        square = wanted if wanted == model.at else view.vacant(wanted)[0]
        value, changes = name(square), {"at": square}
    elif fact == "facing":
        way = form.choice(
            "value", "Which way?", [Option(w, w.title(), k) for k, w in FACINGS.items()]
        )
        value, changes = FACINGS[way], {"facing": way}
    elif fact == "stance":
        stances = [Option(s, s.title(), s) for s in ("overwatch", "guard", "none")]
        value = form.choice("value", "Which?", stances)
        changes = {"stance": "" if value == "none" else value}
    elif fact == "wounds":
        wounds = form.number("value", "Wounds taken?", 0, view.stat(model, "wounds") - 1)
        value, changes = str(wounds), {"wounds": wounds}
    else:
        spent = form.number("value", "AP spent this turn?", 0, MOST_AP)
        value, changes = str(spent), {"spent": spent, "done": False}
    return f"{model.name}: {fact} {value}", lambda play: vars(model).update(changes)
