"""The token-bag house rules, played through their commands and buttons."""

from tests.support.club import labels, text_of


async def first_token(club, table="measured"):
    north, south = club.north, club.south
    await north.slash("game new", game="house-rules", table=table)
    await south.slash("game join")
    await north.slash("army use", army="marsh rifles")
    await south.slash("army use", army="ember wardens")
    club.script.rolls(1, 6)
    await north.slash("game start")
    await north.move("Deployed")
    club.script.draws("North", "North", "North")
    await south.move("Deployed")


async def test_on_your_own_table_move_with_a_place_spends_no_token(club):
    await first_token(club, table="own")

    await club.north.slash("move", unit="sentinel", to="C3")
    assert "Sentinel" in club.last.content and "C3" in club.last.content
    assert "activated" not in club.last.content
    assert "Tactical" in " ".join(await club.south.suggestions("move", "unit"))
    await club.north.slash("move", unit="sentinel")
    assert "**Sentinel** activated" in club.last.content


async def test_a_token_is_spent_by_buttons_and_the_queue_spends_the_next(club):
    north, south = club.north, club.south
    await first_token(club)
    assert "Bag: Eldar player 7, Marine player 6" in text_of(club.last)
    assert "Colonel · with Riflemen" in labels(club.last)

    await north.press("Sentinel", club.last)
    await north.press("Towards")
    await north.press("Move")
    assert "**Sentinel** moved" in text_of(club.last) and club.last.attachments

    await north.slash("game orders")
    for tap in ("Queue", "Leman Russ", "That is all"):
        await north.press(tap)
    await north.move("Hold fire")
    assert "**Leman Russ** activated" in text_of(club.last)
    assert "Yet to act: Colonel" in text_of(await south.slash("game status"))

    await south.slash("game concede")
    await south.press("Concede")
    ending = "\n".join(message.content for message in club.public[-3:])
    assert "Eldar player won" in ending and "secrets" not in ending


async def test_the_panel_stays_above_one_short_notice_and_follows_a_few(club):
    await first_token(club, table="own")
    first = await club.north.move()
    await club.north.press("Sentinel")
    assert club.north.panel.id == first.id < club.last.id

    await club.north.press("Done")
    await club.north.press("Leman Russ")

    assert "Done" in labels(club.north.panel) and club.north.panel.id > club.last.id
