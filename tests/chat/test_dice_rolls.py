"""/roll and /attack, their buttons, and private rolls."""

import pytest

from bot.durations import DAY
from tests.support.club import labels


async def volley(club, **options):
    """Five dice, of which three succeed."""
    club.script.rolls(1, 2, 4, 5, 6)
    return await club.north.slash("roll", dice="5d6 4+ bolters", **options)


async def test_a_roll_shows_its_dice_and_can_be_rolled_again_after_a_restart(club):
    club.script.rolls(3, 4, 6, 6)
    first = await club.north.slash("roll", dice="2D6+1 charge")
    assert first.content == f"{club.north.mention} rolled: charge\n2D6 (3, 4) + 1 = **8**"
    await club.restart()
    second = await club.north.press("Roll again", first)
    assert second.content == f"{club.north.mention} rolled again: charge\n2D6 (6, 6) + 1 = **13**"
    assert [labels(message) for message in club.public] == [[], ["Roll again"]]
    assert "(3, 4)" in club.public[0].content


async def test_failures_are_rerolled_once_and_successes_carried_on(club):
    hits = await volley(club)
    assert labels(hits) == ["Reroll failures", "Roll again", "Carry 3 successes, needing…"]
    club.script.rolls(4, 1)
    rerolled = await club.north.press("Reroll failures", hits)
    assert "rerolled the failures: bolters" in rerolled.content
    assert "(**4**, 1) = **4 successes**" in rerolled.content
    assert labels(rerolled) == ["Start again", "Carry 4 successes, needing…"]

    await club.restart()
    club.script.rolls(5, 4, 3, 2)
    wounds = await club.north.choose("5+", message=rerolled)
    assert "carried 4 successes: bolters\n4D6 5+ (**5**, 4, 3, 2) = **1 success**" in wounds.content
    assert [labels(message) for message in club.public[:2]] == [[], []]
    assert "\n5D6 4+ (" in (await club.north.press("Start again", wounds)).content


async def test_rolling_again_leaves_the_first_rolls_other_choices(club):
    await club.north.press("Roll again", await volley(club))
    await club.north.press("Reroll failures", club.public[0])
    assert "2D6 4+ held 3" in club.last.content


async def test_only_the_roller_can_press(club):
    hits = await volley(club)
    for answer in (
        await club.south.press("Roll again", hits),
        await club.south.choose("3+", message=hits),
    ):
        assert answer.ephemeral and "someone else's roll" in answer.content
    assert len(club.public) == 1 and len(labels(club.last)) == 3


async def test_a_private_roll_is_revealed_unchanged_after_a_restart(club):
    secret = await volley(club, private=True)
    _, working = secret.content.split("\n", 1)
    assert secret.ephemeral and not club.public
    await club.restart()
    await club.north.press("Reveal", secret)
    assert "revealed a private roll from <t:" in club.last.content
    assert club.last.content.endswith(f"bolters\n{working}")
    assert not (await club.north.press("Reroll failures", club.last)).ephemeral


async def test_what_follows_a_private_roll_is_private(club):
    await volley(club, private=True)
    await club.north.press("Roll again")
    await club.north.slash("attack", attacks="3", hit=3, private=True)
    assert "Reveal" in labels(club.north.panel) and not club.public


async def test_a_dismissed_private_roll_is_found_again_by_its_roller_alone(club):
    await volley(club, private=True)
    assert "no unrevealed" in (await club.south.slash("dice reveal")).content
    await club.north.slash("dice reveal")
    assert "**3 successes**" in (await club.north.choose("5D6 4+ = 3")).content
    assert not club.public
    await club.north.press("Reveal")
    assert "**3 successes**" in club.last.content
    assert "no unrevealed" in (await club.north.slash("dice reveal")).content


async def test_a_comment_stays_text_wherever_it_is_shown(club):
    hostile = "d6 # @everyone **Bob** <@1> [x](https://example.com)\n# big"
    shown = [
        await club.north.slash("roll", dice=hostile),
        await club.north.slash("odds", dice=hostile),
        await club.north.slash("dice group", dice=hostile),
        await club.north.slash("dice save", name="@everyone **Bob**", dice=hostile),
        await club.north.slash("dice saved"),
        await club.north.slash("dice recent"),
        await club.north.slash("attack", attacks="1", comment=hostile),
    ]
    for message in shown:
        assert r"\*\*Bob\*\*" in message.content
        assert not any(raw in message.content for raw in ("@everyone", " <@1>", " [x]", "\n# big"))


