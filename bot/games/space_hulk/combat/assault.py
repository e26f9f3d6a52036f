"""Close assault, with parries, guard and charges."""

from bot.engine.form import Form
from bot.engine.scene import Arrow, Square
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question, Step
from bot.games.space_hulk.combat import guns
from bot.games.space_hulk.combat.harm import Hit, break_door
from bot.games.space_hulk.combat.melee import bonus_of, dice_of, faces, score_of
from bot.games.space_hulk.combat.shooting import burn_fuel
from bot.games.space_hulk.hulk import Deed, Game, Hulk, Model, shown
from bot.games.space_hulk.maps.compass import FACINGS, behind, facing_to, middle, name
from bot.games.space_hulk.unseen.blips import Spot


class Fight(Step):
    attacker: int
    defender: int
    charging: bool = False
    # A sweep from a distance, at which the defender cannot strike back.
    sweep: bool = False

    def score(self, hulk: Hulk, key: int) -> int:
        model, foe, dice = hulk.models[key], hulk.models[self.other(key)], hulk.melee[key]
        return score_of(dice, bonus_of(hulk, model, foe), self.mighty(model))

    def mighty(self, model: Model) -> bool:
        return model.has("mighty-blow") and model.id == self.attacker and not self.charging

    def other(self, key: int) -> int:
        return self.defender if key == self.attacker else self.attacker


class Outcome(Fight, tag="sh.outcome"):
    def run(self, play: Game) -> None:
        hulk = play.state
        attacker, defender = hulk.models[self.attacker], hulk.models[self.defender]
        ours, theirs = self.score(hulk, attacker.id), self.score(hulk, defender.id)
        winner = attacker if ours > theirs else defender
        spared = winner is defender and (self.sweep or not faces(defender, attacker))
        won = f"{winner.label} wins{' with a Mighty Blow' * self.mighty(winner)}"
        won += f", {max(ours, theirs)} to {min(ours, theirs)}"
        won += ", but does no harm." if spared or winner.has("harmless") else "."
        play.announce("melee", f"A tie at {ours}." if ours == theirs else won)
        hulk.melee = {}
        if defender.stance == "overwatch" and not defender.automatic:
            defender.stance = ""
        if ours > theirs:
            onward = Trample(model=attacker.id, victim=defender.id, at=defender.square)
            play.then(*_blow(play, attacker, defender), *[onward] * self.charging)
        elif self.sweep:
            return
        elif not faces(defender, attacker):
            if not defender.has("massive") and "Forward" in defender.profile.costs:
                way = facing_to(defender.square, attacker.square)
                play.then(Face(side=defender.side, model=defender.id, way=way))
        elif theirs > ours:
            play.then(*_blow(play, defender, attacker))


def _blow(play: Game, winner: Model, loser: Model) -> list[Step]:
    if winner.has("fuel-allocation"):
        burn_fuel(winner, "Close assault")
    return [] if winner.has("harmless") else [Hit(model=loser.id, in_melee=True)]


def _rolled(hulk: Hulk, model: Model, foe: Model) -> str:
    dice, bonus = hulk.melee[model.id], bonus_of(hulk, model, foe)
    return shown(dice) + f"{bonus:+}" * bool(dice and bonus)


def assault(
    play: Game, attacker: Model, defender: Model, charging: bool = False, sweep: bool = False
) -> None:
    hulk, pairs = play.state, ((attacker, defender), (defender, attacker))
    for model, foe in pairs:
        count = dice_of(hulk, model, foe)
        hulk.melee[model.id] = play.roll(count, by=model.side) if count else []
    verb = "charges" if charging else "sweeps at" if sweep else "assaults"
    rolled = " against ".join(_rolled(hulk, model, foe) for model, foe in pairs)
    play.announce("assault", f"{attacker.name} {verb} {defender.name}: {rolled}.")
    path = (middle(attacker.square), middle(defender.square))
    play.trace(Arrow(kind="shot", path=path, side=attacker.side))
    fight = Outcome(attacker=attacker.id, defender=defender.id, charging=charging, sweep=sweep)
    # Gear for close assault takes the place of the sword.
    parries = [
        Parry(side=model.side, model=model.id, fight=fight)
        for model, foe in pairs
        if model.has("parry")
        and not model.profile.gear
        and faces(model, foe)
        and hulk.melee[foe.id]
    ]
    on_guard = defender.stance == "guard" and bool(hulk.melee[defender.id])
    rerolls = [Reroll(side=defender.side, model=defender.id, fight=fight)] * on_guard
    play.then(*parries, *rerolls, fight)


