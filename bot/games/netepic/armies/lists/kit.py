"""What the words after a name in a list say."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, get_args

from bot.games.netepic.armies import names
from bot.games.netepic.armies.cards import CardKind, StandKind, Trait, WeaponTrait
from bot.games.netepic.armies.lists.weapons import weapon_traits
from bot.games.netepic.armies.upgrades import hulls
from bot.refusal import Refusal
from bot.tabletop.rosters.roster import Gear, Profile, Roster, stem

# It marks a card of ours, and changes nothing.
STAND_IN = "stand in"
# What is left over of a move such as 8".
INCHES = ('"', "”")
CARD_FIGURES = {
    "break_point": "break(?: ?point)?|bp",
    "morale": "morale",
    "vp": "vp|victory point",
}
STAND_FIGURES = {
    "transport": "transport",
    "point_defense": "pd|point defen[cs]e",
    "psychic_save": "psychic save",
    "shields": "(?:void )?shield",
    "wounds": "wound",
}
SPELLINGS = {
    "flyer": "flier",
    "aircraft": "flier",
    "super heavy": "superheavy",
    "tank": "vehicle",
    "bike": "cavalry",
    "dreadnought": "walker",
    "commander": "command",
    "robotic": "robot",
    "daemonic": "daemon",
    "demon": "daemon",
    "heavy artillery": "artillery",
    "inorganic": "robot",
    "organic armor": "organic armour",
    "static artillery": "static",
    "all round": "all round armour",
    "all around": "all round armour",
    "all round armor": "all round armour",
    "all around armour": "all round armour",
    "all around armor": "all round armour",
}


@dataclass
class Kit:
    """`card` and `stand` hold fields of those models."""

    card: dict[str, Any] = field(default_factory=dict)
    stand: dict[str, Any] = field(default_factory=dict)
    traits: list[Trait] = field(default_factory=list)
    abilities: list[str] = field(default_factory=list)
    powers: list[str] = field(default_factory=list)
    weapons: list[Profile] = field(default_factory=list)
    weapon_traits: list[WeaponTrait] = field(default_factory=list)
    # The keys of what has a price or a limit, such as a regiment or a titan's attribute.
    upgrades: list[str] = field(default_factory=list)
    others: list[Gear] = field(default_factory=list)

    def take(self, gear: Gear, roster: Roster) -> None:
        word = stem(gear.name)
        word = SPELLINGS.get(word, word)
        if gear.name in INCHES:
            raise Refusal("give its move in cm.")
        if re.fullmatch(r"save \d", word):
            raise Refusal("its save cannot be read. Write, say, “save 4+,” or “save 4+/5+f,”.")
        if weapons := [one for one in roster.profiles_of(gear.name) if one.is_weapon]:
            self.weapons += weapons[:1] * (gear.count or 1)
        elif not (self._figure(f"{word} {gear.count or ''}".strip()) or self._keyword(word)):
            self._named(gear)

    def _figure(self, said: str) -> bool:
        for fields, labels in ((self.card, CARD_FIGURES), (self.stand, STAND_FIGURES)):
            for name, label in labels.items():
                if found := re.fullmatch(rf"(?:{label}) (\d{{1,9}})", said):
                    fields[name] = int(found[1])
                    return True
        return False

    def _keyword(self, word: str) -> bool:
        traits = {stem(trait): trait for trait in get_args(Trait)}
        if word.removesuffix(" card") in get_args(CardKind):
            self.card["kind"] = word.removesuffix(" card")
        elif word in get_args(StandKind):
            self.stand["kind"] = word
        elif word.title() in hulls():
            self.stand |= {"kind": "titan", "hull": word.title()}
        elif word in traits:
            self.traits.append(traits[word])
        else:
            return word == STAND_IN
        return True

    def _named(self, gear: Gear) -> None:
        if key := names.exactly("upgrade", gear.name):
            self.upgrades.append(key)
        elif key := names.exactly("effects", gear.name):
            self.abilities.append(key)
        elif key := names.exactly("power", gear.name):
            self.powers.append(key)
        elif traits := [one for one in weapon_traits(gear.name) if "flame" not in one]:
            self.weapon_traits += traits
        elif not gear.count and (faction := names.faction_named(gear.name)):
            self.card["faction"] = faction
        else:
            self.others.append(gear)


def kit_of(gear: Iterable[Gear], roster: Roster) -> Kit:
    kit = Kit()
    for one in gear:
        kit.take(one, roster)
    return kit
