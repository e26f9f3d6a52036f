"""/privacy: exporting and deleting a person's data."""

import json

import discord

from bot.dice.stream import Stream
from bot.referee.past.proof import faults, read_export
from tests.chat.test_agreements import appointed
from tests.chat.test_armies import open_form, upload
from tests.chat.test_history import files_of, whole_log
from tests.support.club import labels
from tests.support.openings import CHIEF_LIBRARIAN, dealt, first_turn, psychic_phase, started
from tests.support.pace import agree_deadline
from tests.support.stored import holding, tables

# A new table goes here only if it can hold nothing of a person. Otherwise `busy` must fill it.
IMPERSONAL = {
    *("packs", "editions", "server_editions", "game_editions"),
    *("servers", "synced_commands", "uptime"),
}


async def export(player):
    await player.slash("privacy")
    answer = await player.press("Export my data")
    assert answer.ephemeral
    [file] = answer.message.attachments
    return (await file.read()).decode()


async def delete(player):
    await player.slash("privacy")
    await player.press("Delete my data")
    return (await player.press("Delete everything")).content


async def busy(club):
    """North has left a trace in every table that can hold one."""
    north, south = club.north, club.south
    await psychic_phase(club, ["force", "force"], ["nullify", "nullify"])
    await agree_deadline(club, 24)
    await north.slash("game preferences", zone="Lisbon")
    await north.slash("dice save", name="shuriken", dice="5d6 4+")
    await north.slash("roll", dice="shuriken")
    await north.slash("roll", dice="d6 ambush", private=True)
    await north.slash("dice versus", opponent=south.actor, dice="d6")
    await upload(north)
    await open_form(north, "army import")
    await north.type("no army at all")
    await north.slash("game orders")
    await north.press("Recommended")
    await north.slash("score", unit="Rhino")
    # A hand-off that Discord did not take is still owed.
    club.rows(
        "INSERT INTO outbox (game, recipient, direct, notice, due) VALUES (1, ?, 1, ?, 9e9)",
        north.id,
        (await latest_notice(club, north)),
    )


async def latest_notice(club, player):
    """A real notice, caught as it passes through the outbox."""
    club.rows("CREATE TABLE caught (notice)")
    club.rows(
        "CREATE TRIGGER catch AFTER INSERT ON outbox BEGIN"
        " INSERT INTO caught VALUES (NEW.notice); END"
    )
    await player.slash("game master", person=club.newcomer("Gwen").actor)
    [[notice]] = club.rows("SELECT notice FROM caught")
    club.rows("DROP TRIGGER catch")
    club.rows("DROP TABLE caught")
    club.rows(
        "INSERT INTO outbox (game, recipient, direct, notice, due) VALUES (1, ?, 0, ?, 9e9)",
        club.channel.id + 1,
        notice,
    )
    return notice


async def test_every_table_is_exported_and_deleted(club):
    await busy(club)
    north = club.north.id, "Eldar player"
    assert holding(club, *north) == tables(club) - IMPERSONAL

    text = await export(club.north)
    mine = json.loads(text)
    assert all(mine.values())
    assert mine["user"] == str(club.north.id)
    assert mine["preferences"][0]["chosen"] == {"zone": "Europe/Lisbon"}
    assert mine["armies"][0]["name"] == "Da Mob"
    assert mine["army_drafts"][0]["text"] == "no army at all"
    [game] = mine["games"]
    assert (game["names"], game["sides"]) == (["Eldar player"], ["North"])
    assert game["standing_orders"]
    assert "Your mission is Engage and Destroy" in text
    [[seed]] = club.rows("SELECT seed FROM games")
    hand = [field.name.split(" · ")[0] for field in await hand_fields(club.south)]
    secrets = [seed.hex(), club.south.id, "Assassins", "Nullify", *hand, *CHIEF_LIBRARIAN]
    told = json.dumps([{**game, "standing_orders": None}, mine["contests"]]).lower()
    assert not [one for one in secrets if str(one).lower() in told]

    await club.north.slash("privacy")
    await club.north.press("Delete my data")
    assert "Export my data" in labels(await club.north.press("Keep it"))
    assert holding(club, *north) == tables(club) - IMPERSONAL

    assert "no longer named in 1 shared game" in await delete(club.north)
    assert not holding(club, *north, "Lisbon", "Da Mob", 'shuriken"')
    assert not any(
        rows for key, rows in json.loads(await export(club.north)).items() if key != "user"
    )
    assert {"players", "inboxes", "history"} <= holding(club, club.south.id)
    assert await delete(club.north) == "Your data is deleted."


