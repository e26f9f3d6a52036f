"""A weapon as a player's list describes it."""

import re
import unicodedata
from typing import Any

from bot.games.netepic.armies.cards import AUTOMATIC, WeaponTrait
from bot.games.netepic.armies.catalogue import flame_range
from bot.refusal import Refusal
from bot.tabletop.rosters.roster import Profile

EXAMPLE = "Weapon Bolter: range 50cm, dice 1, to hit 5+, TSM 0"
# The ways to give each figure, from the plainest.
FORMS = {
    "range": (r"range (?:\d+ ?- ?)?(\d+)", r"(\d+) ?cm"),
    "barrage": (r"(\d+) ?(?:bp|barrage)", r"(?:bp|barrage(?: points?)?) (\d+)"),
    "dice": (r"(?:dice|attacks|ad) (\d+)(?![\d+d])", r"(\d+) ?(?:attack )?(?:dice|die|d\b|ad\b)"),
    "to_hit": (r"hit(?: roll)? (\d+)", r"(?<![\d-])(\d+)\+"),
    "tsm": (r"(?:tsm|save mod\w*) ([-+]?\d+)(?![\d-])", r"(?<![\w-])(-\d+)"),
    "penetrating": (r"penetrating \(?\+?(\d+)",),
}
TRAITS: dict[WeaponTrait, str] = {
    "great flame": r"(?:large|great|lava) (?:template|teardrop|flame)",
    "flame": r"template|teardrop|\bflame\b",
    "ignores cover": r"ignores? cover",
    "aa": r"\baa\b|anti[- ]?air",
    "turret": r"turret",
    "damages buildings": r"damages? buildings",
    "destroys buildings": r"destroys? buildings",
}


def plain(typed: str) -> str:
    return re.sub("[–—−]", "-", unicodedata.normalize("NFKC", typed).lower())


def weapon_traits(text: str) -> list[WeaponTrait]:
    traits = [trait for trait, form in TRAITS.items() if re.search(form, text.lower())]
    return [trait for trait in traits if trait != "flame" or "great flame" not in traits]


def weapon_fields(profile: Profile) -> dict[str, Any]:
    pairs = profile.characteristics.items()
    text = plain(", ".join(f"{key} {value}" for key, value in pairs))
    found = {name: _first(forms, text) for name, forms in FORMS.items()}
    fields: dict[str, Any] = {name: int(figure) for name, figure in found.items() if figure}
    if 0 in (fields.get("barrage"), fields.get("to_hit")):
        raise Refusal("its barrage points or its roll to hit cannot be 0.")
    # A barrage's template is no teardrop.
    traits = [one for one in weapon_traits(text) if not ("barrage" in fields and "flame" in one)]
    fields |= flame_range(traits)
    if re.search(r"\bauto", text):
        fields.setdefault("to_hit", AUTOMATIC)
    if "barrage" in fields:
        fields |= {"dice": 1, "to_hit": 0}
    if re.search(r'\d ?(?:"|”|inch)', text):
        raise Refusal("give its range in cm.")
    if re.search(r"(?<![a-z])d\d", text):
        raise Refusal("give a fixed number, not a roll.")
    for name in ("tsm", "dice"):
        if name not in fields and re.search(rf"\b{name} (?!-(?:,|$))\S", text):
            raise Refusal(
                f"its {name.replace('tsm', 'TSM')} should be a number, as in “{EXAMPLE}”."
            )
    if missing := [name for name in ("range", "to_hit") if name not in fields]:
        raise Refusal(f"its {missing[0].replace('_', ' ')} is missing. Write, say, “{EXAMPLE}”.")
    return {**fields, "name": profile.name, "traits": traits}


def _first(forms: tuple[str, ...], text: str) -> str:
    return next((found[1][:9] for form in forms if (found := re.search(form, text))), "")
