"""From declaring shots to rolling them, with the two strategy cards that come between."""

from collections.abc import Callable, Sequence
from typing import Self

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Shown
from bot.engine.state import Sealed, Seat, enemy_of
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold, listed
from bot.games.dark_millennium import hands
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import harm, vehicles
from bot.games.dark_millennium.measured.damage.toll import Hit, Toll
from bot.games.dark_millennium.measured.fire import firing
from bot.games.dark_millennium.measured.fire.aiming import Aiming, guided
from bot.games.dark_millennium.measured.fire.shots import Shot
from bot.tabletop.units import Model

CRACK_SHOT, MALFUNCTION = "crack-shot", "malfunction"


class Order(Shown):
    """A shot that has been declared."""

    firer: int
    arm: str
    target: int

    @classmethod
    def of(cls, shot: Shot) -> Self:
        return cls(firer=shot.firer.id, arm=shot.arm.id, target=shot.target)


def plan_crack_shot(view: Battle, seat: Seat, form: Form, shots: Sequence[Shot]) -> int:
    """The card is played with the first hit by one kind of weapon, and kept if there is none.

    The answer is the number of a shot with that weapon, or 0.
    """
    options: dict[str, Option[int]] = {}
    for number, shot in enumerate(shots, 1):
        if modifiers.is_vehicle(view, shot.victims[0]) and not shot.marker:
            options.setdefault(shot.arm.name, Option(_key(shot), shot.arm.name, number))
    if not (options and hands.holder(view, seat.side, CRACK_SHOT)):
        return 0
    prompt = f"Play {bold(view.title(CRACK_SHOT))} if one of these hits?"
    keep = Option("none", "Keep the card", 0)
    return form.choice("crack-shot", prompt, [*options.values(), keep])


def _key(shot: Shot) -> str:
    return f"m{shot.firer.id}-{shot.arm.id}"


class Fire(Shown):
    orders: list[Order]
    overwatch: bool = False
    fleeting: bool = False
    guided: bool = False
    dominated: bool = False

    @classmethod
    def of(cls, shots: Sequence[Shot], overwatch: bool = False, fleeting: bool = False) -> Self:
        return cls(orders=list(map(Order.of, shots)), overwatch=overwatch, fleeting=fleeting)

    def targets(self, battle: Battle) -> str:
        return listed(dict.fromkeys(battle.units[order.target].name for order in self.orders))

    def shots(self, battle: Battle) -> list[Shot]:
        """Those that can still be taken, since the table may change while the enemy decides."""
        plain = Aiming(battle, self.overwatch, self.fleeting, compelled=self.dominated)
        aiming, wanted = guided(battle) if self.guided else plain, set(self.orders)
        ordered = {order.firer for order in self.orders}
        firers = [model for model in battle.standing() if model.id in ordered]
        found: list[Shot] = []
        for target in dict.fromkeys(order.target for order in self.orders):
            if battle.units[target].present:
                found += aiming.shots(firers, battle.units[target])
        return [shot for shot in found if Order.of(shot) in wanted]

    def open(self, play: Action, crack_shot: int = 0) -> None:
        """Fire, once the enemy has had the chance to make a heavy weapon fail."""
        battle, shots = play.state, self.shots(play.state)
        unit = battle.unit_of(shots[0].firer)
        enemy = unit.side if self.dominated else enemy_of(unit.side)
        if _heavy(shots) and not battle.waived and hands.may_hold(battle, enemy, MALFUNCTION):
            # Whether a Crack Shot is planned stays secret while the enemy decides.
            plan = Sealed(seen_by=enemy_of(enemy), value=crack_shot, low=0, high=len(self.orders))
            battle.sealed[CRACK_SHOT] = plan
            play.announce("aiming", f"{bold(unit.name)} took aim at {self.targets(battle)}.")
            play.ask(Sabotage(side=enemy, fire=self))
        else:
            self.resolve(play, shots, crack_shot)

    def resolve(self, play: Action, shots: Sequence[Shot], crack_shot: int) -> None:
        if not shots:
            return
        planned = self.orders[crack_shot - 1 : crack_shot] if crack_shot else []
        weapons = {shot.arm.name for shot in shots if Order.of(shot) in planned}
        volley = firing.Volley(Toll(play), self.guided, _weak_spot(play, weapons))
        firers, unit = {shot.firer.id for shot in shots}, play.state.unit_of(shots[0].firer)
        if len(firers) < unit.models and not (self.guided or self.dominated):
            volley.toll.say(f"{len(firers)} of its {unit.models} models fired")
        firing.shoot(play, shots, volley, "fired on overwatch" if self.overwatch else "fired")


