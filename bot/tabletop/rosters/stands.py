"""The figures that only Epic's cards and stands have, in a levelled line."""

import re

from bot.tabletop.rosters.roster import Characteristics, Gear
from bot.tabletop.rosters.spelling import spelled

NO_PRICE = r"(?![\d.]| ?(?:pts?|points?)\b)"
ALL_ROUND = r"\(?all[ -]?a?round(?: ?armou?r)?\b\)?"
STAND_FIGURE = re.compile(
    rf"\b(move) ?[:=]? ?(\d{{1,3}}){NO_PRICE}(?: ?cms?\b)?"
    r"|\b(caf) ?[:=]? ?([-+–] ?\d\d?\b|\d\d?\b)"
    r"|\b(save|sv) ?[:=]? ?((?:\d\+? ?/ ?)?\d\+? ?"
    rf"(?:(?:f(?:ixed)? ?)?{ALL_ROUND}|f(?:ixed)?\b)|none\b)"
)
LABELS = (
    r"break(?: ?point)?|bp|morale|vps?|victory points?|transport|pd|point defen[cs]e"
    r"|psychic save|void shields"
)
AFTER_THE_NAME = r"(?:(?<=[,;:(])|(?<=[,;:(\d+] )|(?<=pts )|(?<=points ))"
LABELLED = re.compile(
    rf"{AFTER_THE_NAME}(?:({LABELS}) ?[:=(]? ?(\d\d?){NO_PRICE}\+?\)?"
    r"|(\d\d?)\+? ?(vps?|victory points?|psychic save|void shields)\b)"
)


def stand_figures(text: str) -> tuple[Characteristics, list[Gear], str]:
    """Those of a profile, the others as gear such as "Morale 2", and the rest of the line."""
    pairs = ([part for part in found if part] for found in STAND_FIGURE.findall(text))
    profile = {spelled(key): value.replace("–", "-").replace(" ", "") for key, value in pairs}
    text = STAND_FIGURE.sub(",", text)
    gear = [
        Gear(name=spelled(f"{label or after} {figure or before}"))
        for label, figure, before, after in LABELLED.findall(text)
    ]
    return profile, gear, LABELLED.sub(",", text)
