"""Before the game: choosing the forces, and which of them boards."""

from collections import Counter
from collections.abc import Sequence

from bot.compendium.entry import Entry
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect
from bot.engine.wording import bold, listed
from bot.games.space_hulk.hulk import Army, Game, Hulk
from bot.games.space_hulk.maps.missions import Mission, forces
from bot.games.space_hulk.profiles import (
    can_board,
    chart,
    force,
    horde_kits,
    printed,
    profile,
    ways_to_destroy,
)

OWN = "own"


def change_ends(view: Hulk, seat: Seat, form: Form) -> Effect:
    boarders = enemy_of(view.boarders)
    role = "Board the hulk" if seat.side == boarders else "Defend the hulk"
    form.confirm("sure", f"{view.side_name(view.boarders)} will board, as things stand.", role)

    def change(play: Game) -> None:
        hulk = play.state
        hulk.boarders = boarders
        text = f"{bold(hulk.side_name(boarders))} will board the hulk."
        if not can_board(army_of(hulk, boarders).force):
            del hulk.armies[boarders]
            text += f" Their horde cannot, so they field {view.title(hulk.mission.boarders)}."
        play.announce("boarders", text)

    return change


def choose_army(view: Hulk, seat: Seat, form: Form) -> Effect:
    def why_not(entry: Entry) -> str:
        if not entry.play:
            return f"The book gives no rules for the {entry.title}."
        if seat.side == view.boarders and not can_board(entry.key):
            return "That horde has no way to Destroy or Analyse, so it can only defend."
        return ""

    usual = suggested(view, seat.side)

    def detail(entry: Entry) -> str:
        return str(entry.figures["category"]) + ", suggested" * (entry.key == usual)

    options = [
        Option(e.key, e.title, e.key, detail(e), why_not(e), e.aliases)
        for e in sorted(
            forces(), key=lambda entry: (entry.key == usual, detail(entry), entry.title)
        )
    ]
    own = Option(OWN, "Pick my own weapons, support or crew", OWN)
    role = "boards" if seat.side == view.boarders else "defends"
    key = form.choice("army", f"Which force {role} in {bold(view.mission.title)}?", [own, *options])
    army = (
        muster(form.choice("faction", "Of which force?", options), form)
        if key == OWN
        else muster(key, None)
    )

    def choose(play: Game) -> None:
        play.state.armies[seat.side] = army
        models = f": {roll_call(army)}" * bool(army.kits)
        play.announce("army", f"{seat.name} fields {bold(view.title(army.force))}{models}.")

    return choose


def roll_call(army: Army) -> str:
    kits = Counter(army.kits).items()
    return listed(f"{n} × " * (n > 1) + profile(kit).title for kit, n in kits) * bool(kits)


def suggested(view: Hulk, side: int) -> str:
    return view.mission.boarders if side == view.boarders else view.mission.defenders


def army_of(view: Hulk, side: int) -> Army:
    """The mission's own force stands in for a side that has not chosen."""
    return view.armies.get(side) or muster(suggested(view, side), None)


def muster(key: str, form: Form | None) -> Army:
    """With no form, each choice is its first."""

    def pick(field: str, prompt: str, kits: Sequence[str]) -> str:
        if not form or len(kits) == 1:
            return kits[0]
        options = [Option(k or "none", profile(k).title if k else "None", k) for k in kits]
        return form.choice(field, prompt, options)

    rules, entry, kits = force(key), printed(key), list[str]()
    if rules.squad:
        rows = chart(key)
        larger = bool(
            len(rows[0][1]) > 1 and form and form.whether("full", "Field the full squad?")
        )
        for number, (choices, (row, counts)) in enumerate(zip(rules.squad, rows, strict=True)):
            kits += [pick(f"kit{number}", f"{row}: which?", choices)] * counts[larger]
    for number, choices in enumerate(rules.support):
        kits += filter(None, [pick(f"support{number}", "Take this support?", [*choices, ""])])
    for number in range(1, entry.number("team_size") + 1) if rules.crew else ():
        free = [k for k in rules.crew if k not in kits and not any(_feud(k, o) for o in kits)]
        kits.append(pick(f"crew{number}", f"Who is number {number} of the team?", free))
    return Army(force=key, kits=kits)


def _feud(one: str, other: str) -> bool:
    return one in profile(other).unit.feuds or other in profile(one).unit.feuds


def destroyers(army: Army) -> list[str]:
    return ways_to_destroy([*army.kits, *horde_kits(army.force)])


def hindrance(army: Army, mission: Mission) -> str:
    """Why it could never achieve the objective, if it could not."""
    if mission.objective == "analyse":
        why = "a Mission Specialist, and a horde has none"
        able = can_board(army.force, mission.objective)
    else:
        why = "a flame, explosive or immolation weapon, and the boarders have none"
        able = bool(destroyers(army))
    return "" if able else f"{mission.title} needs {why}. Choose another force or mission."
