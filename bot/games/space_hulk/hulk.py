"""The state of a game: the mission, and everything aboard."""

from typing import Literal

from pydantic import BaseModel

from bot.engine.play import Play
from bot.engine.scene import Square
from bot.engine.state import State, enemy_of
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.space_hulk.maps.compass import apart
from bot.games.space_hulk.maps.deck import FAR, Deck, read_deck
from bot.games.space_hulk.maps.missions import FIRST_MISSION, Mission, read_mission
from bot.games.space_hulk.profiles import BOOK, Profile, Trait, printed, profile

# What holds for a model until its side's next turn begins.
Flag = Literal["aimed", "analysing", "bored", "led-astray", "marked", "stunned"]
Link = Literal["linked", "frenzy", "broken", "mending"]
LAST_LABEL = 99


class Model(BaseModel):
    """A model or a blip. Off the board it waits at an entry, once it has been given one."""

    id: int
    label: str
    kit: str
    side: int
    at: Square | None = None
    entry: str = ""
    facing: int = 0
    wounds: int = 0
    dodges: int = 0
    specialist: bool = False
    # In the squad that the Litanies of Faith favour.
    favoured: bool = False
    # Playing for the enemy, this turn.
    entranced: bool = False

    spent: int = 0
    extra_ap: int = 0
    done: bool = False
    # Quarter turns that count: a Massive model's this turn, or a free one since it last paid.
    turns_made: int = 0
    flags: list[Flag] = []
    stance: Literal["", "overwatch", "guard"] = ""
    jammed: bool = False

    # By weapon: shots since loading, reloads, and the last turn in which it fired.
    fired: dict[str, int] = {}
    reloads: dict[str, int] = {}
    last_fired: dict[str, int] = {}
    # The weapon in hand, for a model that has to switch or to keep to one.
    holding: str = ""
    # Its last action: the target that it missed, a step that allows a shot, aiming, a run-up.
    missed: str = ""
    free_shot: bool = False
    aiming: bool = False
    run_up: int = 0

    # On overwatch: the weapons fired, each enemy's squares in sight, squares lost to a change.
    watch_shots: list[str] = []
    paces: dict[int, int] = {}
    drawing: int = 0
    # The enemy that a sentry is locked on, the suit that a drone follows, or a captor's captive.
    fixed_on: int | None = None
    # Where its partner fell.
    mourns: Square | None = None

    @property
    def profile(self) -> Profile:
        return profile(self.kit)

    @property
    def square(self) -> Square:
        assert self.at, f"{self.label} is off the board"
        return self.at

    @property
    def owner(self) -> int:
        return enemy_of(self.side) if self.entranced else self.side

    @property
    def hidden(self) -> bool:
        return self.profile.unit.look == "blip"

    @property
    def automatic(self) -> bool:
        """A sentry or drone, which keeps its overwatch and takes no turn of its own."""
        return self.has("tracking") or self.has("drone")

    @property
    def name(self) -> str:
        return f"{self.label} {'Blip' if self.hidden else printed(self.profile.key).title}"

    def has(self, trait: Trait) -> bool:
        return trait in profile(self.kit).unit.traits

    def drop(self, flag: Flag) -> None:
        self.flags = [other for other in self.flags if other != flag]

    def start_afresh(self) -> None:
        """Forget all that it has done since its last turn began."""
        self.flags = [flag for flag in self.flags if flag == "marked"]
        if not self.automatic:
            self.stance = ""
        if self.has("one-weapon"):
            self.holding = ""
        self.spent = self.turns_made = self.run_up = self.drawing = 0
        self.done = self.jammed = self.free_shot = self.aiming = False
        self.watch_shots, self.paces, self.missed = [], {}, ""

    def stands_vigil(self) -> bool:
        """Beside its partner's body."""
        return self.has("vigil") and bool(self.mourns and apart(self.square, self.mourns) <= 1)


class Army(BaseModel):
    force: str
    kits: list[str] = []
    link: Link = "linked"
    # Public points for the favoured squad, and whether the Litanies have been used up.
    blessing: int = 0
    prayed: bool = False
    # The target of Concentrate Fire, and whether anyone has missed it yet.
    focus: int | None = None
    focus_missed: bool = False


class Fallen(BaseModel):
    """A model that can still be revived, until its side has ended this many turns."""

    model: Model
    turns: int


