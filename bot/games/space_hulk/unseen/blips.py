"""The blip stack, and what comes out of a blip."""

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Square
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.space_hulk.hulk import Game, Hulk, Model
from bot.games.space_hulk.maps.compass import facing_to, name, named
from bot.games.space_hulk.points import secret_of
from bot.games.space_hulk.profiles import force, profile
from bot.games.space_hulk.unseen.sight import sees, spotters
from bot.games.space_hulk.unseen.stealth import uncloak

DECK, STACK, USED = "blips", "blip-stack", "used-blips"


def draw_blip(play: Game, side: int) -> None:
    hulk = play.state
    if not hulk.piles[STACK].cards:
        play.move_all(USED, STACK)
    if hulk.piles[STACK].cards:
        blip = hulk.enlist(force(hulk.armies[side].force).blip, side)
        play.add_pile(secret_of(blip), side)
        play.deal(1, STACK, secret_of(blip))


def worth(view: Hulk, blip: Model) -> int:
    return view.figure(view.cards(secret_of(blip))[0], "models")


def turn_over(play: Game, blip: Model) -> int:
    models = worth(play.state, blip)
    play.move_all(secret_of(blip), USED)
    del play.state.piles[secret_of(blip)]
    return models


def face_the_enemy(hulk: Hulk, model: Model) -> None:
    if model.at and (foes := hulk.foes(model)):
        model.facing = hulk.deck.downhill(model.at, hulk.steps_to(*(foe.square for foe in foes)))


def reveal(play: Game, blip: Model, forced: bool) -> None:
    hulk = play.state
    if forced and blip.side == hulk.side:
        hulk.emerged.append(blip.id)
    if blip.has("cloak"):
        if watchers := spotters(hulk, blip):
            blip.facing = facing_to(blip.square, watchers[0].square)
        uncloak(play, blip)
        return
    count, kit = turn_over(play, blip), _kind(play, blip.side)
    count = min(1 if "unique" in profile(kit).unit.traits else count, _spare(hulk, blip.side))
    hulk.news += 1
    where, what = name(blip.at) if blip.at else "its entry", f"{count} × {profile(kit).title}"
    text = f"{blip.label} is revealed at {where}: {bold(what)}."
    if not count:
        play.announce("revealed", f"{text} The horde is at its limit.")
        del hulk.models[blip.id]
        return
    blip.kit, blip.label = kit, hulk.new_label(kit)
    play.announce("revealed", f"{text} {blip.label} takes its place.")
    # It has acted if the blip had.
    blip.done |= blip.spent > 0
    face_the_enemy(hulk, blip)
    if blip.at:
        play.trace(named(blip.at))
    placer = enemy_of(blip.side) if forced else blip.side
    play.then(*[Emerge(side=placer, first=blip.id)] * (count - 1))


def _spare(hulk: Hulk, side: int) -> int:
    """How many more models the horde may have."""
    in_play = sum(not model.hidden for model in hulk.team(side))
    return hulk.figure("revealing-blips", "max_models") - in_play


def _kind(play: Game, side: int) -> str:
    """A table is rolled on until it gives a model that may appear."""
    brood = play.state.entry(force(play.state.armies[side].force).brood)
    present = {model.profile.key for model in play.state.team(side)}
    while brood.table:
        roll = play.total(brood.table.dice)
        kit = brood.table.row(roll).entry
        if kit in present:
            kit = profile(kit).unit.gives_way_to or kit
        unit = profile(kit).unit
        free = unit.follows in ("", *present) and not ("unique" in unit.traits and kit in present)
        barred = ", who may not appear now" * (not free)
        play.announce("arrivals", f"{brood.title} rolls {roll}: {profile(kit).title}{barred}.")
        if free:
            return kit
    return brood.key


class Spot(Step, tag="sh.spot"):
    """Reveal every blip that an enemy sees."""

    def run(self, play: Game) -> None:
        hulk = play.state
        if blip := next((m for m in hulk.aboard() if m.hidden and spotters(hulk, m)), None):
            play.then(self)
            reveal(play, blip, forced=True)


def room_beside(hulk: Hulk, first: Model, placer: int) -> list[Square]:
    """Where more could stand. Only the enemy may place them in sight."""
    near, burning = hulk.deck.around[first.square].values(), dict(hulk.fires)
    free = [s for s in hulk.vacant(first.square) if s in near and s not in burning]
    if placer != first.side:
        return free
    return [s for s in free if not any(sees(hulk, foe, s) for foe in hulk.foes(first))]


def crowded_out(view: Hulk, blip: Model) -> int:
    """How many of its models would be lost if its own side revealed it now."""
    models = worth(view, blip)
    room = 1 + len(room_beside(view, blip, blip.side)) if blip.at and models > 1 else models
    return models - min(models, room, _spare(view, blip.side))


class Emerge(Question, tag="sh.emerge"):
    """Place one more model from a blip, beside the first."""

    first: int

    def run(self, play: Game) -> None:
        first = play.state.models[self.first]
        if not first.at:
            self._place(play, None)
        elif not (squares := room_beside(play.state, first, self.side)):
            play.announce("lost", f"One has no room beside {first.label}, and is lost.")
        elif len(squares) == 1:
            self._place(play, squares[0])
        else:
            play.ask(self)

    def task(self, view: Hulk) -> str:
        return "place a revealed model"

    def answer(self, view: Hulk, seat: Seat, form: Form) -> Effect:
        first = view.models[self.first]
        options = [Option(name(s), name(s), s) for s in room_beside(view, first, self.side)]
        prompt = f"Where does the next model stand, beside {first.name} at {name(first.square)}?"
        square = form.choice("square", prompt, options)
        return lambda play: self._place(play, square)

    def _place(self, play: Game, square: Square | None) -> None:
        first = play.state.models[self.first]
        model = play.state.enlist(first.kit, first.side, first.entry)
        model.at, model.done = square, first.done
        if first.id in play.state.emerged:
            play.state.emerged.append(model.id)
        face_the_enemy(play.state, model)
        play.announce(
            "emerged", f"{model.label} joins it{f' at {name(square)}' if square else ''}."
        )