class SecondChance(Question):
    model: int
    fight: Outcome

    def lead(self, view: Hulk) -> int:
        foe = self.fight.other(self.model)
        return self.fight.score(view, self.model) - self.fight.score(view, foe)

    def standing(self, view: Hulk) -> str:
        return " ".join(
            f"{view.models[key].name}: {shown(dice)}, scoring {self.fight.score(view, key)}."
            for key, dice in view.melee.items()
        )


class Parry(SecondChance, tag="sh.parry"):
    def task(self, view: Hulk) -> str:
        return "parry or not"

    def answer(self, view: Hulk, seat: Seat, form: Form) -> Effect:
        wanted = form.whether("parry", self.standing(view), "Parry their best die", "Let it stand")

        def parry(play: Game) -> None:
            foe = play.state.models[self.fight.other(self.model)]
            dice = play.state.melee[foe.id]
            best, label = max(dice), play.state.models[self.model].label
            dice[dice.index(best)] = play.d6(by=foe.side)
            play.announce(
                "parry", f"{label} parries: {foe.label} re-rolls a {best}, for {shown(dice)}."
            )

        return parry if wanted else lambda play: None


class Reroll(SecondChance, tag="sh.reroll"):
    def task(self, view: Hulk) -> str:
        return "re-roll on guard or not"

    def answer(self, view: Hulk, seat: Seat, form: Form) -> Effect:
        wanted = form.whether("reroll", self.standing(view), "Re-roll", "Let it stand")

        def reroll(play: Game) -> None:
            model = play.state.models[self.model]
            dice = sorted(play.state.melee[model.id])
            count = play.state.stat(model, "guard_rerolls", len(dice))
            dice[:count] = play.roll(min(count, len(dice)), by=model.side)
            play.state.melee[model.id] = dice
            play.announce("guard", f"On guard, {model.label} now has {shown(dice)}.")

        return reroll if wanted else lambda play: None


class Face(Question, tag="sh.face"):
    model: int
    way: int

    def task(self, view: Hulk) -> str:
        return "turn to face the attacker or not"

    def answer(self, view: Hulk, seat: Seat, form: Form) -> Effect:
        model = view.models[self.model]
        wanted = form.whether("turn", f"Does {model.name} turn to face the attacker?")

        def turn(play: Game) -> None:
            model.facing = self.way
            play.announce("turned", f"{model.label} turns {FACINGS[self.way]}.")

        return turn if wanted else lambda play: None


class Trample(Deed, tag="sh.trample"):
    """Unstoppable Force: a charge that kills carries on into the enemy right behind."""

    victim: int
    at: Square

    def do(self, play: Game, model: Model) -> None:
        hulk = play.state
        second = hulk.occupants().get(behind(model.square, self.at))
        cleared = self.victim not in hulk.models and self.at not in hulk.wrecked
        if cleared and second and second.side != model.side:
            model.at = self.at
            play.then(Spot(), CarryOn(model=model.id, foe=second.id))


class CarryOn(Deed, tag="sh.carry-on"):
    """The next blow of a charge, once any blip in its way has been revealed."""

    foe: int

    def do(self, play: Game, model: Model) -> None:
        if foe := play.state.models.get(self.foe):
            assault(play, model, foe, charging=True)


def batter(play: Game, model: Model, door: Square) -> None:
    hulk = play.state
    if not model.has("smashes-doors"):
        dice = play.roll(hulk.stat(model, "assault_dice"), by=model.side)
        score = hulk.figure("doors", "assault_score") - hulk.stat(model, "assault_bonus")
        lead = f"{model.name} batters the door at {name(door)}"
        play.announce("assault", f"{lead} ({score}+): {shown(dice)}.")
        if max(dice) < score:
            return
    break_door(play, door)


def smash_objective(play: Game, model: Model) -> None:
    hulk = play.state
    dice = play.roll(hulk.stat(model, "assault_dice"), by=model.side)
    score = hulk.figure(guns.OBJECTIVES, "bloodcrusher_score")
    play.announce("assault", f"{model.name} assaults the objective ({score}+): {shown(dice)}.")
    hulk.achieved |= max(dice) >= score
