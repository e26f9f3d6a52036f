"""Cards reach their owners, and nobody else."""

import json

import pytest

from tests.support.club import labels, text_of
from tests.support.openings import dealt, first_turn, psychic_phase

ELDAR_SECRETS = ("Engage and Destroy", "Malfunction", "Saved!", "Destructor", "Mind War")


def everything_in(messages):
    described = (
        (text_of(m), [a.description for a in m.attachments], [c.to_dict() for c in m.components])
        for m in messages
    )
    return json.dumps(list(described)).lower()


async def test_the_deal_comes_by_dm_as_pictures_with_text(club):
    await dealt(club)
    mission, strategy, powers = club.north.dms

    assert "Your mission is **Engage and Destroy**" in mission.content
    assert [field.name.split(" · ")[0] for field in strategy.embeds[0].fields] == [
        "Malfunction",
        "Saved!",
    ]
    assert 'Doom · Force 1 · Range 36"' in text_of(powers)
    assert "Force cost is our guess" in text_of(powers)
    for message in club.north.dms:
        assert (await message.attachments[0].read()).startswith(b"\x89PNG")


async def test_no_secret_reaches_the_channel_or_the_enemy(club):
    await first_turn(club)
    for command in ("game status", "score", "board"):
        await club.north.slash(command)
    await club.south.slash("hand")

    seen = everything_in([*club.channel.history(viewer=club.south.actor), *club.south.dms])

    assert "smite" in seen
    for secret in ELDAR_SECRETS:
        assert secret.lower() not in seen
        assert secret.lower().replace(" ", "-") not in seen


async def test_autocomplete_offers_only_the_askers_own_cards(club):
    await psychic_phase(club, ["force"], ["force"])

    assert await club.north.suggestions("psychic", "play", "do") == ["Doom · 1 Force"]
    assert await club.north.suggestions("psychic", "target", "lib", play="doom") == [
        "Chief Librarian"
    ]
    assert await club.south.suggestions("psychic", "play") == []
    assert await club.newcomer("Onlooker").suggestions("strategy", "card") == []


async def test_the_hand_is_a_command_and_a_button_away(club):
    await psychic_phase(club, ["force", "force"], ["nullify"])
    by_command = await club.north.slash("hand")
    by_button = await club.north.press("My hand", club.last)

    assert by_command.ephemeral
    assert by_button.ephemeral
    assert text_of(by_command) == text_of(by_button)
    assert "Force ×2" in text_of(by_button)
    powers = await club.north.press("Farseer")
    assert [picture.description.count("Eldar power") for picture in powers.attachments] == [4]


@pytest.mark.parametrize("route", ["/users/@me/channels", "/channels/{dm}/messages"])
async def test_closed_dms_neither_stall_the_game_nor_publish_a_hand(club, route):
    path = route.format(dm=club.north.actor.user.dm_channel.id)
    club.env.inject_error("POST", path, status=403, code=50007, times=None)

    await psychic_phase(club, ["force"], ["nullify"])

    assert club.north.dms == []
    assert "destructor" not in everything_in(club.public)
    assert "Destructor" in (await club.north.press("My hand", club.last)).content
    assert sum(request.path == path for request in club.env.http_requests) <= 2
    assert club.rows("SELECT * FROM outbox") == []


@pytest.mark.logs_errors
async def test_a_message_that_fails_is_sent_later_and_in_order(club):
    await first_turn(club)
    await club.north.move()
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503, times=2)
    await club.north.press("Start the psychic phase")
    answer = await club.north.slash("score", unit="Rhino", now="damaged")
    assert answer.ephemeral
    assert "Turn 1 of 4" in club.last.content

    await club.env.advance_time(60)

    assert "Warp flux" in club.public[-2].content
    assert "**Rhino**: damaged" in club.last.content


async def test_a_dm_command_means_the_only_game_or_offers_a_choice(club):
    await first_turn(club)
    user = club.north.actor.user
    assert "Destructor" in (await user.slash("hand")).response.content
    await club.north.slash("game new", club.env.guild.create_text_channel("second"))

    choice = (await user.slash("psychic")).response
    assert labels(choice) == ["1. Eldar player v Marine player", "2. Eldar player v South"]
    await user.click(choice, label=labels(choice)[0])
    await user.click(choice, label="Start the psychic phase")

    assert "Warp flux" in club.last.content


async def test_a_mission_bonus_stays_private_until_the_end(club):
    await first_turn(club)
    await club.north.slash("score", unit="Dreadnought", now="destroyed")

    assert "earns you **1** VP" in (await club.north.slash("mission")).content
    assert "Eldar player: 2 VP" in (await club.north.slash("score")).content


async def test_a_hand_off_with_a_picture_is_a_new_message_so_that_it_pings(club):
    await psychic_phase(club, ["force"], ["nullify"])
    await club.north.slash("psychic", play="doom", target="captain")

    assert club.last.attachments
    assert club.last.edited_at is None
    assert club.env.http_requests[-1].json["allowed_mentions"]["users"] == [club.south.id]
