"""What the controls under an army mean. Each acts on the armies of whoever presses it."""

from dataclasses import dataclass

from bot.chat.controls import Control


@dataclass(frozen=True)
class OfAnArmy(Control):
    army: str


@dataclass(frozen=True)
class Show(OfAnArmy):
    verb = "army"
    page: int = 0


class Edit(OfAnArmy):
    verb = "army-edit"


class Save(OfAnArmy):
    """Keep what was typed in the form."""

    verb = "army-save"


class Export(OfAnArmy):
    verb = "army-export"


class Delete(OfAnArmy):
    verb = "army-delete"


@dataclass(frozen=True)
class Bring(OfAnArmy):
    verb = "army-bring"
    game: int
    chosen: int


@dataclass(frozen=True)
class Pick(Control):
    """Show the army chosen in a menu. The number only tells a message's menus apart."""

    verb = "armies"
    number: int


class Mend(Control):
    """Open the form again, with the list that was refused."""

    verb = "army-mend"
