"""The token bag. Everyone knows what is in it, and nobody what comes out next."""

from bot.engine.events import EVERYONE
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.play import Play
from bot.engine.state import SIDES, Seat
from bot.engine.steps import Effect
from bot.engine.wording import bold, listed
from bot.games.open_table.menus import Use, choose_use, unstarted
from bot.games.open_table.table import HANDFUL, LONGEST_NAME, Chits, OpenTable
from bot.refusal import Refusal

MOST_KINDS = 20
MOST_OF_A_KIND = 100
MOST_AT_ONCE = 20


def contents(view: OpenTable) -> str:
    inside = [f"{chits.name} ×{chits.inside}" for chits in view.bag.values() if chits.inside]
    return f"In the bag: {listed(inside or ['nothing'])}."


def drawn(view: OpenTable) -> list[str]:
    return [f"{chits.name} ×{chits.drawn}" for chits in view.bag.values() if chits.drawn]


def use_bag(view: OpenTable, seat: Seat, form: Form) -> Effect:
    empty = "" if _inside(view) else "The bag is empty."
    uses = (
        Use("draw", "Draw a token", _draw, unstarted(view) or empty),
        Use("refill", "Put the drawn back", _refill, "" if drawn(view) else "No token is out."),
        Use("remove", "Take tokens away", _remove, empty),
        Use("add", "Add tokens", _add),
    )
    return choose_use(view, seat, form, contents(view), uses)


def _inside(view: OpenTable) -> list[str]:
    return [chits.name for chits in view.bag.values() for _ in range(chits.inside)]


def _draw(view: OpenTable, seat: Seat, form: Form) -> Effect:
    most = min(len(_inside(view)), MOST_AT_ONCE)
    count = form.number("count", "How many?", 1, most) if "count" in form.answers else 1

    def draw(play: Play[OpenTable]) -> None:
        table, names = play.state, []
        kinds = {chits.name: chits for chits in table.bag.values()}
        for _ in range(count):
            chits = kinds[play.pick(_inside(table), EVERYONE)]
            chits.inside -= 1
            chits.drawn += 1
            names.append(bold(chits.name))
        play.announce("bag", f"{seat.name} drew {listed(names)} from the bag.\n{contents(table)}")

    return draw


def _refill(view: OpenTable, seat: Seat, form: Form) -> Effect:
    def refill(play: Play[OpenTable]) -> None:
        for chits in play.state.bag.values():
            chits.inside, chits.drawn = chits.inside + chits.drawn, 0
        play.announce("bag", f"{seat.name} put the drawn tokens back.\n{contents(play.state)}")

    return refill


def _ask_kind(view: OpenTable, seat: Seat, form: Form) -> str:
    options = [Option(f"t{key}", one.name, one.name) for key, one in view.bag.items()]
    if options and ("kind" in form.answers or "token" not in form.answers):
        options.append(Option("other", "A new kind", ""))
        if name := form.choice("kind", "Add which tokens?", options):
            return name
    return form.text("token", "What is on the new tokens?", LONGEST_NAME, SIDES[seat.side])


def _add(view: OpenTable, seat: Seat, form: Form) -> Effect:
    name = _ask_kind(view, seat, form)
    known = [key for key, chits in view.bag.items() if chits.name.casefold() == name.casefold()]
    if not known and len(view.bag) >= MOST_KINDS:
        raise Refusal(f"The bag holds {MOST_KINDS} kinds of token at most.")
    room = MOST_OF_A_KIND - sum(view.bag[key].inside + view.bag[key].drawn for key in known)
    if not room:
        raise Refusal(f"The bag holds {MOST_OF_A_KIND} tokens of a kind at most.")
    count = form.number("count", f"How many of {bold(name)}?", 1, room, HANDFUL)

    def add(play: Play[OpenTable]) -> None:
        table = play.state
        chits = table.bag.setdefault(known[0] if known else table.new_id(), Chits(name=name))
        chits.inside += count
        did = f"{seat.name} put {bold(chits.name)} ×{count} in the bag."
        play.announce("bag", f"{did}\n{contents(table)}")

    return add


def _remove(view: OpenTable, seat: Seat, form: Form) -> Effect:
    options = [Option(f"t{key}", one.name, key) for key, one in view.bag.items() if one.inside]
    key = form.choice("token", "Take away which tokens?", options)
    count = form.number("count", "How many?", 1, view.bag[key].inside, HANDFUL)

    def remove(play: Play[OpenTable]) -> None:
        chits = play.state.bag[key]
        chits.inside -= count
        if not (chits.inside or chits.drawn):
            del play.state.bag[key]
        did = f"{seat.name} took {bold(chits.name)} ×{count} out of the game."
        play.announce("bag", f"{did}\n{contents(play.state)}")

    return remove
