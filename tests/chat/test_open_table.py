"""The open table, played through its commands and buttons."""

import json
import re

from bot.cli import main
from bot.dice.stream import Stream
from tests.chat.test_content import PACK, do, manager, upload
from tests.chat.test_hands import everything_in
from tests.chat.test_history import files_of
from tests.support.club import labels, text_of
from tests.support.pace import agree_deadline, hours_left, skip_seconds

__all__ = ["manager"]

CARD = r"\*\*(\w+ of \w+)\*\*"
RUDE = "@everyone **left** <@1> ⟦flank⟧ https://a.example"


async def opened(club, *decks):
    await club.north.slash("game new", game="open-table")
    await club.south.slash("game join")
    for deck in decks:
        await club.north.slash("open deck", do="add", deck=deck)


async def started(club, *decks):
    await opened(club, *decks)
    await club.north.slash("game start")


async def said(player, command, **options):
    return text_of(await player.slash(command, **options))


async def hand_of(player):
    return re.findall(CARD, (await player.slash("hand")).content)


async def seal(player, text, opens):
    assert (await player.slash("open orders", write=text)).ephemeral
    await player.press(opens)


async def exported(player):
    return await files_of(await player.slash("game export"))


def seen_by_south(club):
    return everything_in([*club.channel.history(viewer=club.south.actor), *club.south.dms])


async def test_cards_are_dealt_played_given_and_shuffled_back(club):
    north, south = club.north, club.south
    await started(club, "playing")
    await north.slash("open deck", do="deal", deck="playing", count=4)
    played, discarded, given, secret = held = await hand_of(north)
    assert re.findall(CARD, north.dms[-1].content) and north.dms[-1].attachments
    assert sorted(await north.suggestions("open play", "card")) == sorted(held)
    assert "not open to you" in await said(south, "open play", card=played)

    await north.slash("open play", card=played)
    assert f"played **{played}**" in club.last.content
    await north.slash("open discard", card=discarded)
    assert (await north.slash("open give", card=given)).ephemeral
    await north.press("Marine player")

    assert await hand_of(north) == [secret]
    assert given in await hand_of(south)
    assert given.lower() not in everything_in(club.public)
    status = await said(south, "game status")
    assert f"44 left.\nEldar player holds 1, and has played **{played}**" in status
    assert f"Discards: {discarded}." in status
    assert secret.lower() not in seen_by_south(club)
    for how, size in (("With its discards", 45), ("With its discards and", 46), ("With every", 52)):
        await south.slash("open deck", do="shuffle", deck="playing")
        await south.press(how)
        assert f"{size} cards" in club.last.content


async def test_drawing_and_playing_take_three_taps_even_out_of_turn(club):
    await started(club, "fate")
    await club.south.press("More…", club.last)
    await club.south.press("Draw")
    await club.south.press("1")
    title = re.search(r"\*\*(.+)\*\*", club.south.dms[-1].content)[1]
    await club.south.press("More…", club.last)
    await club.south.press("Play a card")
    await club.south.press(title)

    assert f"Marine player played **{title}**" in club.last.content
    assert f"Waiting for {club.north.mention} to take a turn" in club.last.content


async def test_a_peek_pins_the_top_cards_until_a_shuffle(club):
    await started(club, "playing")
    await club.north.slash("open deck", do="peek", deck="playing", count=3)
    top = re.findall(CARD, club.north.dms[-1].content)
    assert await hand_of(club.north) == top
    assert not any(card.lower() in seen_by_south(club) for card in top)
    await club.restart()

    await club.south.slash("open draw", deck="playing")
    await club.south.slash("open deck", do="turn", deck="playing")

    assert await hand_of(club.south) == top[:1]
    assert f"turned over **{top[1]}**" in club.last.content
    assert "50 left, the top 1 peeked at" in await said(club.south, "game status")
    await club.south.slash("open deck", do="shuffle", deck="playing")
    await club.south.press("As it stands")
    assert "50 left." in await said(club.south, "game status")


async def test_a_game_keeps_the_uploaded_decks_that_it_began_with(club, manager):
    await upload(manager)
    await upload(manager, PACK.replace("Club", "Spare").replace("nearest unit", "unwanted"))
    await started(club, "Club event")
    await do(manager, "pack remove", pack="Club night")
    await club.restart()

    await club.north.slash("open draw", deck="club", count=2)
    await club.north.slash("open play", card="squig")

    assert "table edge takes 3 hits" in club.last.content
    assert any("To wound" in label for label in labels(club.last))
    assert "has 0 cards left" in await said(club.south, "open draw", deck="club")
    [(snapshot,)] = club.rows("SELECT snapshot FROM games")
    assert "unwanted" not in snapshot
    assert len(snapshot) < 3000


