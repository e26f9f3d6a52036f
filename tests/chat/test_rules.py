"""/rules and /table with the bundled books."""

from bot.chat.controls import ControlRows
from bot.chat.rules.answers import entry_post, result_post
from bot.referee.library.shelf import bundled_shelf
from tests.support.club import labels, text_of
from tests.support.limits import check_message
from tests.support.openings import started


async def answer(player, query, *channel):
    return text_of(await player.slash("rules", *channel, query=query))


def check_post(post):
    [part] = post.parts()
    check_message(
        {
            "content": part.text,
            "embeds": [embed.to_dict() for embed in part.embeds],
            "components": ControlRows(part.rows).to_components(),
            "allowed_mentions": {},
        }
    )


def test_every_entry_and_every_result_fits_one_message():
    shelf = bundled_shelf()
    for entry in (entry for book in shelf.books.values() for entry in book.entries.values()):
        post = entry_post(shelf, entry, private=True)
        check_post(post)
        items = [item for row in post.rows for item in row]
        reachable = {item["custom_id"].split(":")[1] for item in items}
        reachable |= {option["value"] for item in items for option in item.get("options", ())}
        assert set(entry.references()) <= reachable, entry.id
        assert not any(item.get("label", "").startswith("Page ") for item in items)
        assert "{" not in post.embeds[0].description, entry.id
        for row in entry.table.rows if entry.table else ():
            check_post(result_post(shelf, entry, "rolled", row.low, -99))


async def test_a_card_shows_its_place_face_copies_and_guess(club):
    doom = await club.north.slash("rules", query="doom")
    assert not doom.ephemeral
    text = text_of(doom)
    assert text.startswith("Dark Millennium · Eldar powers\nDoom\nEldar power · 1 copy")
    assert text.endswith("Printed in the book; in our own words.")
    assert '**Force 1** · **Range 36"**' in text
    assert "Force cost: **1** (can be 1 to 3)\n❓ **Our guess:** The cost is missing" in text
    assert "Doom" in club.last.attachments[0].description
    assert "2 copies in the deck" in await answer(club.north, "dark-millennium/assassins")


async def test_an_answer_says_where_its_rule_comes_from(club):
    for query, expected in {
        "dark-millennium/to-wound": "A core rule that the book assumes",
        "battlezones/hit-rolls": "from memory: no source confirmed it",
        "dark-millennium/reinforced-armour": "Left blank",
        "warp flux": "**Our ruling:** Count the psykers",
    }.items():
        assert expected in await answer(club.north, query)


async def test_profiles_charts_and_tables_need_no_columns(club):
    for query, expected in {
        "marneus calgar": "**Storm Bolter**\nRange **25 cm** · Dice **2**",
        "dark-millennium/armour-saves": "**Armour → Save**\nFlak → **6+**",
        "netepic/warmonger-plasma": "**System: Void shields**\n• No plasma: No repair",
        "netepic/weather-from-fog": "**1–3 · Normal**\nNo weather effects.\n**4–5** · Rain",
    }.items():
        assert expected in (await answer(club.north, query)).replace("\u00a0", " ")


async def test_the_picked_suggestion_is_the_one_shown(club):
    offered = await club.north.actor.autocomplete(club.channel, "rules", "query", "overwach")
    namesakes = [choice for choice in offered if choice["name"].startswith("Overwatch · ")]
    assert len(namesakes) >= 2
    for choice in namesakes:
        book = choice["name"].removeprefix("Overwatch · ")
        assert (await answer(club.north, choice["value"])).startswith(book)
        assert (await answer(club.north, choice["name"])).startswith(book)


async def test_the_games_book_comes_first_and_a_namesake_is_one_tap_away(club):
    await club.north.slash("game new")
    for name in ("Smite", "Hellfire"):
        assert (await club.north.suggestions("rules", "query", name))[0] == (
            f"{name} · Dark Millennium"
        )
    shown = await club.south.slash("rules", query="hellfire")
    assert text_of(shown).startswith("Dark Millennium")
    other = await club.south.press("Hellfire · NetEpic", shown)
    assert other.ephemeral and text_of(other).startswith("NetEpic")


async def test_a_query_is_searched_afresh_once_the_channel_has_a_game(club):
    assert "Millennium" in (await club.north.suggestions("rules", "query", "hellfire"))[0]
    await club.north.slash("game new", game="netepic")
    assert "NetEpic" in (await club.north.suggestions("rules", "query", "hellfire"))[0]


