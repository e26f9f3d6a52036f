"""One shot, with every weapon rule."""

from bot.engine.scene import Area, Arrow, Square
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.space_hulk.combat import guns
from bot.games.space_hulk.combat.guns import Aim, figure
from bot.games.space_hulk.combat.harm import Hit, break_door
from bot.games.space_hulk.combat.misfires import Misfire, jam
from bot.games.space_hulk.hulk import Deed, Game, Hulk, Model, shown, tested
from bot.games.space_hulk.maps.compass import apart, middle
from bot.games.space_hulk.points import true_profile, unspent
from bot.games.space_hulk.profiles import weapon
from bot.games.space_hulk.unseen.stealth import uncloak


def shoot(play: Game, firer: Model, aim: Aim, watching: bool = False) -> None:
    hulk, gun = play.state, aim.weapon
    rules = weapon(gun).traits
    _expend(hulk, firer, gun)
    play.trace(Arrow(kind="shot", path=(middle(firer.square), middle(aim.at)), side=firer.side))
    lead = f"{firer.label}{_occasion(hulk, firer, watching)}, {hulk.title(gun)} at {aim.label}"
    if "mark" in rules and aim.target:
        aim.target.flags.append("marked")
        play.announce("marked", f"{lead}: {bold('marked')}.")
    elif "stun" in rules and aim.target:
        _stun(play, firer, aim.target, gun, lead)
    elif "area-effect" in rules:
        play.announce("shot", f"{lead}.")
        blast(play, firer, gun, guns.filled(hulk, aim.at))
    else:
        _direct(play, firer, aim, lead, watching)


def _occasion(hulk: Hulk, firer: Model, watching: bool) -> str:
    """What lets it fire in the enemy's turn."""
    if watching or firer.stance == "guard":
        return f" on {'overwatch' if watching else 'guard'}"
    return " with command points" * (firer.side != hulk.side)


def _expend(hulk: Hulk, firer: Model, gun: str) -> None:
    firer.last_fired[gun] = hulk.turn
    if firer.has("one-weapon"):
        firer.holding = gun
    if firer.has("fuel-allocation"):
        burn_fuel(firer, hulk.title(gun))
    elif figure(hulk, gun, "shots"):
        firer.fired[gun] = firer.fired.get(gun, 0) + 1


def burn_fuel(model: Model, use: str) -> None:
    model.fired[guns.FUEL] = model.fired.get(guns.FUEL, 0) + guns.fuel_for(use)


def _stun(play: Game, firer: Model, target: Model, gun: str, lead: str) -> None:
    dice = play.roll(figure(play.state, gun, "dice"), by=firer.side)
    score = figure(play.state, gun, "hit")
    stunned = max(dice) >= score
    play.announce(
        "shot", f"{lead} ({score}+): {shown(dice)}, {bold('stunned') if stunned else 'miss'}."
    )
    if stunned:
        target.flags.append("stunned")
        target.spent += unspent(play.state, target)
        play.state.news += 1


def roll_to_kill(
    play: Game, by: int, gun: str, target: Model | None, lead: str, modifier: int = 0, dice: int = 0
) -> tuple[list[int], bool]:
    """The dice, and whether they do harm. `dice` stands in for the weapon's own number."""
    hulk = play.state
    if target:
        _show_defences(play, target)
    count = (dice or figure(hulk, gun, "dice")) - guns.shield_dice(hulk, target)
    faces = play.roll(count, by=by) if count > 0 else []
    score = guns.score_needed(hulk, gun, target, modifier)
    hits, needed = sum(face >= score for face in faces), guns.hits_needed(hulk, gun, target)
    if target and hits:
        target.run_up = 0
    verdict = bold("hit") if hits >= needed else "no effect" if hits else "miss"
    twice = f", needs {needed} hits" * (needed > 1)
    play.announce("shot", f"{lead} ({score}+{twice}): {shown(faces)}, {verdict}.")
    return faces, hits >= needed


def _show_defences(play: Game, target: Model) -> None:
    """Armour and shields count only once they are in the open."""
    hulk = play.state
    if target.has("cloak"):
        uncloak(play, target)
    if target.has("shielded"):
        for friend in hulk.friends(target):
            kind = true_profile(hulk, friend)
            near = apart(friend.square, target.square) <= figure(hulk, kind.key, "range")
            if friend.hidden and near and "shield" in kind.unit.traits:
                uncloak(play, friend)


