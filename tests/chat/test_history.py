"""The log, the list of games, and what the end of a game brings out."""

import gzip
import json
from io import BytesIO

from PIL import Image

from tests.support.club import labels
from tests.support.openings import first_turn, psychic_phase, started


async def files_of(message):
    return {one.filename.partition(".")[2]: await one.read() for one in message.attachments}


async def whole_log(player):
    pages = [(await player.slash("log")).content]
    while "Earlier" in labels(player.panel):
        pages.insert(0, (await player.press("Earlier")).content)
    return pages


async def test_the_log_pages_what_the_asker_may_see(club):
    await first_turn(club)
    await club.north.slash("roll", dice="d1+6 *ambush*", private=True)
    await club.north.slash("score", unit="Rhino", now="damaged")
    await club.north.slash("game undo")
    first, *_, last = await whole_log(club.north)

    assert "A new game: Dark Millennium" in first
    assert "🔒 Your mission is **Engage and Destroy**" in first
    assert "🔒 Eldar player rolled 1D1 + 6 (\\*ambush\\*): **7**" in last
    assert "**Rhino**: damaged" in [line for line in last.splitlines() if line[:2] == "~~"][-1]
    assert (await club.north.choose("Turn 1 of 4: Eldar player")).content == last
    assert "🔒" not in "".join(await whole_log(club.newcomer("Onlooker")))


async def test_games_that_wait_for_the_player_come_first(club):
    assert "not in a game" in (await club.south.slash("games")).content
    ended, lobby = (club.env.guild.create_text_channel(name) for name in ("ended", "lobby"))
    for channel in (ended, lobby):
        await club.south.slash("game new", channel)
    await club.south.slash("game end", ended)
    await club.south.press("End the game")
    await started(club)

    answer = await club.south.slash("games")

    names, states = (answer.content.splitlines()[start::2] for start in (0, 1))
    links = [
        f"https://discord.com/channels/{club.env.guild.id}/{c.id}"
        for c in (club.channel, lobby, ended)
    ]
    assert [name.split()[-1] for name in names] == links
    assert [state[0] for state in states] == ["👉", "⏳", "🏁"]
    assert "4 Librarian" in labels(await club.south.press("Your move in 1"))
    assert club.south.mention in (await club.north.actor.user.slash("games")).response.content


async def test_a_game_ended_after_a_few_dice_tells_of_no_luck_and_no_draw(club):
    await first_turn(club)
    await club.south.slash("game end")
    await club.south.press("End the game")

    assert "luckier" not in club.last.content
    assert "🏁 The game is over.\n" in club.last.content


async def test_ending_early_reveals_secrets_luck_and_a_replay(club, monkeypatch):
    monkeypatch.setattr("bot.referee.past.luck.LEAST_DICE", 2)
    await psychic_phase(club, ["force", "force"], ["nullify", "force"])
    await club.north.move("Destructor", "Tactical Squad")
    club.script.rolls(1)
    await club.south.move("Nullify")
    await club.south.slash("game undo")
    await club.south.press("Ask my opponent")
    await club.north.press("Allow undo", club.last)
    club.script.rolls(6)
    await club.south.move("Nullify")
    await club.north.slash("roll", dice="d1+76", private=True)
    await club.south.slash("game end")
    await club.south.press("End the game")

    ending = club.last
    for secret in ("Engage and Destroy", "Assassins", "Malfunction", "Mind War", "Smite"):
        assert secret in ending.content
    assert "Over 2 dice, Marine player was luckier than about **50%**" in ending.content
    assert Image.open(BytesIO((await files_of(ending))["gif"])).n_frames == 2
    assert club.rows("SELECT * FROM snapshots") == []

    await club.north.slash("game new")
    files = await files_of(await club.newcomer("Onlooker").press("Export", ending))
    report = files["txt"].decode()
    assert "[to Eldar player] Your mission is Engage and Destroy" in report
    assert "[secret] Eldar player rolled 1D1 + 76: 77" in report
    assert "[undone] Marine player" in report
    assert "\nTurn 1 of 4: Eldar player\n---" in report
    assert json.loads(files["json"])["view"] == "everything"
    assert "gif" in files


async def test_an_export_too_large_for_discord_is_packed(club, monkeypatch):
    await club.north.slash("game new")
    assert "has not started" in (await club.north.slash("game export")).content
    await club.north.slash("game leave")
    await started(club)
    plain = await files_of(await club.north.slash("game export"))
    monkeypatch.setattr("bot.chat.files.LARGEST_FILE", len(plain["json"]) - 1)

    packed = await club.north.slash("game export")

    assert packed.ephemeral
    assert gzip.decompress((await files_of(packed))["json.gz"]) == plain["json"]
    monkeypatch.setattr("bot.chat.files.LARGEST_FILE", 10)
    assert "too large" in (await club.north.slash("game export")).content