class Hulk(State):
    book = BOOK

    mission: Mission = read_mission(printed(FIRST_MISSION))
    # The missions of the server's own packs.
    uploaded: list[Mission] = []
    armies: dict[int, Army] = {}
    boarders: int = 0
    turn: int = 0
    side: int = 0
    active: int | None = None
    reacted: int | None = None
    # Revealed by force in their own turn, and not yet fired at.
    emerged: list[int] = []
    models: dict[int, Model] = {}
    fallen: list[Fallen] = []
    labels: dict[str, int] = {}
    closed: list[Square] = []
    broken: list[Square] = []
    # Each burning square, with the weapon that lit it.
    fires: list[tuple[Square, str]] = []
    wrecked: list[Square] = []
    # The dice of the close assault in progress, by model.
    melee: dict[int, list[int]] = {}
    # Counts what is worth stopping a move for.
    news: int = 0
    # The hits of massed fire on the objective.
    damage: int = 0
    achieved: bool = False
    winner: int | None = None

    @property
    def deck(self) -> Deck:
        return read_deck(self.mission.map)

    def must_destroy(self, side: int) -> bool:
        return self.mission.objective == "destroy" and side == self.boarders

    def team(self, side: int) -> list[Model]:
        return [model for model in self.models.values() if model.side == side]

    def aboard(self, side: int | None = None) -> list[Model]:
        return [m for m in self.models.values() if m.at and side in (None, m.side)]

    def foes(self, model: Model) -> list[Model]:
        return self.aboard(enemy_of(model.side))

    def friends(self, model: Model) -> list[Model]:
        return [other for other in self.aboard(model.side) if other.id != model.id]

    def occupants(self) -> dict[Square, Model]:
        return {model.at: model for model in self.models.values() if model.at}

    def where(self, model: Model) -> Square:
        """Its square, or the one by which it will come aboard."""
        return model.at or self.deck.entrance(model.entry)

    def steps_to(self, *goals: Square) -> dict[Square, int]:
        """From each square to the nearest, round any wreckage. It is FAR where there is no way."""
        deck, gone = self.deck, {*self.wrecked}
        if not (gone and goals):
            return deck.steps_from(*goals) if len(goals) == 1 else deck.spread(goals)
        standing = (goal for goal in goals if goal not in gone)
        return dict.fromkeys(deck.floor, FAR) | deck.spread(standing, deck.floor.keys() - gone)

    @property
    def to_objective(self) -> dict[Square, int]:
        return self.steps_to(*self.deck.objective) if self.wrecked else self.deck.to_objective

    def to_enemy(self, side: int) -> dict[Square, int]:
        """The steps from each square to the nearest enemy, aboard or waiting."""
        return self.steps_to(*(self.where(m) for m in self.team(enemy_of(side)) if m.at or m.entry))

    def way_ahead(self, side: int) -> dict[Square, int]:
        """The steps to what a side makes for: the objective, or else the enemy."""
        return self.to_objective if side == self.boarders else self.to_enemy(side)

    def vacant(self, near: Square) -> list[Square]:
        """Where a model could stand, nearest first."""
        taken = {*self.occupants(), *self.closed, *self.wrecked}
        return [square for square in self.deck.steps_from(near) if square not in taken]

    def stat(self, model: Model, figure: str, default: int = 0) -> int:
        for key in (*model.profile.gear, model.profile.key):
            if figure in (figures := self.entry(key).figures):
                return int(figures[figure])
        return default

    def enlist(self, kit: str, side: int, entry: str = "") -> Model:
        model = Model(id=self.new_id(), label=self.new_label(kit), kit=kit, side=side, entry=entry)
        self.models[model.id] = model
        return model

    def new_label(self, kit: str) -> str:
        """The number comes first, so that no label is also the name of a square."""
        letter = profile(kit).unit.letter or profile(kit).title[0]
        in_use = {model.label for model in self.models.values()}
        while True:
            self.labels[letter] = self.labels.get(letter, 0) % LAST_LABEL + 1
            if (label := f"{self.labels[letter]}{letter}") not in in_use:
                return label


Game = Play[Hulk]


class Deed(Step):
    """A step for one model, which is dropped if the model is gone by then."""

    model: int

    def run(self, play: Game) -> None:
        if model := play.state.models.get(self.model):
            self.do(play, model)

    def do(self, play: Game, model: Model) -> None:
        raise NotImplementedError


def shown(dice: list[int]) -> str:
    return f"[{' '.join(map(str, dice))}]" if dice else "no dice"


def tested(question: str, roll: int, score: int) -> str:
    """A die that decides whether something happens, with the answer."""
    return f"{question} ({score}+): {shown([roll])}, {bold('yes') if roll >= score else 'no'}."
