"""The weapons that a model carries, and each way in which it can use them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.games.dark_millennium.army.armoury import Weapon, bundled_weapon


class Arm(NamedTuple):
    # Both are unique on their model: `id` for this use, and `mount` for the gun itself.
    id: str
    mount: str
    weapon: Weapon
    salvo: bool = False

    @property
    def name(self) -> str:
        return f"{self.weapon.name}, salvo" if self.salvo else self.weapon.name

    @property
    def gun(self) -> str:
        """What a sentence calls it, whatever it is loaded with."""
        return self.weapon.mount.replace("-", " ") or self.weapon.name.lower()


def arms_of(keys: Sequence[str], supplied: Mapping[str, Weapon]) -> Iterator[Arm]:
    carried: Counter[str] = Counter()
    for key in keys:
        weapon = supplied.get(key) or bundled_weapon(key)
        carried[key] += 1
        # Keys can be long, and an id has to fit in a button.
        use, mount = f"w{sum(carried.values())}", f"{weapon.mount or key}/{carried[key]}"
        yield Arm(use, mount, weapon)
        if "salvo" in weapon.traits:
            yield Arm(f"{use}s", mount, weapon, salvo=True)