def _heavy(shots: Sequence[Shot]) -> list[Shot]:
    return [shot for shot in shots if shot.arm.weapon.is_heavy]


def _weak_spot(play: Action, weapons: set[str]) -> Callable[[Shot], bool]:
    def finds(shot: Shot) -> bool:
        side = play.state.unit_of(shot.firer).side
        if shot.arm.name not in weapons or not hands.holder(play.state, side, CRACK_SHOT):
            return False
        hands.lay_down(play, side, CRACK_SHOT)
        return True

    return finds


class Sabotage(Question, tag="dm.sabotage"):
    fire: Fire

    def task(self, view: Battle) -> str:
        return "interrupt a heavy weapon or let it fire"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        why_not = "" if hands.holder(view, self.side, MALFUNCTION) else "You hold no Malfunction."
        # Guns that are alike are offered once.
        guns = {(s.firer.profile, s.arm.name): s for s in _heavy(self.fire.shots(view))[::-1]}
        options: list[Option[Shot | str]] = [
            Option(_key(shot), f"Malfunction: {shot.arm.name}", shot, why_not=why_not)
            for shot in guns.values()
        ]
        aside = hands.why_asked(options)
        options.append(Option("once", "Let this unit fire", "once"))
        options.append(Option("allow", "Let all fire in this phase", "always"))
        firer = view.unit_of(view.model(self.fire.orders[0].firer))
        prompt = (
            f"{bold(firer.name)} is about to fire a heavy weapon at {self.fire.targets(view)}. "
            f"{view.title(MALFUNCTION)} can blow it up.{aside}"
        )
        chosen = form.choice("play", prompt, options)

        def answer(play: Action) -> None:
            play.state.waived = chosen == "always"
            crack_shot = play.state.sealed.pop(CRACK_SHOT).value
            if isinstance(chosen, Shot):
                _blow_up(play, self.side, chosen)
            elif not self.fire.shots(play.state):
                play.announce("held", f"{firer.name} no longer had a shot.")
            self.fire.resolve(play, self.fire.shots(play.state), crack_shot)

        return answer


def _blow_up(play: Action, side: int, shot: Shot) -> None:
    battle, firer, toll = play.state, shot.firer, Toll(play)
    card = battle.entry(MALFUNCTION)
    hands.lay_down(play, side, MALFUNCTION, f" on {battle.unit_of(firer).name}")
    harm.wreck_weapon(toll, firer, shot.arm.mount)
    hit = Hit(
        kind="hazard",
        strength=card.number("strength"),
        save_modifier=-card.number("save_modifier"),
        source=firer.at,
    )
    if modifiers.is_vehicle(battle, firer):
        _rock(toll, firer, hit)
    else:
        harm.strike(toll, firer, hit)
    toll.report("malfunction", f"The {shot.arm.name} {bold('blew up')}.")


def _rock(toll: Toll, vehicle: Model, hit: Hit) -> None:
    """A roll where its guns are mounted. The weapon that this can take is the one that blew up."""
    places = toll.battle.datafax(vehicle).locations
    mounting = max(places, key=lambda location: location.table.count("weapon"))
    table = tuple("none" if result == "weapon" else result for result in mounting.table)
    gunless = mounting.model_copy(update={"table": table})
    if (
        vehicle.alive
        and vehicles.roll_damage(toll, vehicle, gunless, mounting.name, hit) == "explodes"
    ):
        harm.explode(toll, vehicle)
