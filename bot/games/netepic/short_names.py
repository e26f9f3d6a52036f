"""One word for each detachment, so that a crowded picture can letter it large."""

from collections import Counter
from collections.abc import Collection

from bot.tabletop.units import Unit

# In letters: a name that is left whole.
SHORT_ENOUGH = 10


def short_names(units: Collection[Unit]) -> dict[str, str]:
    """By full name. It is the last word, or else the first that no other sort of them has."""
    parted = {unit.own_name: _parted(unit.own_name) for unit in units}
    sorts = {words for words, _ in parted.values()}
    uses = Counter(word for words in sorts for word in set(words))
    ends = Counter(words[-1] for words in sorts)

    def short(words: tuple[str, ...]) -> str:
        if len(whole := " ".join(words)) <= SHORT_ENOUGH:
            return whole
        own = (word for word in words if uses[word] == 1)
        return (words[-1] if ends[words[-1]] == 1 else next(own, whole)).strip("(),")

    return {name: f"{short(words)} {number}".strip() for name, (words, number) in parted.items()}


def _parted(name: str) -> tuple[tuple[str, ...], str]:
    """Its words, and the number that tells it from others like it."""
    *words, last = name.split()
    return (tuple(words), last) if words and last.isdigit() else ((*words, last), "")
