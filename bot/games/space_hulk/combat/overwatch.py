"""Shots at an enemy who has just acted: overwatch, sentries and weapons for guard."""

from bot.engine.scene import Square
from bot.engine.steps import Step
from bot.games.space_hulk.combat import guns
from bot.games.space_hulk.combat.assault import assault
from bot.games.space_hulk.combat.guns import Aim, figure
from bot.games.space_hulk.combat.melee import helpless
from bot.games.space_hulk.combat.sentries import Track
from bot.games.space_hulk.combat.shooting import shoot
from bot.games.space_hulk.hulk import Deed, Game, Hulk, Model
from bot.games.space_hulk.maps.compass import apart, beside
from bot.games.space_hulk.maps.deck import FAR
from bot.games.space_hulk.profiles import weapon
from bot.games.space_hulk.unseen.blips import Spot
from bot.games.space_hulk.unseen.sight import bears_on, covers


def watch_gun(hulk: Hulk, model: Model) -> str:
    """The weapon that it would fire on overwatch, if any."""
    for gun in guns.in_hand(model):
        spent = model.watch_shots.count(gun) >= figure(hulk, gun, "overwatch_shots", FAR)
        if weapon(gun).watches and not spent and guns.ready(hulk, model, gun):
            return gun
    return ""


def watch_range(hulk: Hulk, model: Model, gun: str) -> int:
    full = figure(hulk, gun, "range")
    # The sniper's rifle alone keeps an unlimited range.
    usual = full if "aim" in weapon(gun).traits else min(full, hulk.figure("overwatch", "range"))
    return hulk.stat(model, "overwatch_range") or figure(hulk, gun, "overwatch_range", usual)


def lane(hulk: Hulk, model: Model) -> list[Square]:
    if model.stance != "overwatch" or not (gun := watch_gun(hulk, model)):
        return []
    reach, here = watch_range(hulk, model, gun), model.square
    near = (s for s in hulk.deck.floor if 0 < apart(here, s) <= reach and s not in hulk.wrecked)
    return [square for square in near if covers(hulk, model, square)]


def _can_shoot(hulk: Hulk, model: Model, gun: str, foe: Model) -> bool:
    near = apart(model.square, foe.square) <= watch_range(hulk, model, gun)
    return near and guns.may_target(model, foe) and bears_on(hulk, model, foe)


class Overwatch(Step, tag="sh.overwatch"):
    """Everyone who can fires once: at the model that acted, or else at one just revealed."""

    model: int | None = None
    moved: bool = False

    def run(self, play: Game) -> None:
        hulk, steps = play.state, list[Deed]()
        keys = (self.model, *hulk.emerged)
        foes = [model for model in hulk.aboard() if model.id in keys]
        for watcher in hulk.foes(foes[0]) if foes else ():
            if watcher.stance and watcher.id != hulk.reacted and not helpless(hulk, watcher):
                steps += self._answer(hulk, watcher, foes)
        hulk.reacted, hulk.emerged = None, []
        # A kill may open a line of sight to another blip.
        if foes or self.model is not None:
            play.then(*steps, Spot(), Overwatch())

    def _answer(self, hulk: Hulk, watcher: Model, foes: list[Model]) -> list[Deed]:
        foes = sorted(foes, key=lambda f: (f.id != self.model, apart(watcher.square, f.square)))
        if watcher.stance == "guard":
            return [Receive(model=watcher.id, foe=foes[0].id)] if self._stepped(foes[0]) else []
        if watcher.has("tracking"):
            return [Track(model=watcher.id, mover=foes[0].id, moved=self._stepped(foes[0]))]
        # A change of weapon takes the enemy's steps, however far off they are.
        if watcher.drawing:
            watcher.drawing -= self.moved
            return []
        gun = watch_gun(hulk, watcher)
        foe = next((foe for foe in foes if gun and _can_shoot(hulk, watcher, gun, foe)), None)
        if not foe or not self._due(hulk, watcher, gun, foe):
            return []
        return [Snap(model=watcher.id, gun=gun, foe=foe.id, at=foe.square, label=foe.label)]

    def _stepped(self, foe: Model) -> bool:
        return self.moved and foe.id == self.model

    def _due(self, hulk: Hulk, watcher: Model, gun: str, foe: Model) -> bool:
        """Counts the step towards Slow Overwatch."""
        stepped = self._stepped(foe)
        if "slow-overwatch" not in weapon(gun).traits:
            return True
        watcher.paces[foe.id] = paces = watcher.paces.get(foe.id, 0) + stepped
        return stepped and paces % hulk.figure("slow-overwatch", "squares") == 0


class Snap(Deed, tag="sh.snap"):
    """The shot is fired even if an earlier one has killed its target."""

    gun: str
    foe: int
    at: Square
    label: str

    def do(self, play: Game, model: Model) -> None:
        foe = play.state.models.get(self.foe)
        model.watch_shots.append(self.gun)
        if "backup-weapon" in weapon(self.gun).traits:
            play.then(Draw(model=model.id, foe=self.foe))
        if foe or "stun" not in weapon(self.gun).traits:
            label = self.label if foe else f"the fallen {self.label}"
            shoot(play, model, Aim(self.gun, self.at, self.label, label, foe), watching=True)


class Draw(Deed, tag="sh.draw"):
    """Backup Weapon: drawing the sidearm takes time, unless the first shot killed."""

    foe: int

    def do(self, play: Game, model: Model) -> None:
        if self.foe in play.state.models:
            model.drawing = play.state.figure("backup-weapon", "squares")


class Receive(Deed, tag="sh.receive"):
    """A model on guard meets an oncoming enemy with a pistol or a scythe."""

    foe: int

    def do(self, play: Game, model: Model) -> None:
        hulk, ahead = play.state, beside(model.square, model.facing)
        foe = hulk.models.get(self.foe)
        if not foe or not bears_on(hulk, model, foe) or not guns.may_target(model, foe):
            return
        if model.has("scythe") and foe.at == beside(ahead, model.facing):
            assault(play, model, foe, sweep=True)
        for gun in model.profile.weapons:
            left = model.watch_shots.count(gun) < figure(hulk, gun, "guard_shots", FAR)
            if "guard" in weapon(gun).traits and foe.at == ahead and left:
                model.watch_shots.append(gun)
                shoot(play, model, Aim(gun, ahead, foe.label, foe.name, foe))