async def test_the_game_goes_on_and_its_deserter_cannot_change_sides(club):
    await first_turn(club)
    await club.south.slash("score", unit="Rhino", now="damaged")
    await delete(club.north)
    assert "A former player left. /game join takes over the seat." in club.last.content
    log = "\n".join(await whole_log(club.south))
    assert "A former player took" in log
    assert "Marine player took" in log

    await club.south.slash("game undo")
    assert "took back" in club.last.content
    assert not holding(club, club.north.id, "Eldar player")
    await club.south.slash("game leave")
    assert "other side's secrets" in (await club.north.slash("game join", side=1)).content
    heir = club.newcomer("Heir")
    await heir.slash("game join", side=0)
    assert "Start the psychic phase" in labels(await heir.move())

    await heir.slash("game end")
    await heir.press("End the game")
    assert not club.rows("SELECT * FROM players WHERE user < 0")


async def test_a_finished_game_still_checks_against_its_hash(club):
    club.env.bot.referee.questions._ledger.streams = Stream
    await club.north.slash("game new", game="open-table")
    await club.south.slash("game join")
    await club.north.slash("game start")
    await club.north.slash("roll", dice="3d6")
    await club.north.slash("game concede")
    await club.north.press("Concede")
    before = read_export((await files_of((await club.south.slash("game export")).message))["json"])

    await delete(club.north)

    assert not holding(club, club.north.id, "Eldar player")
    answer = await club.south.slash("game export")
    assert "Leave out `--seal`" in answer.content
    after = read_export((await files_of(answer.message))["json"])
    assert [one.draws for one in after.actions] == [one.draws for one in before.actions]
    assert faults(after, before.hash, None) == []
    assert "1 game went with it" in await delete(club.south)
    assert not club.rows("SELECT * FROM history")


async def test_a_name_that_is_a_word_of_the_rules_or_part_of_another(club):
    await dealt(club)
    await club.north.slash("game leave")
    for name in ("doom", "player"):
        heir = club.newcomer(name)
        await heir.slash("game join")
        await delete(heir)

    await club.north.slash("game join")
    assert "Doom" in [f.name.split(" · ")[0] for f in await hand_fields(club.north)]
    assert "Marine player" in (await club.north.slash("game status")).content


async def hand_fields(player):
    return [field for embed in (await player.slash("hand")).embeds for field in embed.fields]


async def test_those_who_had_no_seat_are_forgotten_too(club):
    await started(club)
    master, asked = await appointed(club), club.newcomer("Understudy")
    role = club.env.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    moderator = club.newcomer("Warden", roles=[role])
    await moderator.slash("game substitute", newcomer=asked.actor, player=club.north.actor)

    await delete(asked)
    assert "has lapsed" in club.last.content
    await delete(master)
    assert "The game master left." in club.last.content
    await delete(moderator)

    assert not holding(club, master.id, asked.id, moderator.id, "Gwen", "Understudy", "Warden")
    assert "4 Librarian" in labels(await club.south.move())


async def test_a_lobby_frees_the_seat_and_a_game_against_the_computer_goes(club):
    alone = club.env.guild.create_text_channel("alone")
    await club.north.slash("game new", alone)
    await club.north.slash("game computer", alone)
    await club.server.muster("eldar", "space-marines")

    assert "1 game went with it" in await delete(club.north)

    assert not holding(club, club.north.id, "Eldar player", alone.id)
    await club.newcomer("Heir").slash("game join")
    assert "Heir joined the **North** side" in club.last.content


async def test_a_sealed_roll_stays_sealed_and_its_group_goes_on(club):
    await started(club)
    await club.north.slash("dice group", dice="d1+7000", sealed=True)
    contest = club.last
    for player in (club.north, club.south):
        await player.press("🎲 Roll", contest)
    mine = await export(club.north)
    assert json.loads(mine)["contests"][0]["started_by_you"]
    assert '"total"' not in mine
    assert "**7" not in mine
    assert ": 7001" not in mine

    await delete(club.north)

    assert not holding(club, club.north.id)
    revealed = await club.south.press("Reveal all", contest)
    assert f"{club.south.mention} 1D1 (1) + 7000" in revealed.content