async def test_the_longest_names_fit_and_too_many_cards_are_refused(club, manager):
    def card(number, deck, copies):
        fields = (
            f'title = "⟧{number:*<58}⟦"\nkind = "card"\nsection = "{deck:_<60}"\ndeck = "{deck}"'
        )
        return f'[{number:x<48}]\n{fields}\ncopies = {copies}\ntext = "{"⟦*⟧ " * 370}"\n'

    decks = {"a" * 48: (30, 1), "huge": (5, 100)}
    cards = (card(f"{d[0]}{n}", d, c) for d, (count, c) in decks.items() for n in range(count))
    await upload(manager, "".join(cards))
    await opened(club, "aaaa")
    assert "500 cards at most" in await said(club.north, "open deck", do="add", deck="huge")
    await club.north.slash("game start")

    assert "from 1 to 20" in await said(club.north, "open draw", deck="aaaa", count=21)
    await club.north.slash("open draw", deck="aaaa", count=8)
    await club.north.slash("hand")
    await club.north.slash("open play")
    await club.north.press(labels(club.north.panel)[0])

    assert club.last.attachments
    assert club.last.content.replace("\\*", "").count("*") == len("****")


async def test_orders_open_when_both_sides_have_written(club):
    await started(club)
    await seal(club.north, "First thoughts", "When both")
    await seal(club.north, RUDE, "When both")
    assert f"{club.south.mention} to write sealed orders" in club.last.content
    await club.south.slash("log")
    assert "flank" not in seen_by_south(club) + str(await exported(club.south))
    assert "flank" in await said(club.north, "hand")

    await club.south.move("Type")
    await club.south.type("Hold the hill")
    await club.south.press("Seal and open")

    assert "@\u200beveryone \\*\\*left\\*\\* \\<@1> flank https\\://" in club.last.content
    assert "“Hold the hill”" in club.last.content
    assert "write sealed" not in club.last.content
    assert "thoughts" not in seen_by_south(club)


async def test_orders_that_were_asked_for_come_before_a_later_turn(club):
    await started(club)
    await seal(club.north, "Advance", "When both")
    await club.north.slash("open done")

    assert "What are your orders?" in await said(club.south, "open done")


async def test_kept_orders_open_only_when_their_owner_says(club):
    await started(club)
    await seal(club.north, "Mines in C4", "When I reveal")
    await seal(club.south, "Advance", "When both")
    await seal(club.north, "Retreat", "When both")
    assert "mines" not in seen_by_south(club)

    await club.north.slash("open orders")
    await club.north.press("Reveal")
    await club.north.press("“Mines")

    assert "“Mines in C4”" in club.last.content
    assert "Still known to everyone: **“Mines in C4”**" in await said(club.north, "game undo")


async def test_the_bag_gives_each_token_once(club):
    await started(club)
    for name, count in (("Red", 1), ("Blue", 1), ("red", 1)):
        await club.north.slash("open bag", do="add", token=name, count=count)
    assert "Red ×2 and Blue ×1" in club.last.content

    await club.south.slash("open bag", do="draw", count=3)

    assert sorted(re.findall(r"\*\*(\w+)\*\*", club.last.content)) == ["Blue", "Red", "Red"]
    assert "The bag is empty" in await said(club.south, "open bag", do="draw")
    await club.south.slash("open bag", do="refill")
    await club.south.slash("open bag", do="remove", token="blue", count=1)
    assert "In the bag: Red ×2." in club.last.content
    assert "from 1 to 98" in await said(club.south, "open bag", do="add", token="Red", count=99)


async def test_the_bag_offers_the_kinds_that_it_has(club):
    await started(club)
    await club.north.slash("open bag", do="add", token="Red", count=1)
    for taps in (("Red", "2"), ("A new kind", "North", "1")):
        await club.north.move("Token bag")
        for label in ("Add tokens", *taps):
            await club.north.press(label)

    assert "Red ×3 and North ×1" in club.last.content


async def test_counters_are_the_score(club):
    await started(club)
    await club.north.slash("open counter", new="Glory", to=2)
    await club.south.slash("open counter", counter="glory", add=-5)
    await club.south.slash("open counter", counter="glory")
    await club.south.press("+1")

    assert "Glory: **-2**" in await said(club.south, "score")
    assert "within 99,999" in await said(club.south, "open counter", new="glory", add=-99_999)
    assert "not both" in await said(club.south, "open counter", counter="glory", add=1, to=1)
    assert "to **-7**" in await said(club.south, "open counter", counter="glory", to=-7)


