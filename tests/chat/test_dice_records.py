"""Recent rolls, luck, and the history of a game."""

import json

from bot.dice.stream import Stream
from tests.support.club import labels
from tests.support.openings import psychic_phase, started


def history(club):
    rows = club.rows("SELECT action FROM history WHERE action LIKE '{\"rolls\"%' ORDER BY number")
    actions = [json.loads(action) for [action] in rows]
    return [([tuple(roll.values()) for roll in a["rolls"]], a["private"]) for a in actions]


async def test_recent_rolls_and_luck_hold_only_this_channels_open_rolls(club):
    north, south = club.north, club.south
    club.script.rolls(*[6] * 20, 2, 1, 1, 1, 1)
    await north.slash("roll", dice="20d6 smite")
    await south.slash("roll", dice="d6")
    secret = await north.slash("roll", dice="2d6 ambush", private=True)
    await north.slash("roll", club.env.guild.create_text_channel("staff"), dice="2d6 plot")

    recent = (await south.slash("dice recent")).content
    assert recent.splitlines()[2::2] == ["1D6 (2) = **2**", "20D6 = **120**"]
    assert "smite" in recent and "ambush" not in recent
    luck = (await south.slash("dice luck", player=north.actor)).content
    assert "**blessed**\n20 dice averaging **6.00** against 3.50, higher than about 99%" in luck

    await north.press("Reveal", secret)
    assert "ambush\n2D6 (1, 1) = **2**" in (await south.slash("dice recent")).content
    assert "22 dice averaging **5.55**" in (await north.slash("dice luck")).content


async def test_luck_tells_today_from_the_long_run(club):
    club.script.rolls(6, 6, 6, 1, 1, 1)
    await club.north.slash("roll", dice="3d6")
    club.rows("UPDATE rolls SET at = at - 2 * 24 * 3600")
    await club.north.slash("roll", dice="3d6")
    luck = (await club.north.slash("dice luck")).content
    assert "Last 24 hours: **cursed**\n3 dice" in luck
    assert "Last 90 days: **average**\n6 dice" in luck


async def test_every_roll_of_a_seated_player_joins_the_games_history(club):
    north, south, onlooker = club.north, club.south, club.newcomer("Onlooker")
    await started(club)
    club.script.rolls(1, 6)
    await north.press("Reroll failures", await north.slash("roll", dice="2d6 4+"))
    await north.slash("attack", attacks="2", hit=3, private=True)
    await onlooker.slash("roll", dice="d6")
    await north.actor.user.slash("roll", dice="d6")

    group = await onlooker.slash("dice group", dice="d1", sealed=True)
    await south.press("🎲 Roll", group)
    await onlooker.press("🎲 Roll", group)
    club.script.rolls(1, 2)
    await onlooker.press("Reveal all", group)
    assert history(club) == [
        ([(north.id, "2d6 4+")], False),
        ([(north.id, "1D6 4+ held 1")], False),
        ([(north.id, "attack 2 hit 3+ 2nd")], True),
        ([(south.id, "d1")], True),
        ([(south.id, "d6")], False),
    ]

    await north.slash("game end")
    await north.press("End the game")
    assert not (await north.slash("roll", dice="d6")).ephemeral
    assert len(history(club)) == 5


async def test_a_roll_follows_the_games_seed_and_leaves_decisions_open(club):
    await started(club)
    club.script = Stream
    await club.restart()
    await club.south.move()
    before = club.rows("SELECT snapshot FROM games")
    answer = await club.south.slash("roll", dice="10d100")

    [[seed, number, interaction, draws]] = club.rows(
        "SELECT seed, number, interaction, draws FROM games, history ORDER BY number DESC LIMIT 1"
    )
    faces = Stream(seed, number, interaction).roll(10, 100)
    assert json.loads(draws) == [{"sides": 100, "faces": faces}]
    assert ", ".join(map(str, faces)) in answer.content
    assert club.rows("SELECT snapshot FROM games") == before
    await club.south.press("4 Librarian")
    await club.south.press("2 Librarian")
    assert club.rows("SELECT snapshot FROM games") != before


async def test_a_rules_own_button_rolls_into_the_history(club):
    await psychic_phase(club, north=["force", "force"], south=["force", "force"])
    await club.north.move("Destructor", "Tactical Squad")
    await club.south.move()
    await club.south.press(labels(club.south.panel)[0])
    rule = next(m for m in club.public[::-1] if any("🎲" in label for label in labels(m)))
    answer = await club.north.press("🎲", rule)
    assert answer.content.startswith(f"{club.north.mention} rolled: ")
    assert len(history(club)) == 1
