"""Starting a game: the forces come aboard."""

from collections import Counter

from bot.compendium.books import load_book
from bot.engine.events import EVERYONE, NOBODY
from bot.engine.scene import Square
from bot.engine.state import Sealed, enemy_of
from bot.engine.wording import bold
from bot.games.space_hulk.boarding.deployment import Deploy
from bot.games.space_hulk.boarding.muster import army_of, destroyers, hindrance
from bot.games.space_hulk.boarding.planning import mission_of, task_of
from bot.games.space_hulk.hulk import Army, Game, Hulk, Model
from bot.games.space_hulk.points import cloakable, commands, counter, secret_of
from bot.games.space_hulk.profiles import BOOK, profile
from bot.games.space_hulk.turn.sequence import BeginTurn
from bot.games.space_hulk.turn.verdict import is_vital
from bot.games.space_hulk.unseen import blips
from bot.games.space_hulk.unseen.stealth import UNCLOAKED, issue_cloaks
from bot.games.space_hulk.views.reports import briefing
from bot.refusal import Refusal

# How many models go ahead of the first one that the mission needs.
VANGUARD = 1


def start(play: Game) -> None:
    hulk = play.state
    armies, mission = {side: army_of(hulk, side) for side in (0, 1)}, mission_of(hulk)
    if why_not := hindrance(armies[hulk.boarders], mission):
        raise Refusal(why_not)
    hulk.armies, hulk.mission, hulk.uploaded = armies, mission, []
    hulk.closed = list(hulk.deck.doors)
    either = mission.objective == "analyse" or all(map(destroyers, armies.values()))
    if either and all(map(_enigmatic, armies.values())):
        _roll_off(play)
    play.add_pile(blips.STACK, NOBODY, load_book(BOOK).deck(blips.DECK))
    play.add_pile(blips.USED, EVERYONE)
    play.add_pile(UNCLOAKED, EVERYONE)
    for side in (hulk.boarders, enemy_of(hulk.boarders)):
        _field(play, side)
    text = f"{bold(mission.title)}. {hulk.side_name(hulk.boarders)} must {task_of(mission)}."
    play.announce("mission", "\n".join([text, *briefing(hulk)]), shows_board=True)
    play.then(Deploy(side=hulk.boarders), BeginTurn(side=hulk.boarders))


def census(hulk: Hulk) -> Counter[str]:
    cloaked = (
        profile(kit).card
        for side, army in hulk.armies.items()
        for kit in army.kits
        if kit in cloakable(hulk, side).values()
    )
    return Counter([*load_book(BOOK).deck(blips.DECK), *cloaked])


def _enigmatic(army: Army) -> bool:
    return any("enigma-unfolds" in profile(kit).unit.traits for kit in army.kits)


def _roll_off(play: Game) -> None:
    while len({*(rolls := [play.d6(by=side) for side in (0, 1)])}) == 1:
        pass
    play.state.boarders = rolls.index(min(rolls))
    holder = play.state.side_name(enemy_of(play.state.boarders))
    play.announce(
        "enigma",
        f"The Enigma Unfolds, {rolls[0]} to {rolls[1]}: {bold(holder)} holds the objective.",
    )


def _field(play: Game, side: int) -> None:
    hulk, army, deck = play.state, play.state.armies[side], play.state.deck
    kits = [kit for kit in army.kits if "reserve" not in profile(kit).unit.traits]
    cloaked = [kit for kit in kits if kit in cloakable(hulk, side).values()]
    for kit in (kit for kit in kits if kit not in cloaked):
        hulk.enlist(kit, side)
    issue_cloaks(play, side, cloaked)
    team = hulk.team(side)
    if commands(hulk, side):
        hulk.sealed[counter(side)] = Sealed(seen_by=side, value=0, low=0, high=0)
    _assign_duties(play, team)
    if side == hulk.boarders:
        vital = [m for m in team if not m.hidden and is_vital(hulk, m)][:1]
        escorts = sorted((m for m in team if m not in vital), key=_place_in_line)
        line = [*escorts[:VANGUARD], *vital, *escorts[VANGUARD:]]
        squares = sorted(deck.zone(len(line)), key=deck.to_objective.__getitem__)
        _line_up(hulk, line, squares, deck.to_objective)
    else:
        holding = [model for model in team if _enigmatic(army) or model.has("tracking")]
        free = hulk.vacant(deck.objective[0])
        _line_up(
            hulk,
            holding,
            sorted(free, key=deck.to_objective.__getitem__),
            deck.steps_from(deck.start),
        )


def _place_in_line(model: Model) -> tuple[bool, bool, bool]:
    """Fighters lead, and a gun that cannot move comes last."""
    precious = model.has("mission-specialist") or model.has("drone")
    return model.has("tracking"), precious, "Close assault" not in model.profile.costs


def _assign_duties(play: Game, team: list[Model]) -> None:
    hulk = play.state
    named = [model for model in team if model.has("mission-specialist")]
    for model in named or [model for model in team if not model.has("tracking")][:1]:
        model.specialist = True
    if any(model.has("litanies-of-faith") for model in team):
        # Her squad is half of each kind of model that comes in pairs.
        for kit in {model.kit for model in team}:
            kind = [model for model in team if model.kit == kit]
            for model in kind[: len(kind) // 2 or kind[0].has("litanies-of-faith")]:
                model.favoured = True
    for sentry in (model for model in team if model.has("tracking")):
        gun = hulk.entry(sentry.profile.weapons[0])
        least, die = gun.number("shots"), gun.number("shots_die")
        shots = least + play.roll(1, die, seen_by=sentry.side)[0]
        hulk.sealed[secret_of(sentry)] = Sealed(
            seen_by=sentry.side, value=shots, low=0, high=least + die
        )
        play.tell(sentry.side, "ammunition", f"{sentry.name} holds {bold(shots)} shots.")
        sentry.stance = "overwatch"


def _line_up(
    hulk: Hulk, models: list[Model], squares: list[Square], goal: dict[Square, int]
) -> None:
    for model, square in zip(models, squares, strict=False):
        model.at, model.facing = square, hulk.deck.downhill(square, goal)
