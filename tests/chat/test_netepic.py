"""NetEpic, played through its commands and buttons."""

from tests.support.club import labels, text_of


async def test_orders_stay_private_until_a_move_turns_one_up(club):
    north, south = club.north, club.south
    await north.slash("game new", game="netepic")
    await south.slash("game join")
    await north.slash("army use", army="eldar")
    await north.press("Optional rules")
    await north.choose("Countercharge")
    await north.press("None")
    await south.slash("army use", army="eldar")
    club.script.rolls(1, 6)
    await north.slash("game start")
    assert "Optional rules: Countercharge" in text_of(club.last)
    await north.move("Deployed")
    await south.move("Deployed")

    await north.move()
    await north.choose("Thunder (North)")
    await north.choose("Tempest (North)")
    await north.press("Seal the orders")
    assert "**Charge**: Tempest" in text_of(await north.slash("hand"))
    assert "Tempest" not in text_of(await south.slash("hand"))
    club.script.rolls(6, 1)
    await south.move("All", "Seal the orders")
    await north.press("We do", club.last)
    assert not any("Charge" in f"{text_of(post)}{labels(post)}" for post in club.public)

    await north.slash("move", unit="Tempest", to="30 south")
    await north.press("Move")
    assert "**Tempest (North)** (Charge) moved 30.1 cm" in text_of(club.last)
    assert "to move a detachment" in text_of(club.last) and club.last.attachments


async def test_two_taps_each_queue_all_the_moves_of_a_turn(club):
    north, south = club.north, club.south
    await north.slash("game new", game="netepic")
    await south.slash("game join")
    for player in (north, south):
        await player.slash("army use", army="eldar")
    club.script.rolls(1, 6)
    await north.slash("game start")
    await north.move("Deployed")
    await south.move("Deployed")
    assert "Plan my moves" not in labels(club.last)

    await north.move("None", "None", "Seal the orders")
    await north.press("Plan my moves")
    await north.press("The rest stay")
    club.script.rolls(1, 6)
    await south.move("None", "None", "Seal the orders")
    await south.press("We do")
    await south.press("Plan my moves", club.last)
    await south.press("The rest stay")
    assert text_of(club.last).count("stayed") == 2 and "Plan my fire" in labels(club.last)


async def test_own_cards_are_uploaded_from_a_spreadsheet_and_brought(club):
    table = (
        "Faction: Orks\n"
        "Card;Contents;Break Point;Morale;VP;Cost\n"
        "Goff Mob;6 Boyz stands & 2 Battlewagons;4;4;2;200\n"
        "Troop Type;Move;Save;CAF;Weapons;Range;Attack Dice;To-Hit;TSM;Notes\n"
        "Boyz;10 cm;-;+1;Bolters;50 cm;1;5+;0;Waaagh banner\n"
    )
    await club.north.slash("game new", game="netepic")
    await club.north.slash("army import", file=("orks.csv", table.encode()))
    await club.north.press("Bring to the game")
    assert "took **Orks**, 200 points in 2 detachments" in text_of(club.last)
    assert "Not used by the bot: Waaagh Banner." in text_of(club.last)


async def test_counters_and_fate_cards_stay_private_until_they_are_turned_up(club):
    north, south = club.north, club.south
    await north.slash("game new", game="netepic")
    await south.slash("game join")
    await south.slash("army use", army="eldar")
    await north.slash("army use", army="eldar")
    await north.press("Optional rules")
    await north.choose("Dummy cards", "Fate cards")
    await north.press("None")
    club.script.rolls(1, 6)
    await north.slash("game start")
    await north.slash("move", unit="company-0", to="D1")
    assert "laid **Company 1** at D1" in text_of(club.last)
    assert "Company 1: Dummy" in text_of(await north.slash("hand"))
    assert "Dummy" not in text_of(await south.slash("hand"))

    await south.slash("move", unit="done")
    club.script.draws("brilliant-strategy", "confused")
    await north.slash("move", unit="done")
    assert not any("Brilliant" in text_of(post) for post in club.public)
    assert "Brilliant Strategy" in text_of(await north.slash("hand"))
    await north.slash("strategy", card="brilliant")
    assert "played **Brilliant Strategy**" in text_of(club.last)
