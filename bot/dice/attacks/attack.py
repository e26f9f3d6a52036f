"""One weapon's attacks against one unit, as a player would state them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from bot.dice.limits import MAX_DICE
from bot.dice.notation.scanner import pattern
from bot.refusal import Refusal

Edition = Literal[2, 7, 8]
Rerolls = Literal["none", "ones", "failures"]

REROLLS = frozenset(get_args(Rerolls))
EDITIONS = {2: "2nd", 7: "7th", 8: "8th"}
AMOUNT = pattern(r"(\d{1,5})|(\d{0,5})d(\d{1,3})(?:\+(\d{1,5}))?")
BOUNDS = {
    "hit": (1, 12),
    "bs": (0, 10),
    "wound": (1, 12),
    "strength": (1, 100),
    "toughness": (1, 100),
    "save": (1, 12),
    "save_dice": (1, 2),
    "ap": (-12, 12),
    "invulnerable": (2, 6),
    "wounds": (1, 1_000),
    "models": (1, MAX_DICE),
    "hit_modifier": (-12, 12),
    "wound_modifier": (-12, 12),
    "save_modifier": (-12, 12),
}


class Amount(NamedTuple):
    """A number of attacks or of damage, such as 3 or 2D6+1."""

    dice: int
    sides: int
    bonus: int

    @classmethod
    def read(cls, typed: int | str, name: str) -> "Amount":
        if isinstance(typed, int) and 1 <= typed <= MAX_DICE:
            return cls(0, 1, typed)
        if found := AMOUNT.fullmatch(str(typed).replace(" ", "")):
            fixed, dice, sides, bonus = found.groups()
            amount = (
                cls(0, 1, int(fixed)) if fixed else cls(int(dice or 1), int(sides), int(bonus or 0))
            )
            if amount.sides not in (0, 66) and 1 <= amount.most <= MAX_DICE:
                return amount
        raise Refusal(f"Give the {name} as a number or as dice like 2D6+1, from 1 to {MAX_DICE:,}.")

    @property
    def most(self) -> int:
        return self.dice * self.sides + self.bonus

    def __str__(self) -> str:
        if not self.dice:
            return str(self.bonus)
        return f"{self.dice}D{self.sides}" + (f"+{self.bonus}" if self.bonus else "")


@dataclass(frozen=True, slots=True, kw_only=True)
class Attack:
    """A step with no target number is skipped: it hits or wounds at once, or allows no save.

    Modifiers add to the die, so -1 is worse for whoever rolls it.
    """

    attacks: int | str = 1
    edition: Edition = 8

    hit: int | None = None
    bs: int | None = None
    hit_modifier: int = 0
    reroll_hits: Rerolls = "none"

    wound: int | None = None
    strength: int | None = None
    toughness: int | None = None
    wound_modifier: int = 0
    reroll_wounds: Rerolls = "none"

    save: int | None = None
    save_dice: int = 1
    ap: int = 0
    """The weapon's AP, or its save modifier in 2nd edition. The sign is ignored."""
    save_modifier: int = 0
    invulnerable: int | None = None
    reroll_saves: Rerolls = "none"

    damage: int | str = 1
    wounds: int | None = None
    """Of each model in the target. With neither this nor `models`, no damage is wasted."""
    models: int | None = None

    def __post_init__(self) -> None:
        for name, (least, most) in BOUNDS.items():
            value = getattr(self, name)
            if value is not None and not least <= value <= most:
                label = name.upper() if len(name) == 2 else name.replace("_", " ").capitalize()
                raise Refusal(f"{label} must be from {least} to {most}.")
        if problem := self._problem():
            raise Refusal(problem)

    @property
    def attacks_amount(self) -> Amount:
        return Amount.read(self.attacks, "attacks")

    @property
    def damage_amount(self) -> Amount:
        return Amount.read(self.damage, "damage")

    @property
    def most_dice(self) -> int:
        """What it counts as against the limit on dice."""
        return self.attacks_amount.most * max(1, self.damage_amount.dice)

    @property
    def model_wounds(self) -> int | None:
        return self.wounds or (1 if self.models else None)

    def _problem(self) -> str | None:
        if self.edition not in EDITIONS:
            return "The edition must be 2nd, 7th or 8th."
        if not {self.reroll_hits, self.reroll_wounds, self.reroll_saves} <= REROLLS:
            return "Reroll none, ones or failures."
        if self.most_dice > MAX_DICE:
            return f"An attack can need at most {MAX_DICE:,} damage dice."
        if self.hit and self.bs is not None:
            return "Give the score to hit or the BS, not both."
        if self.wound and (self.strength or self.toughness):
            return "Give the score to wound or Strength and Toughness, not both."
        if bool(self.strength) != bool(self.toughness):
            return "Strength and Toughness are needed together."
        if (self.hit_modifier or self.reroll_hits != "none") and not self.hit and self.bs is None:
            return "A hit modifier or reroll needs the score to hit or the BS."
        if (self.wound_modifier or self.reroll_wounds != "none") and not (
            self.wound or self.strength
        ):
            return "A wound modifier or reroll needs the score to wound, or Strength and Toughness."
        if (self.save_modifier or self.save_dice > 1) and not self.save:
            return "A save modifier or a 2D6 save needs the score to save."
        if self.reroll_saves != "none" and not (self.save or self.invulnerable):
            return "Rerolling saves needs a save."
        if self.save_dice > 1 and self.reroll_saves == "ones":
            return "A 2D6 save can reroll failures, but not ones."
        return None
