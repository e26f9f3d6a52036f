"""The course of a battle: the deal, deployment, the turns and the final score."""

from bot.compendium.entry import Entry
from bot.engine.events import face
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Fact, Question, Step
from bot.engine.wording import bold, listed
from bot.games.dark_millennium import dealing, losses, scoring
from bot.games.dark_millennium.battle import MISSIONS_SHOWN, Action, Battle, mission_hand
from bot.games.dark_millennium.measured import turn
from bot.games.dark_millennium.measured.moves import deployment
from bot.games.dark_millennium.own.turn import Deploy, TakeTurn
from bot.games.dark_millennium.psychic import disciplines
from bot.refusal import Refusal


def start(play: Action) -> None:
    battle = play.state
    if unready := [seat.name for seat in battle.seats if seat.id not in battle.forces]:
        raise Refusal(f"Every player needs an army first. Still to choose: {listed(unready)}.")
    entered = {unit.seat for unit in battle.psyker_units()}
    owing = (s.name for s in battle.seats if battle.forces[s.id].psychic and s.id not in entered)
    if late := list(owing):
        raise Refusal(f"Psykers are still to be added, under More…, by {listed(late)}.")
    battle.stage, battle.layout = "deal", battle.ground
    if battle.figure("game-length", "rolled"):
        battle.last_turn = _roll_length(play)
    dealing.lay_out_cards(play)
    dealing.deal_missions(play)
    dealing.deal_strategy(play)
    choosing = (seat for seat in battle.seats if disciplines.with_a_choice(battle, seat.id))
    play.ask(*(disciplines.ChooseDisciplines(side=seat.side, seat=seat.id) for seat in choosing))
    play.then(disciplines.DealPowers(), Muster(), OrderDeployment(), Debrief(), Reveal(), Verdict())


def _roll_length(play: Action) -> int:
    battle = play.state
    table, score = battle.entry("random-game-length").table, play.d6()
    assert table
    play.announce(
        "length", f"The length of the game rolled {score}: {bold(table.row(score).title)}."
    )
    return int(table.row(score).title.split()[0])


def rating(battle: Battle, side: int, figure: str = "strategy_rating") -> int:
    """Allies follow their best strategist."""
    factions = _factions(battle, side)
    best = max(int(e.figures.get(figure, e.figures["strategy_rating"])) for e in factions)
    return best + battle.armies[side].rating_bonus


def _factions(battle: Battle, side: int) -> list[Entry]:
    return [battle.entry(battle.forces[seat.id].faction) for seat in battle.seats_on(side)]


def by_side(battle: Battle, numbers: list[int] | list[str]) -> str:
    return ", ".join(f"{battle.side_name(side)} {number}" for side, number in enumerate(numbers))


def roll_off(play: Action, prize: str, bonuses: list[int]) -> int:
    """The side with the higher D6 and bonus."""
    while True:
        rolls = [(play.d6(by=side), bonus) for side, bonus in enumerate(bonuses)]
        totals = [die + bonus for die, bonus in rolls]
        sums = [f"{die} + {bonus} = {die + bonus}" if bonus else str(die) for die, bonus in rolls]
        tie = ", a tie" if totals[0] == totals[1] else ""
        play.announce("roll-off", f"Roll-off for {prize}: {by_side(play.state, sums)}{tie}.")
        if not tie:
            return totals.index(max(totals))


class Muster(Step, tag="dm.muster"):
    def run(self, play: Action) -> None:
        play.state.stage = "prepare"
        play.ask(Prepare(side=0), Prepare(side=1))


class Prepare(Question, tag="dm.prepare"):
    beside = ("strategy",)

    def task(self, view: Battle) -> str:
        return "get ready to deploy"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        prompt = "Play any strategy cards that come before deployment, then say that you are ready."
        form.confirm("play", prompt, "Ready to deploy")
        return lambda play: play.announce("ready", f"{view.side_name(self.side)} got ready.")


