"""How many of a horde arrive each turn."""

from math import ceil

from bot.engine.wording import bold
from bot.games.space_hulk.hulk import Game, tested
from bot.games.space_hulk.profiles import Force, force
from bot.games.space_hulk.turn.arrivals import entries_of
from bot.games.space_hulk.unseen.blips import draw_blip


def reinforce(play: Game, side: int) -> None:
    horde = force(play.state.armies[side].force)
    match horde.arrivals:
        case "blips":
            _blips(play, side)
        case "endless-followers":
            _followers(play, side, horde)
        case "endless-swarm":
            _swarms(play, side, horde)


def _blips(play: Game, side: int) -> None:
    hulk = play.state
    due = hulk.mission.blips + hulk.mission.first_blips * (hulk.turn == 1)
    lurking = sum(model.has("blip") and not model.at for model in hulk.team(side))
    room = hulk.figure("lurking", "max_blips") * len(entries_of(hulk, side)) - lurking
    for _ in range(min(due, room)):
        draw_blip(play, side)


def _arrival(rule: str, roll: int, count: int) -> str:
    return f"{rule} rolls {roll}, and brings {bold(count or 'none')}."


def _followers(play: Game, side: int, horde: Force) -> None:
    hulk = play.state
    rule, roll, team = hulk.entry(horde.arrivals), play.d6(by=side), hulk.team(side)
    count = min(ceil(roll * rule.number("arrivals_die") / 6), rule.number("max_models") - len(team))
    led = any(model.kit == horde.leader for model in team)
    rises = hulk.turn == 1 or roll in (rule.number("leader_low"), rule.number("leader_high"))
    play.announce("arrivals", _arrival(rule.title, roll, count))
    for number in range(count):
        hulk.enlist(horde.leader if rises and not (led or number) else horde.brood, side)


def _swarms(play: Game, side: int, horde: Force) -> None:
    """With the Cerebral Link, which the leader's death breaks."""
    hulk, army = play.state, play.state.armies[side]
    rule, link = hulk.entry(horde.arrivals), hulk.entry("cerebral-link")
    if hulk.turn == 1:
        hulk.enlist(horde.leader, side)
    if army.link == "mending":
        army.link = "linked"
    if army.link == "broken":
        roll, score = play.d6(by=side), link.number("guardian_on")
        play.announce("link", tested(f"Does a new {hulk.title(horde.leader)} come?", roll, score))
        if roll >= score:
            hulk.enlist(horde.leader, side)
            army.link = "mending"
    if army.link == "frenzy":
        play.announce("link", f"The link is cut: the swarms {bold('frenzy')}, and none arrive.")
    else:
        [roll] = play.roll(1, rule.number("arrivals_die"), by=side)
        count = min(roll, rule.number("max_models") - sum(m.has("linked") for m in hulk.team(side)))
        play.announce("arrivals", _arrival(rule.title, roll, count))
        for _ in range(count):
            hulk.enlist(horde.brood, side)
    for swarm in (model for model in hulk.team(side) if model.has("linked")):
        usual = hulk.stat(swarm, "ap")
        if army.link == "frenzy":
            swarm.extra_ap = usual * link.number("frenzy_multiplier") - usual
        elif army.link != "linked":
            swarm.extra_ap = usual // link.number("unlinked_divisor") - usual
    if army.link == "frenzy":
        army.link = "broken"
