"""Named numbers that everyone sees, such as victory points."""

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.play import Play
from bot.engine.state import SIDES, Seat
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.games.open_table.table import HANDFUL, LONGEST_NAME, Count, OpenTable
from bot.refusal import Refusal

MOST_COUNTERS = 20
LARGEST = 99_999
CHANGES = {"+1": "+1", "-1": "−1", "add": "Add", "subtract": "Subtract", "set": "Set"}


def use_counter(view: OpenTable, seat: Seat, form: Form) -> Effect:
    key, counter = _ask_counter(view, seat, form)
    name, old = bold(counter.name), counter.value
    options = [Option(change, label, change) for change, label in CHANGES.items()]
    options += [Option("remove", "Remove", "remove")] if key else []
    change = form.choice("do", f"{name} stands at {old}.", options)

    def remove(play: Play[OpenTable]) -> None:
        del play.state.counters[key]
        play.announce("counter", f"{seat.name} removed the counter {name}, at {old}.")

    if change == "remove":
        return remove
    value = _changed(old, change, form)
    if abs(value) > LARGEST:
        raise Refusal(f"A counter stays within {LARGEST:,} of zero, and that makes {value:,}.")

    def count(play: Play[OpenTable]) -> None:
        play.state.counters[key or play.state.new_id()] = Count(name=counter.name, value=value)
        was = f", from {old}" if key else ""
        play.announce("counter", f"{seat.name} set {name} to {bold(value)}{was}.")

    return count


def _ask_counter(view: OpenTable, seat: Seat, form: Form) -> tuple[int, Count]:
    """A counter and its key, which is 0 for a new one."""
    counters = view.counters
    options = [Option(f"c{key}", one.name, key, str(one.value)) for key, one in counters.items()]
    options.append(Option("other", "A new counter", 0))
    if "name" not in form.answers and (key := form.choice("counter", "Which counter?", options)):
        return key, counters[key]
    if "counter" in form.answers and form.choice("counter", "Which counter?", options):
        raise Refusal("Give a counter or a new one's name, but not both.")
    name = form.text("name", "What does it count?", LONGEST_NAME, f"{SIDES[seat.side]} points")
    for key, counter in counters.items():
        if counter.name.casefold() == name.casefold():
            return key, counter
    if len(counters) >= MOST_COUNTERS:
        raise Refusal(f"A game has {MOST_COUNTERS} counters at most.")
    return 0, Count(name=name)


def _changed(value: int, change: str, form: Form) -> int:
    if change in ("+1", "-1"):
        return value + int(change)
    if change == "set":
        return form.number("amount", "To what?", -LARGEST, LARGEST, (0,))
    amount = form.number("amount", "How much?", 0, LARGEST, HANDFUL)
    return value + amount if change == "add" else value - amount