class OrderDeployment(Step, tag="dm.order-deployment"):
    def run(self, play: Action) -> None:
        battle = play.state
        ratings = [rating(battle, side) for side in (0, 1)]
        tied = ratings[0] == ratings[1]
        last = roll_off(play, "deploying last", [0, 0]) if tied else ratings.index(max(ratings))
        battle.stage = "deploy"
        play.announce(
            "deployment",
            f"Strategy ratings: {by_side(battle, ratings)}. "
            f"First to deploy: {bold(battle.side_name(enemy_of(last)))}.",
            shows_board=True,
        )
        order = (enemy_of(last), last)
        if battle.measured:
            marching = (side for side in order if battle.armies[side].forced_march)
            vanguards = (deployment.Deploy(side=side, vanguard=True) for side in marching)
            play.then(
                *vanguards, *(deployment.Deploy(side=side) for side in order), RollForFirstTurn()
            )
        else:
            battle.line_up()
            play.then(*(Deploy(side=side) for side in order), RollForFirstTurn())


class RollForFirstTurn(Step, tag="dm.roll-for-first-turn"):
    def run(self, play: Action) -> None:
        battle = play.state
        ratings = [rating(battle, side, "first_turn_rating") for side in (0, 1)]
        for side, quicker in enumerate(ratings):
            if quicker != rating(battle, side):
                army = next(e for e in _factions(battle, side) if "first_turn_rating" in e.figures)
                play.announce(
                    "rating",
                    f"{army.title} have a rule of their own for the first turn: "
                    f"{battle.side_name(side)} counts a rating of {quicker}.",
                )
        battle.first = roll_off(play, "the first turn, with strategy ratings", ratings)
        play.then(BeginTurn(side=battle.first))


class BeginTurn(Step, tag="dm.begin-turn"):
    side: int

    def run(self, play: Action) -> None:
        battle = play.state
        turns = battle.last_turn
        if self.side == battle.first:
            if battle.turn >= turns:
                return
            battle.turn += 1
        battle.stage, battle.active = "turn", self.side
        title = bold(f"Turn {battle.turn} of {turns}: {battle.side_name(self.side)}")
        play.announce("turn", title, shows_board=battle.measured)
        own_turn = turn.OpenTurn() if battle.measured else TakeTurn(side=self.side)
        play.then(own_turn, BeginTurn(side=enemy_of(self.side)))


class Debrief(Step, tag="dm.debrief"):
    def run(self, play: Action) -> None:
        play.state.stage = "debrief"
        play.announce("last-turn", bold("The last turn is over."))
        if play.state.measured:
            play.then(*turn.aftermath(play.state.first))
        else:
            losses.ask_to_confirm(play)


class Reveal(Step, tag="dm.reveal"):
    def run(self, play: Action) -> None:
        battle = play.state
        battle.stage = "scoring"
        for side, army in enumerate(battle.armies):
            [army.mission] = battle.cards(mission_hand(side))
            play.move_all(mission_hand(side), MISSIONS_SHOWN)
            mission = battle.entry(army.mission)
            text = f"The mission of {battle.side_name(side)} was {bold(mission.title)}."
            play.announce("mission", text, played=mission.key, cards=[face(mission)])
        # Each side is asked at once, if it has to be asked at all.
        for side in (0, 1):
            ClaimBonus(side=side).run(play)


class ClaimBonus(Fact, tag="dm.claim-bonus"):
    def task(self, view: Battle) -> str:
        return "report on the mission"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        mission = str(view.armies[self.side].mission)
        bonus = scoring.mission_bonus(view, form, self.side, mission)

        def claim(play: Action) -> None:
            play.state.armies[self.side].mission_bonus = bonus
            earned = f"{view.title(mission)} earned {view.side_name(self.side)} {bold(bonus)} VP"
            rest = scoring.score(play.state, self.side) - bonus
            play.announce("bonus", f"{earned}, on top of {rest} from the battle.")

        return claim


class Verdict(Step, tag="dm.verdict"):
    def run(self, play: Action) -> None:
        battle = play.state
        scores = [scoring.score(battle, side) for side in (0, 1)]
        winner = scoring.winner(battle)
        result = "A draw" if winner is None else f"{battle.side_name(winner)} won"
        play.announce(
            "verdict",
            bold(f"{result}, {max(scores)} VP to {min(scores)}."),
            shows_board=battle.measured,
        )
        battle.finished = True
