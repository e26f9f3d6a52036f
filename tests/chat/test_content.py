"""/content: a server's own rulings, figures and packs."""

import re
from importlib.resources import files
from pathlib import Path

import discord
import pytest

from bot.compendium.books import BOOKS, COVER
from bot.referee.library import editor
from bot.referee.library.documents import parsed
from bot.referee.library.packs import read_pack
from tests.support.club import labels, text_of

MANUAL = (Path(__file__).parents[2] / "docs" / "own-content.md").read_text("utf-8")
PACK = re.search("```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
DOOM, COST = "dark-millennium/doom", "dark-millennium/doom.force"
FLUX, DICE = "dark-millennium/warp-flux", "dark-millennium/warp-flux.dice"


@pytest.fixture
def manager(club):
    role = club.env.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    return club.newcomer("Organiser", roles=[role])


async def do(manager, command, **options):
    """All that a /content command answers."""
    result = await manager.actor.slash(manager.club.channel, f"content {command}", **options)
    messages = [result.response, *result.followups]
    assert all(message.ephemeral for message in messages)
    return "\n".join(message.content for message in messages)


async def upload(manager, text=PACK, name="pack.toml"):
    return await do(
        manager, "pack upload", file=(name, text.encode() if isinstance(text, str) else text)
    )


async def rule(club, query, *channel):
    return text_of(await club.south.slash("rules", *channel, query=query))


async def test_every_command_needs_manage_server(club, manager):
    """Discord only hides the commands, and a server can undo that."""
    await upload(manager)
    before = await do(manager, "list")
    tree = club.env.bot.tree
    group = tree.get_command("content")
    assert group.default_permissions.manage_guild and group.to_dict(tree)["contexts"] == [0]
    group.default_permissions = None
    await tree.sync()
    for command, options in {
        "list": {},
        "ruling add": {"entry": DOOM, "text": "No."},
        "ruling remove": {"entry": DOOM},
        "figure set": {"figure": COST, "value": 2},
        "figure reset": {"figure": COST},
        "pack upload": {"file": ("other.toml", PACK.replace("Club", "Other").encode())},
        "pack download": {"pack": "Club night"},
        "pack remove": {"pack": "Club night"},
    }.items():
        assert "Only someone with Manage Server" in await do(club.north, command, **options)
    assert await do(manager, "list") == before


async def test_a_house_ruling_comes_and_goes(club, manager):
    assert "no content of its own" in await do(manager, "list")
    assert "Pick the entry" in await do(manager, "ruling add", entry="flux", text="No.")
    assert "from 1 to 700" in await do(manager, "ruling add", entry=FLUX, text="\u200b")
    await do(manager, "ruling add", entry=FLUX, text="First try.")
    typed = "⟦Ask⟧ **@everyone** about {dice}"
    assert "Replaced the house ruling" in await do(manager, "ruling add", entry=FLUX, text=typed)
    await club.restart()
    shown = "**House ruling:** Ask \\*\\*@\u200beveryone\\*\\* about {dice}"
    assert shown in await rule(club, FLUX)
    assert "Warp flux · Dark Millennium: Ask" in await do(manager, "list")
    offered = await manager.suggestions("content ruling remove", "entry")
    assert offered == ["Warp flux · Dark Millennium"]
    await do(manager, "ruling remove", entry=offered[0])
    assert "House ruling" not in await rule(club, FLUX)
    assert "has no house ruling" in await do(manager, "ruling remove", entry=FLUX)


async def test_a_figure_is_overridden_within_its_range_and_reset(club, manager):
    offered = await manager.suggestions("content figure set", "figure", "doom")
    assert offered[0] == "Doom: Force cost (now 1)"
    for value in (0, 4, 1.5):
        refusal = await do(manager, "figure set", figure=COST, value=value)
        assert "Force cost is a whole number from 1 to 3" in refusal
    assert "Pick the figure" in await do(manager, "figure set", figure=f"{DOOM}.range", value=2)
    assert "Pick the figure" in await do(manager, "figure set", figure="Force cost", value=2)
    assert "is now **2**" in await do(manager, "figure set", figure=offered[0], value=2)
    await do(manager, "figure set", figure=COST, value=3)
    assert "**3** on this server, instead of 1" in await rule(club, "doom")
    assert "Force 3" in club.last.attachments[0].description
    assert await manager.suggestions("content figure reset", "figure") == [
        "Doom: Force cost (now 3)"
    ]
    assert "is **1** again" in await do(manager, "figure reset", figure=COST)
    assert "**Force 1**" in await rule(club, "doom")
    assert "has not changed" in await do(manager, "figure reset", figure=COST)
    for value in (2, 1):
        await do(manager, "figure set", figure=COST, value=value)
    assert "has not changed" in await do(manager, "figure reset", figure=COST)


async def test_a_pack_is_looked_up_rolled_on_downloaded_and_removed(club, manager):
    added = await upload(manager, "\ufeff" + PACK.replace("\n", "\r\n"))
    assert "Added **Club night** (entries: 2, tables: 1, decks: 1; links to Dark Mill" in added
    assert (await club.south.suggestions("rules", "query", "squig st"))[0] == (
        "Squig stampede · Club night"
    )
    card = await club.south.slash("rules", query="squig stampeed")
    assert "Club event · 2 copies" in text_of(card)
    assert card.embeds[0].footer.text == "From this server's own pack."
    assert "**The pack's guess:**" in text_of(card)
    assert "Club event" in club.last.attachments[0].description
    assert (await club.south.press("Warp flux", card)).embeds[0].title == "Warp flux"
    club.script.rolls(6)
    result = await club.south.slash("table", table="closing time")
    assert result.embeds[0].title == "Squig stampede"

    sent = await manager.slash("content pack download", pack="club night")
    [file] = sent.message.attachments
    assert file.filename == "club-night.toml"
    assert (await file.read()).decode() == PACK.replace("\n", "\r\n")

    assert await manager.suggestions("content pack remove", "pack", "CLUB") == ["Club night"]
    assert "Removed **Club night**" in await do(manager, "pack remove", pack="Club night")
    assert "no longer here" in (await club.south.press("Roll again", result)).content
    assert "no such pack" in await do(manager, "pack remove", pack="Club night")
    assert club.rows("SELECT * FROM packs") == []


async def test_a_new_version_of_a_pack_keeps_the_rulings_that_still_apply(club, manager):
    await upload(manager)
    for title in ("Squig stampede", "Closing time"):
        await do(manager, "ruling add", entry=f"{title} · Club night", text="Agreed.")
    [figure] = await manager.actor.autocomplete(
        club.channel, "content figure set", "figure", "stampede"
    )
    await do(manager, "figure set", figure=figure["value"], value=5)
    replaced = await upload(manager, PACK.replace("[closing-time]", "[last-orders]"))
    assert replaced.startswith("Replaced **Club night**")
    assert "Dropped 1 house ruling on it. Dropped 1 changed figure on it." in replaced
    assert "**House ruling:** Agreed." in await rule(club, "squig stampede")


async def test_a_title_is_the_same_however_its_accents_were_saved(manager):
    await upload(manager, PACK.replace("Club", "Caf\u00e9"))
    assert "Replaced" in await upload(manager, PACK.replace("Club", "Cafe\u0301"))


async def test_content_stays_in_its_server(club, manager):
    await upload(manager)
    other = club.env.create_guild("Rivals")
    stranger = other.add_member(club.env.create_user("Stranger"))
    offered = await club.south.actor.autocomplete(club.channel, "rules", "query", "squig stampede")
    result = await stranger.slash(
        other.create_text_channel("chat"), "rules", query=offered[0]["value"]
    )
    assert "Squig stampede" not in text_of(result.response)


async def test_a_game_keeps_what_it_began_with(club, manager):
    await upload(manager)
    await do(manager, "ruling add", entry=FLUX, text="The old way.")
    await do(manager, "figure set", figure=DICE, value=3)
    await club.north.slash("game new")
    assert club.rows("SELECT snapshot ->> '$.settings.warp-flux.dice' FROM games") == [(3,)]

    await do(manager, "pack remove", pack="Club night")
    await do(manager, "ruling add", entry=FLUX, text="The new way.")
    await do(manager, "figure set", figure=DICE, value=5)
    await club.restart()

    kept = await rule(club, FLUX)
    assert "The old way." in kept and "a roll of 3D6" in kept
    assert "Club night" in await rule(club, "closing time")
    elsewhere = club.env.guild.create_text_channel("chat")
    current = await rule(club, FLUX, elsewhere)
    assert "The new way." in current and "a roll of 5D6" in current
    assert "Club night" not in await rule(club, "closing time", elsewhere)

    await club.north.slash("game end")
    await club.north.press("End the game")
    assert await rule(club, FLUX) == current


async def test_a_game_that_began_with_nothing_gains_nothing(club, manager):
    await club.north.slash("game new")
    await do(manager, "ruling add", entry=FLUX, text="Too late.")
    await do(manager, "figure set", figure=DICE, value=5)
    shown = await rule(club, FLUX)
    assert "Too late" not in shown and "a roll of 2D6" in shown


FAULTS = [
    ('kind = "event"', 'kind = "spell"', "[squig-stampede] kind: should be 'rule', "),
    ('kind = "event"', "", "[squig-stampede] kind: is missing"),
    ("copies = 2", "copys = 2", "[squig-stampede] copys: is not a known field"),
    ("copies = 2", 'borrows = { x = "nullify.y" }', "borrows.x: there is no figure “nullify.y”"),
    ("copies = 2", "copies = 0", "[squig-stampede] copies: should be greater than or equal to 1"),
    ('"Squig stampede"\nkind', '" "\nkind', "[squig-stampede] title: is empty"),
    ('"Squig stampede"\nkind', '"{hits}"\nkind', "title: figures are not filled in here"),
    ("[closing-time]", '["Closing Time"]', "[Closing Time] key: should be lower-case"),
    ('deck = "events"', 'deck = "evnts"', "[squig-stampede] deck: pack.decks has no evnts"),
    ("{hits} hits", "{hit} hits", "[squig-stampede] text: figures has no hit"),
    ("{hits} hits", "{Hits} hits", "[squig-stampede] text: braces can only hold"),
    ("hits = 3", "hits = 9", "figures.hits: should be a number in the range"),
    ("hits = 3", "hits = true", "figures.hits: should be a number, or"),
    ("hits = 3", "hits = nan", "figures.hits: should be a number no larger"),
    ("hits = 3", f"hits = 0x{'f' * 5000}", "figures.hits: should be a number no larger"),
    ('"warp-flux"', '"warp-flox"', "[squig-stampede] related: there is no entry “warp-flox”"),
    ('["warp-flux"]', '"warp-flux"', "related: should be a list"),
    ('"warp-flux"', '"netepic/warp-flux"', "related: there is no entry “netepic/warp-flux”"),
    ('entry = "squig-stampede"', 'entry = "squig"', "[closing-time] table.rows[2].entry: there"),
    ('"{hits}d6"', '"{hits}d0"', "[squig-stampede] rolls[1].dice: "),
    ('"{hits}d6"', '"{hits}d6 twice"', "rolls[1].dice: “twice” is not dice"),
    ("rolls = [", 'rolls = [{ label = "To wound", dice = "3d6" }, ', "rolls[2]: repeats"),
    ('"1d6"', '"1d6!"', "[closing-time] table.dice: should be plain dice"),
    ("high = 5", "high = 4", "[closing-time] table.rows: no row covers a score of 5"),
    ("high = 5", "high = 6", "[closing-time] table.rows: two rows cover a score of 6"),
    ("low = 1, high = 5", "low = 5, high = 1", "table.rows[1]: low is above high"),
    ('"dark-millennium"', '"necromunda"', "[pack] extends: should be dark-millennium, "),
    ('"Club night"', '"Dark Millennium"', "[pack] title: Dark Millennium is a bundled book"),
    ("[pack]\n", "", "[title] should be a table"),
    ("[closing-time]", "[closing-time", "not valid TOML: Expected ']'"),
    ("copies = 2", f"copies = {'[' * 5000}", "nests its tables"),
    ("copies = 2", f"copies{'.a' * 50_000} = 2", "nests its tables"),
    (PACK, "", "A pack has 1 to 300 entries, and that has 0"),
]


async def test_a_bad_pack_is_refused_whole_naming_the_entry_and_field(club, manager):
    for good, bad, expected in FAULTS:
        assert good in PACK
        refusal = await upload(manager, PACK.replace(good, bad))
        assert expected in re.sub(r"\*\*|\\", "", refusal)
    assert "Save it as UTF-8" in await upload(manager, PACK.encode("utf-16"))
    assert "no content of its own" in await do(manager, "list")


async def test_a_large_file_is_refused_without_being_fetched(manager, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    assert "200,000 bytes at most, and that file has 200,001" in await upload(
        manager, "#" * 200_001
    )


async def test_a_server_has_only_so_much_room(manager, monkeypatch):
    for limit in ("MOST_PACKS", "MOST_RULINGS", "MOST_FIGURES"):
        monkeypatch.setattr(editor, limit, 1)
    assert "Added" in await upload(manager)
    assert "Replaced" in await upload(manager)
    assert "1 packs at most" in await upload(manager, PACK.replace("Club night", "Other"))
    monkeypatch.setattr(editor, "MOST_ENTRIES", 1)
    assert "1 entries in its packs at most" in await upload(manager)
    await do(manager, "ruling add", entry=DOOM, text="Yes.")
    assert "1 house rulings at most" in await do(manager, "ruling add", entry=FLUX, text="No.")
    await do(manager, "figure set", figure=COST, value=2)
    assert "1 changed figures at most" in await do(manager, "figure set", figure=DICE, value=3)
    assert "Warp flux" not in await do(manager, "list")


def test_each_file_of_the_bundled_books_is_a_pack():
    for book in BOOKS:
        for file in files("data").joinpath(book).iterdir():
            if file.name.endswith(".toml") and file.name != COVER:
                pack, _ = read_pack(file.name, file.read_bytes())
                assert pack.entries


async def test_a_pack_with_no_cover_takes_its_title_decks_and_links_by_default(club, manager):
    eldar = files("data").joinpath("dark-millennium", "powers-eldar.toml").read_bytes()
    added = await upload(manager, eldar, "powers-eldar.toml")
    assert "**Powers eldar** (entries: 8, decks: 1; links to Dark Millennium)" in added
    doom = await club.south.slash("rules", query="Doom · Powers eldar")
    assert "Eldar power · 1 copy" in text_of(doom)
    assert labels(doom) == ["Doom · Dark Millennium", "Guide", "Psychic Shield · Dark Millennium"]


def largest_pack():
    """One entry with every field at its limit, in characters that double when escaped."""
    name, keys = "*" * 60, [f"{'k' * 45}{number:03}" for number in range(100)]
    plain = f'title = "{name}"\nkind = "rule"\nsection = "{name}"\n'
    stats = ", ".join(f'"{"_" * 58}{n:02}" = "{"|" * 100}"' for n in range(16))
    rows = [
        f'{{ on = {n}, title = "{name}", text = "{"~" * 597}{n:03}", entry = "{key}" }}'
        for n, key in enumerate(keys, 1)
    ]
    rolls = [f'{{ label = "{"`" * 29}{n}", dice = "{"1+" * 18}10d6" }}' for n in range(5)]
    return "".join(f'[{key}]\n{plain}text = "x"\n' for key in keys[1:]) + (
        f'[pack]\ntitle = "{name}"\n[{keys[0]}]\n{plain}aliases = ["largest"]\ndeck = "d"\n'
        f'text = "{"*" * 1500}"\nruling = "{"*" * 700}"\nguess = "{"*" * 400}"\n'
        f"badges = {[name] * 4}\nrelated = {keys[:25]}\nrolls = [{', '.join(rolls)}]\n"
        f'profiles = [{{ name = "{name}", stats = {{ {stats} }} }}]\n'
        f"chart = {{ columns = {[name] * 12}, rows = {[['`' * 100] * 12] * 5} }}\n"
        f'table = {{ dice = "d100", rows = [{", ".join(rows)}] }}\n'
    )


async def test_the_largest_entry_is_shown_in_pages_within_discords_limits(club, manager):
    assert "Added" in await upload(manager, largest_pack())
    page = await club.south.slash("rules", query="largest", private=True)
    read = text_of(page)
    while not labels(page)[1].startswith("Page 1 of"):
        page = await club.south.press("Page")
        read += text_of(page)
    assert read.count("~") == 597 * 100
    club.script.rolls(1)
    assert (await club.south.slash("table", table="largest", modifier=-99)).embeds
    await club.south.suggestions("rules", "query", "largest")
    await do(manager, "list")


async def test_a_packs_text_stays_text(club, manager):
    nasty = r"\u27e6b\u27e7 **b** @everyone <@1> [a](https://example.org) \u202e\n# big"
    pack = PACK
    for plain in ("Club night", "Squig stampede", "Club event", "One more turn", "To wound"):
        pack = pack.replace(plain, nasty if plain != "To wound" else r"\u27e6**b** @everyone")
    pack = pack.replace("The nearest unit", nasty).replace("Play on.", nasty)
    texts = [await upload(manager, pack, "../@everyone.toml"), await do(manager, "list")]
    card = await club.south.slash("rules", query="squigs loose")
    texts += [card.embeds[0].title, card.embeds[0].description]
    assert [picture.filename for picture in club.last.attachments] == ["cards-1.png"]
    texts.append((await club.south.press("🎲", card)).content)
    club.script.rolls(1)
    texts.append((await club.south.slash("table", table="closing time")).content)
    for text in texts:
        assert "\\*\\*b\\*\\*" in text
        assert not re.search(r"\*\*b\*\*|@everyone|(?<!\\)<@1>|(?<!\\)\[a|\u202e|\n# ", text)
    [choice] = await manager.actor.autocomplete(club.channel, "content pack download", "pack", "")
    sent = await manager.slash("content pack download", pack=choice["value"])
    assert re.fullmatch(r"[a-z0-9-]+\.toml", sent.message.attachments[0].filename)


@pytest.mark.parametrize("saved", ["[a]\rb = 1\r", "```toml\r\n[a]\r\nb = 1\r\n```\r\n"])
def test_a_pack_may_have_any_line_ends_and_a_fence(saved):
    assert parsed(saved) == {"a": {"b": 1}}
