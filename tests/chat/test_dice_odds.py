"""/odds and its chart."""

from io import BytesIO

from PIL import Image

from tests.support.club import labels


async def test_odds_come_with_a_chart_and_a_button_for_anyone_to_roll(club):
    answer = await club.north.slash("odds", dice="2d6 charge")
    assert answer.content.startswith("**Odds**: charge\n2D6\nMean **7.00**")
    assert "**9+**\u00a027.8%" in answer.content
    [chart] = club.last.attachments
    assert "from 2 to 12. The mean is 7.00, and the tallest bar is 17% at 7" in chart.description
    assert Image.open(BytesIO(await chart.read())).size == (900, 600)
    await club.restart()
    rolled = await club.south.press("🎲 Roll it", answer)
    assert rolled.content.startswith(f"{club.south.mention} rolled\n2D6 (")


async def test_an_attack_can_show_its_odds_instead_and_in_private(club):
    answer = await club.north.slash(
        "attack", attacks="12", hit=4, wound=4, models=20, odds=True, private=True
    )
    assert "Mean **3.00 damage**" in answer.content and "3.00 models slain" in answer.content
    assert answer.attachments and not club.public


async def test_every_shape_of_distribution_is_charted(club):
    for dice, charted in {
        "d1": "each total, from 1 to 1.",
        "1d6 4+": "from 0 to 1.",
        "-4d6k3": "from -18 to -3.",
        "d6*1000": "each total, from 1000 to 6000.",
        "3d6!": "each total, from 3 to",
        "d100000": "each run of 1000 totals",
        "+".join(["d6"] * 100): "each run of 2 totals",
    }.items():
        answer = await club.north.slash("odds", dice=dice)
        assert charted in answer.attachments[0].description
    assert not labels(answer)


async def test_odds_past_the_limit_are_refused_and_free_the_queue(club):
    answer = await club.north.slash("odds", dice="d1000000")
    assert "at most 200,000 values" in answer.content and not answer.attachments
    assert (await club.north.slash("odds", dice="d6")).attachments


async def test_a_test_charts_the_total_that_is_tested(club):
    answer = await club.north.slash("odds", dice="(2d6)<=7")

    assert "Passes **58.3%**" in answer.content
    assert "from 2 to 12" in club.last.attachments[0].description


async def test_the_odds_of_scatter_dice_count_hits(club):
    answer = await club.north.slash("odds", dice="2 scatter")

    assert "Mean **0.67 HITs**" in answer.content and "**2+**\u00a011.1%" in answer.content
    assert "from 0 to 2" in answer.attachments[0].description