async def test_turns_go_round_the_seats_in_the_order_set(club):
    third = club.newcomer("Third")
    await opened(club)
    await third.slash("game join")
    await third.slash("game start")
    assert "not your move" in await said(club.south, "open done")
    await club.north.slash("open done")
    assert "Round 1: the turn of Marine player" in club.last.content

    await third.press("More…", club.last)
    for label in ("Turn order", "Third", "Marine player"):
        await third.press(label)
    for player in (third, club.south, club.north):
        await player.move("End my turn")

    assert "Round 2: the turn of Third" in club.last.content


async def test_tokens_move_turn_and_are_measured_in_centimetres(club):
    north = club.north
    await opened(club)
    await north.press("More…", club.last)
    for label in ("Choose the table", "Centimetres", "Ash", "Use this table"):
        await north.press(label)
    await north.slash("open token", do="add", token="Titan", to="30,30", size=10)
    await north.slash("game start")
    await club.south.slash("open token", do="add", token="Scouts", to="30,100", size=2)
    assert "already" in await said(north, "open token", do="add", token="titan", to="A1")

    await north.slash("move", unit="titan", to="20 towards Scouts facing east")
    assert "moved **Titan** 20 cm to C4, facing 90°" in club.last.content
    await north.slash("move", unit="titan", to="turn about")
    assert "face 270°" in club.last.content
    await north.slash("move", unit="titan", to="facing south")
    assert "face 180°" in club.last.content
    assert "**44 cm**" in await said(north, "measure", to="scouts", **{"from": "titan"})
    assert "off the table" in await said(north, "move", unit="titan", to="200 north")
    await north.slash("open token", do="remove", token="scouts")
    assert "Scouts" not in (await north.slash("board")).attachments[0].description


async def test_undo_is_free_until_a_card_is_seen(club):
    await started(club, "playing")
    await club.north.slash("open counter", new="Glory", to=2)
    await club.north.slash("game undo")
    assert "Glory" not in await said(club.north, "score")

    await club.north.slash("open draw", deck="playing")
    await club.north.slash("game undo")
    await club.north.press("Ask")
    await club.south.press("Allow undo", club.last)

    assert await hand_of(club.north) == []
    assert "52 left" in await said(club.north, "game status")


async def test_an_agreed_result_ends_the_game_and_its_record_verifies(club, tmp_path):
    club.script = Stream
    await club.restart()
    await started(club, "playing")
    await club.north.slash("open bag", do="add", token="Red", count=2)
    await club.north.slash("open bag", do="draw")
    await club.north.slash("open deck", do="peek", deck="playing", count=1)
    await club.north.slash("open draw", deck="playing", count=2)
    await seal(club.north, "Mines in C4", "When I reveal")
    card, *_ = await hand_of(club.north)
    assert card in await said(club.north, "log")
    assert card not in await said(club.south, "log") + str(await exported(club.south))

    for answer in ("Play on", "Agree"):
        await club.north.press("More…", club.last)
        await club.north.press("Propose a result")
        await club.north.press("Eldar player won")
        await club.south.move(answer)

    for shown in ("**Eldar player won**", card, "Mines in C4", "over. Eldar player won."):
        assert shown in club.last.content
    files = await exported(club.south)
    assert "Mines in C4" in files["txt"].decode()
    assert sum(len(action["draws"]) for action in json.loads(files["json"])["actions"]) == 3
    (tmp_path / "game.json").write_bytes(files["json"])
    assert main(["verify", str(tmp_path / "game.json")]) == 0


async def test_the_commands_of_other_games_change_nothing(club):
    await started(club, "playing")
    before = club.rows("SELECT snapshot FROM games")

    assert "has no missions" in await said(club.north, "mission")
    assert "Tokens of Eldar player" in (await club.north.more("Tokens")).content
    assert "not part of Open table" in await said(club.north, "army use", army="eldar")
    assert "Eldar power" in await said(club.north, "rules", query="doom")
    for command, option in (("psychic", "play"), ("move", "unit"), ("shoot", "unit")):
        assert "cannot be played" in await said(club.north, command, **{option: "yes"})
    for command in ("strategy", "adjust", "army use", "game settings"):
        assert (await club.north.slash(command)).ephemeral

    assert club.rows("SELECT snapshot FROM games") == before


async def test_a_turn_offers_to_play_a_card_only_to_one_who_holds_any(club):
    await started(club, "playing")
    assert "Play a card" not in labels(await club.north.move())

    await club.north.slash("open draw", deck="playing")
    assert "Play a card" in labels(await club.north.move())


async def test_a_new_turn_order_gains_no_time_for_whoever_has_the_turn(club):
    await started(club)
    await agree_deadline(club, 24)
    await skip_seconds(club, 10 * 3600)

    await club.north.more("Turn order", "Eldar player")
    assert hours_left(club, club.last) == 14
    await club.north.slash("open done")
    assert hours_left(club, club.last) == 24