async def test_bad_notation_is_refused_in_private_and_leaves_nothing(club):
    for dice, reason in (("2d6 and 1d3", "▶"), ("10001d6", "10,000"), ("(" * 5000, "500")):
        for command in ("roll", "odds", "dice group"):
            answer = await club.north.slash(command, dice=dice)
            assert answer.ephemeral and reason in answer.content
    assert not club.public and not club.rows("SELECT * FROM rolls")


@pytest.mark.parametrize("dice", ["10000d6 4+", "20#500d100", "100#8d6 # " + "*" * 480, "9d20 2+"])
async def test_the_biggest_rolls_fit_one_message(club, dice):
    await club.north.slash("roll", dice=dice, private=True)
    await club.north.press("Reveal")
    assert len(club.public) == 1


async def test_an_attack_runs_from_hits_to_wasted_damage(club):
    club.script.rolls(1, 3, 6, 4, 3, 3, 2, 2, 4, 3, 3)
    profile = {"bs": 3, "strength": 5, "toughness": 4, "save": 3, "ap": -2, "wounds": 2}
    answer = await club.north.slash(
        "attack", attacks="3", damage="d3", reroll_hits="ones", comment="Plasma", **profile
    )
    assert answer.content.splitlines() == [
        f"{club.north.mention} rolled: Plasma",
        "**3 attacks**",
        "Hit 3+ (1, **3**, **6**), reroll 1s (**4**) = **3 hits**",
        "Wound 3+ (**3**, **3**, 2) = **2 wounds**",
        "Save 5+ (2, 4) = **0 saves**, 2 failed",
        "Damage 1D3 (3, 3)",
        "**4 damage** (2 more wasted), **2 models slain**",
        "-# 8th edition rules · attack 3 BS3 reroll ones S5 T4 save 3+ AP-2 damage 1D3 W2",
    ]
    assert "rolled again: Plasma" in (await club.north.press("Roll again", answer)).content


async def test_an_attack_follows_its_edition_and_refuses_half_a_profile(club):
    assert "Hit 3+" in (await club.north.slash("attack", attacks="1", bs=4, edition=2)).content
    answer = await club.north.slash("attack", attacks="1", strength=4)
    assert answer.ephemeral and "needed together" in answer.content


async def test_dice_work_in_a_dm_and_only_ever_answer_interactions(club):
    [tree] = [r.json for r in club.env.http_requests if r.path.endswith("/commands")]
    ours = [command for command in tree if command["name"] in ("roll", "attack", "odds", "dice")]
    assert [(c["integration_types"], c["contexts"]) for c in ours] == [([0, 1], [0, 1, 2])] * 4

    user = club.north.actor.user
    secret = (await user.slash("roll", dice="2d6", private=True)).response
    revealed = (await user.click(secret, label="Reveal")).followups[0]
    await user.click(revealed, label="Roll again")
    await user.slash("odds", dice="2d6")
    group = (await user.slash("dice group", dice="d6")).response
    await user.click(group, label="🎲 Roll")
    await user.click(group, label="Finish")
    assert "Nobody else rolled" in club.north.dms[-1].content
    assert not [r for r in club.env.http_requests if r.path.startswith("/channels")]


async def test_a_users_oldest_rolls_make_room_and_everyones_expire(club, monkeypatch):
    monkeypatch.setattr("bot.store.retention.KEPT_FOR_A_USER", {"rolls": 2})
    # Only the purge's hourly timer is left running.
    club.env.bot.courier.sweep.cancel()
    theirs = await club.south.slash("roll", dice="d6")
    oldest, *_ = [await club.north.slash("roll", dice="d6") for _ in range(3)]
    await club.env.advance_time(3600)
    assert len(club.rows("SELECT * FROM rolls")) == 3
    assert "too old" in (await club.north.press("Roll again", oldest)).content

    club.rows("UPDATE rolls SET at = at - ?", 91 * DAY)
    await club.env.advance_time(3600)
    assert "too old" in (await club.south.press("Roll again", theirs)).content


async def test_a_phones_full_stop_is_no_comment(club):
    assert "rolled\n2D6" in (await club.north.slash("roll", dice="2D6. ")).content
