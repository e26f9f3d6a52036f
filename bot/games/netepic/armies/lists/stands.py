"""A stand that a player's list describes, from scratch or as a change to one of the book's."""

import re
from typing import Any, TypeVar

from pydantic import ValidationError

from bot.compendium.checks import first_fault
from bot.engine.scene import Shown
from bot.engine.wording import shortened, words
from bot.games.netepic.armies.cards import Stand, Weapon
from bot.games.netepic.armies.catalogue import point_defense
from bot.games.netepic.armies.lists.kit import Kit
from bot.games.netepic.armies.lists.weapons import plain, weapon_fields
from bot.games.netepic.armies.printed import saves
from bot.games.netepic.armies.upgrades import hulls
from bot.refusal import Refusal
from bot.tabletop.rosters.roster import Characteristics, Profile
from bot.tabletop.rosters.stands import ALL_ROUND
from bot.tabletop.units import LONGEST_NAME

MOST_WEAPONS = 12
EXAMPLE = "move 10cm, save 6+, CAF +2"
KEYS = {"m": "move", "move": "move", "sv": "save", "save": "save", "caf": "caf", "w": "wounds"}
NONE = ("-", "none")
SAVE = re.compile(rf"\d\+?(?: ?/ ?\d\+?)?(?: ?f(?:ixed)?)?(?P<all_round> ?{ALL_ROUND})?")

M = TypeVar("M", bound=Shown)


def checked(model: type[M], fields: dict[str, Any]) -> M:
    try:
        return model(**fields)
    except ValidationError as error:
        raise Refusal(f"{first_fault(error).replace('_', ' ').replace(':', '', 1)}.") from None


def own_stand(name: str, printed: Characteristics, kit: Kit, like: Stand | None) -> Stand:
    fields: dict[str, Any] = dict(like) if like else {"name": shortened(name, LONGEST_NAME)}
    fields |= _figures(printed) | kit.stand
    if missing := [key for key in ("move", "caf") if key not in fields]:
        said = "CAF" if missing == ["caf"] else "move"
        raise Refusal(f"its {said} is missing. Give a profile such as “{EXAMPLE}”.")
    if not like and "titan" in (*words(name), fields.get("kind")):
        hull = next((hull for hull in hulls() if hull.lower() in words(name)), "")
        fields = {"kind": "titan", "hull": hull} | fields
    weapons = [_weapon(profile) for profile in kit.weapons[: MOST_WEAPONS + 1]]
    weapons = weapons or list(fields.get("weapons", ()))
    if len(weapons) > MOST_WEAPONS:
        raise Refusal(f"a stand has {MOST_WEAPONS} weapons at most.")
    weapons = [_with(weapon, kit) for weapon in weapons]
    if shots := fields.pop("point_defense", 0):
        weapons = [one for one in weapons if not one.has("point defense")]
        weapons.append(checked(Weapon, dict(point_defense(shots))))
    traits = [
        *kit.traits,
        *["all-round armour"] * fields.pop("all_round", False),
        *["psyker"] * bool(kit.powers),
        *["artillery"] * bool({"static", "light artillery"} & {*kit.traits}),
    ]
    for key, more in {"traits": traits, "abilities": kit.abilities, "powers": kit.powers}.items():
        fields[key] = tuple(dict.fromkeys([*fields.get(key, ()), *more]))
    return checked(Stand, fields | {"weapons": weapons})


def _with(weapon: Weapon, kit: Kit) -> Weapon:
    return weapon.model_copy(update={"traits": (*weapon.traits, *kit.weapon_traits)})


def _weapon(profile: Profile) -> Weapon:
    try:
        return checked(Weapon, weapon_fields(profile))
    except Refusal as refusal:
        raise Refusal(f"{shortened(profile.name, LONGEST_NAME)}: {refusal}") from None


def _figures(printed: Characteristics) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for key, typed in printed.items():
        name, value = KEYS.get(key.lower()), plain(typed)
        if name == "save" and ((save := SAVE.fullmatch(value)) or value in NONE):
            figures |= saves(value) | {"all_round": bool(save and save["all_round"])}
        elif name and (found := re.fullmatch(r"([-+]?\d{1,9})(?:\.0+)? ?(?:cms?)?|-", value)):
            figures[name] = int(found[1] or 0)
        elif name:
            raise Refusal(f"“{shortened(typed, 20)}” is no {key}. Write, say, “{EXAMPLE}”.")
    return figures
