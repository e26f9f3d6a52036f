"""Bad input gets a private answer that says why, and changes nothing."""

from contextlib import contextmanager

import discord
import pytest

from bot.referee import outcome
from tests.support.club import labels
from tests.support.openings import first_turn, psychic_phase
from tests.support.pace import skip_seconds

ELDAR, MARINES = ("force", "force", "nullify"), ("force", "nullify")


@contextmanager
def nothing_changes(club):
    def everything():
        return club.rows("SELECT * FROM games"), len(club.public)

    before = everything()
    yield
    assert everything() == before


@pytest.mark.parametrize(
    "command", ["hand", "psychic", "strategy", "mission", "score", "board", "game join", "game end"]
)
async def test_no_game_here(club, command):
    answer = await club.north.slash(command)

    assert answer.ephemeral
    assert "no game in this channel. /game new" in answer.content


async def test_moves_that_the_rules_forbid(club):
    await psychic_phase(club, ELDAR, MARINES)
    eldar, marines, onlooker = club.north, club.south, club.newcomer("Onlooker")
    attempts = [
        (marines, "psychic", {}, "not your move. The game is waiting for Eldar player to cast"),
        (onlooker, "psychic", {}, "You have no seat"),
        (onlooker, "score", {"unit": "Rhino", "now": "destroyed"}, "You have no seat"),
        (eldar, "psychic", {"play": "Smite"}, "“Smite” is not open to you. Pick Destructor"),
        (eldar, "psychic", {"play": "energy drain"}, "You hold no Energy Drain card"),
        (eldar, "psychic", {"play": "doom", "target": "Rhino"}, "“Rhino” is not open to you"),
        (eldar, "psychic", {"play": "doom", "target": "squad"}, "could mean Tactical Squad or"),
        (marines, "strategy", {"card": "ambush"}, "Ambush! is played during deployment"),
        (
            eldar,
            "strategy",
            {"card": "ambush"},
            "“ambush” is not open to you. Pick Malfunction or Saved!",
        ),
        (eldar, "score", {"unit": "Guardians", "now": "10"}, "how Guardians stands already"),
        (eldar, "move", {"unit": "Exarch", "to": "80,10"}, "off the table"),
        (eldar, "move", {"unit": "Exarch", "to": "the moon"}, "is not a place"),
        (eldar, "army use", {"army": "orks"}, "before the game starts"),
        (eldar, "game start", {}, "has started already"),
        (eldar, "game join", {}, "You have a seat already"),
        (onlooker, "game join", {}, "no seat is free"),
    ]
    for player, command, options, reason in attempts:
        with nothing_changes(club):
            answer = await player.slash(command, **options)
        assert answer.ephemeral
        assert reason in answer.content


async def test_a_power_named_outside_the_psychic_phase(club):
    await first_turn(club)
    with nothing_changes(club):
        answer = await club.north.slash("psychic", play="doom")

    assert "“doom” is not open to you. Pick Start the psychic phase" in answer.content


async def test_an_old_button_answers_with_the_current_position(club):
    await psychic_phase(club, ELDAR, MARINES)
    old = await club.north.slash("psychic")
    await club.north.slash("psychic", play="pass")

    with nothing_changes(club):
        answer = await club.north.press("Doom", old)

    assert "waiting for Marine player to cast or pass" in answer.content
    assert "Your move" in labels(answer)


async def test_a_second_press_of_a_free_move_does_nothing(club):
    await first_turn(club)
    first, second = [await club.north.slash("move", unit="banshees") for _ in range(2)]
    await club.north.press("Type a place", first)
    await club.north.type("36,15")

    with nothing_changes(club):
        await club.north.press("Type a place", second)
        assert "nothing changed" in (await club.north.type("30,15")).content


async def test_buttons_and_forms_outlive_their_views_and_the_process(club):
    await first_turn(club)
    await club.north.slash("move", unit="Exarch")
    await club.north.press("Type a place")
    await skip_seconds(club, 901)
    await club.restart()

    await club.north.type("30, 20")

    assert "moved **Exarch**" in club.last.content


async def test_a_missing_permission_is_named(club):
    denied = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    guild = club.env.guild
    plain = guild.create_text_channel("plain", overwrites={guild.default_role: denied})
    for role in guild.roles.values():
        if role.name != "@everyone":
            club.env.backend.edit_role(guild.id, role.id, {"permissions": 0})

    answer = await club.north.slash("game new", plain)

    assert answer.ephemeral
    assert "I lack Embed Links and Attach Files" in answer.content
    assert club.rows("SELECT * FROM games") == []


@pytest.mark.logs_errors
async def test_a_fault_in_mid_action_leaves_the_game_and_its_secrets_alone(
    club, monkeypatch, caplog
):
    def fail(game, *_):
        raise ValueError(game.row.snapshot)

    await psychic_phase(club, ELDAR, MARINES)
    monkeypatch.setattr(outcome, "notices", fail)
    with nothing_changes(club):
        answer = await club.north.slash("psychic", play="pass")

    reference = answer.content.rpartition(" ")[2].rstrip(".")
    assert f"Interaction {reference} failed with ValueError" in caplog.text
    assert "destructor" not in caplog.text + answer.content


async def test_a_slip_is_answered_with_the_buttons_for_that_field(club):
    await first_turn(club)
    with nothing_changes(club):
        assert (
            "“gaurdians” is not open" in (await club.north.slash("score", unit="gaurdians")).content
        )
        assert (
            "“-3” is not open"
            in (await club.north.slash("score", unit="guardian", now="-3")).content
        )

    await club.north.press("7 left")
    assert "**Guardians**: 7 of 10" in club.last.content
    await club.north.slash("score", unit="dreadnought", now="dead")
    assert "**Dreadnought**: destroyed" in club.last.content


async def test_an_option_that_does_not_apply_is_not_dropped_silently(club):
    await club.north.slash("game new", game="open-table")
    await club.north.slash("open token", do="add", token="Titan", to="C2")
    with nothing_changes(club):
        answer = await club.north.slash("open token", do="remove", token="Titan", size=3)
    assert "takes no “size”" in answer.content

    await club.north.press("Go ahead anyway")
    assert "removed **Titan**" in club.last.content


async def test_naming_an_enemy_power_does_not_spend_a_nullify(club):
    await psychic_phase(club, ELDAR, MARINES)
    await club.north.slash("psychic", play="doom", target="captain")
    await club.south.slash("psychic", play="let it through")
    with nothing_changes(club):
        await club.south.slash("psychic", play="doom")

    await club.south.slash("psychic", play="nullify doom")
    assert "played **Nullify**" in club.last.content


async def test_the_phase_can_be_started_by_name(club):
    await first_turn(club)
    await club.north.slash("psychic", play="start")

    assert "Warp flux" in club.last.content


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [("odds", {"dice": "10000d1000"}, "at most"), ("table", {"table": "terrain"}, "table")],
)
async def test_nothing_is_posted_for_a_request_that_is_too_big_or_too_vague(
    club, command, options, reason
):
    with nothing_changes(club):
        answer = await club.north.slash(command, **options)

    assert answer.ephemeral
    assert reason in answer.content
