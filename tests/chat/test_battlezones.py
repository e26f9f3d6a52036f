"""An 8th edition battle through commands and buttons."""

from tests.support.club import text_of


async def first_turn(club, table="measured", zone="Night Fight", rolls=()):
    await club.north.slash("game new", game="battlezones", table=table)
    await club.south.slash("game join")
    await club.north.slash("army use", army="Ember Wardens")
    await club.south.slash("army use", army="Rustjaw")
    await club.north.slash("game start")
    club.script.rolls(6, 1)
    await club.north.move(zone)
    await club.north.move("Deployed")
    club.script.rolls(*rolls)
    await club.south.move("Deployed")


async def test_a_turn_at_night(club):
    await first_turn(club)
    await club.north.move("Tactical Marines", "Towards", "Move")
    assert "**Tactical Marines** moved" in club.last.content

    await club.north.slash("adjust", what="Deff Dread", fact="place", value="J5")
    await club.north.move("End movement")
    await club.north.slash("shoot", unit="predator", target="deff dread")
    assert "-1 Low Visibility" in club.last.content

    await club.north.slash("strategy", card="light em up")
    await club.north.press("Deff Dread")
    assert "used **Light 'Em Up** for 1 CP, and has 7" in club.last.content
    assert "Twin Lascannon" in text_of(await club.north.slash("hand"))


async def test_a_daemontide(club):
    await first_turn(club, zone="Empyric Storms", rolls=(6, 5, 2, 4))
    await club.south.move("Pink Horrors", "West", "Put it here")

    assert "**Pink Horrors** was set up" in club.last.content
    assert "Coruscating Flames" in text_of(await club.south.slash("hand"))
