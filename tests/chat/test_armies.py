"""/army: importing, keeping and bringing lists."""

import asyncio

from bot.store.armies import MOST_ARMIES
from tests.support.club import labels
from tests.support.rosters import EIGHTH_EDITION, SECOND_EDITION, zipped

MOB = "Da Mob\nWarboss 90 pts: commander\n10 Ork Boyz 120 pts: boltgun, moon rock"


async def upload(player, file=MOB, command="army import", **options):
    content = file.encode() if isinstance(file, str) else file
    return await player.slash(command, file=("list.rosz", content), **options)


async def open_form(player, command, **options):
    """The text in each box of the form."""
    player.pressed = await player.actor.slash(player.club.channel, command, **options)
    return boxes(player)


def boxes(player):
    parts = (label["component"] for label in player.pressed.modal["components"])
    return {part["custom_id"]: part.get("value", "") for part in parts}


async def exported(player, **options):
    [file] = (await player.slash("army export", **options)).message.attachments
    return file.filename, await file.read()


def saved(club):
    return [name for [name] in club.rows("SELECT name FROM armies ORDER BY id")]


async def test_a_roster_file_is_saved_and_brought_with_one_press(club):
    await club.north.slash("game new", table="measured")
    card = await upload(club.north, zipped(SECOND_EDITION))
    assert card.ephemeral
    assert "Saved **Patrol**\n-# Codex - Ultramarines · 3 units · 556 points" in card.content

    await club.restart()
    await club.north.press("Bring to the game")
    assert "took **Patrol**, 556 points" in club.last.content
    assert "Not used by the bot: Odd Lantern." in club.last.content


async def test_a_second_press_brings_nothing(club):
    await club.north.slash("game new")
    await upload(club.north)
    card = await club.north.slash("army show")
    assert (await club.north.suggestions("army use", "army"))[0].startswith("Da Mob")
    await club.north.slash("army use", army="da mob")
    assert "chosen an army since" in (await club.north.press("Bring", card)).content
    assert sum("took **Da Mob**" in message.content for message in club.public) == 1


async def test_an_army_comes_only_to_a_seat_and_before_the_start(club):
    assert labels(await upload(club.north)) == ["Edit", "Export"]
    assert "no game in this channel" in (await club.north.slash("army use")).content
    await club.south.slash("game new")
    assert "no seat" in (await club.north.slash("army use")).content
    await club.south.slash("army use", army="eldar")
    await club.north.slash("game join")
    await club.north.slash("army use", army="mob")
    await club.north.slash("game start")
    assert "before the game starts" in (await club.north.slash("army use")).content


async def test_another_edition_is_kept_and_its_profiles_are_named(club):
    await club.north.slash("game new")
    card = (await upload(club.north, EIGHTH_EDITION)).content
    assert card.count("✅") == 1 and "✅ Battlezones" in card and "Dark Millennium" not in card
    assert "Watch Sergeant, Watch Master" in (await club.north.press("Bring")).content
    assert saved(club) == ["Patrol"]


async def test_a_mistyped_list_is_kept_for_mending(club):
    player, slip = club.north, MOB.replace("10 Ork", "0 Ork")
    await open_form(player, "army import")
    assert "Line 3" in (await player.type(slip)).content
    await club.restart()
    await player.press("Mend")
    assert boxes(player) == {"text": slip}
    assert "Saved **Da Mob**" in (await player.type(MOB)).content


async def test_editing_replaces_a_list_and_copies_a_sample(club):
    player = club.north
    await upload(player)
    text = (await open_form(player, "army edit"))["text"]
    assert "215 points" in (await player.type(text.replace("120", "125"))).content
    await player.type((await open_form(player, "army edit", army="orks"))["text"])
    assert saved(club) == ["Da Mob", "Orks"]


async def test_long_lists_fill_several_boxes_or_go_by_file(club):
    player, line = club.north, f"5 Orks 60 pts: {', '.join(['big rusty choppa'] * 9)}\n"
    await upload(player, line * 50)
    filled = await open_form(player, "army edit")
    result = await player.actor.submit_modal(player.pressed, filled)
    assert len(filled) == 3
    assert "50 units" in (result.followups or [result.response])[-1].content

    assert "which army" in (await upload(player, line, "army edit")).content
    card = await upload(player, line * 150, "army edit", army="my army")
    assert "Orks" in (await player.press("Page 2", card)).content
    assert "too long for a form" in (await player.slash("army edit")).content
    assert saved(club) == ["My army"]


async def test_an_import_is_kept_once_and_replaces_nothing(club):
    armies = club.env.bot.referee.armies
    await asyncio.gather(*(armies.save(club.north.id, MOB.encode()) for _ in range(2)))
    _, text = await exported(club.north)
    await upload(club.north, text)
    await upload(club.north, MOB.replace("90", "95"))
    assert saved(club) == ["Da Mob", "Da Mob (2)"]


async def test_armies_are_their_owners_alone(club):
    await upload(club.north)
    assert "not among yours" in (await club.south.slash("army delete", army="1")).content
    assert await club.south.suggestions("army show", "army", "mob") == []
    assert await club.north.suggestions("army show", "army", "mob") == [
        "Da Mob (2 units · 210 points)"
    ]
    await club.north.slash("army delete", army="da mob")
    assert "Deleted" in (await club.north.press("Delete it")).content
    assert "no armies yet" in (await club.north.slash("army list")).content
    assert "Warphead" in (await club.north.choose("Sample: Orks")).content


async def test_in_a_direct_message(club):
    await club.north.slash("game new")
    user = club.north.actor.user
    await user.slash("army import", file=("mob.txt", MOB.encode()))
    await user.slash("army use", army="mob")
    assert "took **Da Mob**" in club.last.content


async def test_refusals_save_nothing(club):
    assert "too big" in (await upload(club.north, zipped(bytes(9_000_000)))).content
    assert saved(club) == []
    for number in range(MOST_ARMIES):
        await club.env.bot.referee.armies.save(club.north.id, f"5 Orks {number} pts".encode())
    assert "/army delete makes room" in (await upload(club.north)).content
    assert len(labels(await club.north.slash("army list"))) == 3


async def test_names_stay_text(club):
    card = await upload(club.north, 'Title: "../**@everyone** ⟦x⟧"\n5 "<@1> `Orks`" 60')
    assert "\\*\\*@\u200beveryone\\*\\* x" in card.content
    assert "\\<@1> \\`Orks\\`" in card.content
    assert (await exported(club.north))[0] == "everyone-x.txt"