def _direct(play: Game, firer: Model, aim: Aim, lead: str, watching: bool) -> None:
    hulk, gun, target = play.state, aim.weapon, aim.target
    if watching and not target:
        # Its target has fallen to an earlier shot, but the gun may still jam.
        dice, harmed = play.roll(figure(hulk, gun, "dice"), by=firer.side), False
        play.announce("shot", f"{lead}: {shown(dice)}, wasted.")
    else:
        modifier = guns.edge(hulk, firer, aim)
        dice, harmed = roll_to_kill(play, firer.side, gun, target, lead, modifier)
    firer.missed = "" if harmed else f"{gun} {aim.key}"
    steps: list[Step] = []
    if target and harmed:
        steps += [Hit(model=target.id), Slain(model=firer.id, gun=gun, victim=target.id, at=aim.at)]
    elif target:
        _note_miss(hulk, firer, target)
        steps += _stray(play, firer, target)
    elif harmed and aim.at in hulk.closed:
        _breach(play, firer, gun, aim.at)
    elif harmed and aim.key == "objective":
        _hit_objective(play, gun)
    if splash := figure(hulk, gun, "splash_dice"):
        for model in (m for m in hulk.aboard() if apart(m.square, aim.at) == 1):
            steps += strike(play, firer.side, gun, model, "Splash on", dice=splash)
    play.then(*steps, Misfire(model=firer.id, gun=gun, dice=dice, watching=watching))


def _note_miss(hulk: Hulk, firer: Model, target: Model) -> None:
    """Under Concentrate Fire, one Guardsman's miss sustains the fire of all."""
    army = hulk.armies[firer.side]
    army.focus_missed |= target.id == army.focus and firer.has("guardsman")


def _hit_objective(play: Game, gun: str) -> None:
    hulk = play.state
    if weapon(gun).blasts:
        hulk.achieved = True
        return
    hulk.damage += 1
    hulk.achieved |= hulk.damage >= (needed := hulk.figure(guns.OBJECTIVES, "massed_hits"))
    play.announce("damage", f"The objective has taken {bold(f'{hulk.damage} of {needed}')} hits.")


def strike(
    play: Game, by: int, gun: str, model: Model, how: str, modifier: int = 0, dice: int = 0
) -> list[Step]:
    _, harmed = roll_to_kill(play, by, gun, model, f"{how} {model.name}", modifier, dice)
    return [Hit(model=model.id)] if harmed else []


def _stray(play: Game, firer: Model, target: Model) -> list[Step]:
    hulk = play.state
    if not (friend := guns.in_the_way(hulk, firer, target)):
        return []
    roll = play.d6(by=firer.side, wants="low")
    score = hulk.figure("get-out-of-my-way", "friendly_kill")
    play.announce("stray", f"The shot strays into {friend.name} ({score}+): {roll}.")
    return [Hit(model=friend.id)] if roll >= score else []


def _breach(play: Game, firer: Model, gun: str, door: Square) -> None:
    hulk = play.state
    break_door(play, door)
    if "bunker-buster" in weapon(gun).traits:
        beyond = max(hulk.deck.sides(door), key=hulk.deck.steps_from(firer.square).__getitem__)
        rule = hulk.entry("bunker-buster")
        room = rule.number("worst_kill") - figure(hulk, gun, "kill")
        squares = guns.filled(hulk, beyond, door)
        blast(play, firer, gun, squares, min(rule.number("kill_modifier"), room))


def blast(play: Game, firer: Model, gun: str, squares: list[Square], harder: int = 0) -> None:
    hulk, rules = play.state, weapon(gun).traits
    steps: list[Step] = []
    for model in guns.caught(hulk, gun, squares):
        edge = guns.edge(hulk, firer, Aim(gun, model.square, "blast", model.name, model))
        steps += (hits := strike(play, firer.side, gun, model, "Blast on", harder + edge))
        if not hits:
            _note_miss(hulk, firer, model)
    if "persistent" in rules:
        hulk.fires += [(square, gun) for square in squares]
    else:
        play.trace(*(Area(kind="template", outline=(middle(s),), radius=0.4) for s in squares))
    hulk.achieved |= hulk.must_destroy(firer.side) and bool({*squares} & {*hulk.deck.objective})
    hulk.news += 1
    play.then(*steps)


class Slain(Deed, tag="sh.slain"):
    """What follows a shot only if it killed."""

    gun: str
    victim: int
    at: Square

    def do(self, play: Game, model: Model) -> None:
        hulk = play.state
        if self.victim in hulk.models:
            return
        if second := guns.burnt_next(hulk, model, self.gun, self.at):
            harder = hulk.figure("immolation", "kill_modifier")
            play.then(*strike(play, model.side, self.gun, second, "It burns on into", harder))
        if jams_on := figure(hulk, self.gun, "jams_on"):
            roll = play.d6(by=model.side, wants="low")
            play.announce(
                "jam-test", tested(f"Does the {hulk.title(self.gun)} jam?", roll, jams_on)
            )
            if roll >= jams_on:
                jam(play, model)