async def test_suggestions_ignore_what_anyone_holds(club):
    await club.north.slash("game new")
    before = [await club.south.suggestions("rules", "query", typed) for typed in ("", "s", "card")]
    await club.north.slash("game end")
    await club.north.press("End the game")
    await started(club)
    for player in (club.north, club.south):
        assert [await player.suggestions("rules", "query", t) for t in ("", "s", "card")] == before


async def test_a_games_channel_has_that_games_figures(club):
    await club.north.slash("game new")
    await club.north.slash("game settings", setting="warp-flux.dice", value=4)
    flux = await club.south.slash("rules", query="warp flux")
    assert "a roll of 4D6" in text_of(flux)
    assert "**4** in this game, instead of 2" in text_of(flux)
    club.script.rolls(1, 2, 3, 4)
    assert "**10**" in (await club.south.press("🎲 Warp flux (4d6)", flux)).content
    elsewhere = club.env.guild.create_text_channel("chat")
    assert "a roll of 2D6" in await answer(club.south, "warp flux", elsewhere)


async def test_a_private_answer_can_be_browsed_and_then_shown_after_a_restart(club):
    assert (await club.north.slash("rules", query="warp flux", private=True)).ephemeral
    await club.restart()
    await club.north.press("The psychic phase")
    assert not club.public
    await club.north.press("Show everyone")
    assert club.last.embeds[0].title == "The psychic phase"
    assert "Show everyone" not in labels(club.last)


async def test_no_good_match_offers_the_nearest_in_private(club):
    miss = await club.north.slash("rules", query="pizza recipe")
    assert miss.ephemeral and "No rule matches that well" in miss.content
    title = labels(miss)[0].partition(" · ")[0]
    assert (await club.north.press(title)).embeds[0].title == title
    assert "Try another word" in await answer(club.north, "???")


async def test_both_commands_work_in_a_dm_and_as_a_user_app(club):
    user = club.north.actor.user
    assert "Warp flux" in text_of((await user.slash("rules", query="flux")).response)
    assert "rolled" in (await user.slash("table", table="eadbangerz")).response.content
    tree = club.env.bot.tree
    for name in ("rules", "table"):
        command = tree.get_command(name).to_dict(tree)
        assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2])


async def test_a_table_gives_the_rule_and_rolls_again_with_its_modifier(club):
    club.script.rolls(3, 6)
    first = await club.north.slash("table", table="eadbangerz", modifier=1)
    assert "= **4**" in first.content
    assert "**My 'ead urts**\nHe cannot cast this turn" in first.content
    assert "**Our ruling:**" in first.content
    again = await club.south.press("Roll again", first)
    assert club.south.mention in again.content
    assert "**Yuuurgh!** (7 counts as 6)" in again.content
    assert "**Roll 1D6**" in text_of(await club.south.press("Whole table", again))


async def test_a_result_that_is_an_entry_is_shown_whole(club):
    table = await club.north.slash("rules", query="empyric storms table")
    club.script.rolls(1, 2)
    result = await club.north.press("🎲 Roll on this table", table)
    assert result.embeds[0].title == "Psychic Boon"
    assert "Psychic Boon" in club.last.attachments[0].description


async def test_a_tables_results_can_be_read_without_rolling(club):
    table = await club.north.slash("rules", query="starting conditions")
    night = await club.north.choose("Night", message=table)
    assert night.ephemeral and night.embeds[0].title == "Night"


async def test_only_tables_are_offered_or_rolled(club):
    assert len(await club.north.suggestions("table", "table")) == 25
    assert (await club.north.suggestions("table", "table", "hive"))[0].startswith("Hive World")
    miss = await club.north.slash("table", table="nullify")
    assert miss.ephemeral and "No single table matches that well" in miss.content


async def test_a_players_table_roll_joins_the_games_history(club):
    await started(club)
    await club.north.slash("table", table="eadbangerz")
    await club.newcomer("Onlooker").slash("table", table="eadbangerz")
    assert club.rows("SELECT user FROM history WHERE action LIKE '%1d6%'") == [(club.north.id,)]


async def test_a_terrain_generator_lays_out_and_draws_a_battlefield(club):
    result = await club.north.slash("table", table="ice world generator")
    drawn = await club.south.press("🗺️ Lay out a battlefield", result)

    assert drawn.content.startswith("**Ice World**, 180 cm by 120 cm: ")
    [picture] = drawn.attachments
    assert picture.filename == "board.png"
