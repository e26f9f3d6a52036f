"""Whatever a game asks or says fits Discord's limits, which the club holds every message to."""

from dataclasses import replace
from threading import current_thread

import pytest

from bot.engine.fields import Option
from bot.engine.scene import Card
from bot.engine.system import Move
from bot.engine.wording import bold
from bot.games.systems import SYSTEMS
from tests.support.club import labels

LONG = "very " * 60


@pytest.fixture
def with_move(club, monkeypatch):
    """An open table whose first move is this, among as many as a menu holds."""

    async def open_game(answer):
        moves = [Move(f"m{n}", f"Move {n}", answer, lambda view: "") for n in range(25)]
        table = replace(SYSTEMS["open-table"], moves=moves, first_move="m0")
        monkeypatch.setitem(SYSTEMS, table.id, table)
        return await club.north.slash("game new", game=table.id)

    return open_game


async def test_long_keys_blank_labels_and_many_options_can_all_be_answered(club, with_move):
    def answer(view, seat, form):
        options = [Option(f"{LONG}{n}", bold(f"Unit {n}"), n, bold(LONG)) for n in range(60)]
        told = [
            form.choice("few", LONG * 10, [Option("", "", "blank"), *options[:3]]),
            form.choice("many", "Which?", options),
            form.subset("some", "Which?", options),
            len(form.text("name", "Called?", len(LONG), LONG)),
        ]
        return lambda play: play.announce("told", " ".join(map(str, told)))

    await with_move(answer)
    north = club.north
    await north.press("Unit 2")
    await north.press("Next page")
    await north.choose("Unit 30")
    assert "Page 1 of 3" in north.panel.content
    await north.choose("Unit 1", "Unit 24")
    assert "Page 2 of 3" in north.panel.content
    await north.press("None")
    await north.choose("Unit 59")
    await north.press("very very")

    assert club.last.content.startswith("2 30 \\[1, 24, 59] 299")


async def test_featured_options_stay_a_tap_when_the_rest_fold_into_a_menu(club, with_move):
    def answer(view, seat, form):
        options = [Option(f"d{n}", f"Deed {n}.", n, featured=True) for n in range(14)]
        options += [Option(f"s{n}", f"Square {n}", n) for n in range(30)]
        chosen = [form.choice(name, "What?", options) for name in ("first", "second")]
        return lambda play: play.announce("told", f"Did {sum(chosen)}.")

    await with_move(answer)
    await club.north.press("Deed 2.")
    await club.north.choose("Deed 13.")

    assert club.last.content.startswith("Did 15.")


async def test_a_wide_number_offers_its_usual_values_and_a_form_that_repeats_the_question(
    club, with_move
):
    def answer(view, seat, form):
        form.number("x-1", f"How many of {bold('Orks')}?", 2, 99, usual=(1, 5, 10))

    panel = await with_move(answer)
    await club.north.press("Type a number")

    assert labels(panel)[:3] == ["5", "10", "Type a number"]
    assert club.north.pressed.modal["components"][0]["label"] == "How many of Orks?"


async def test_many_long_options_fold_into_a_menu_beside_the_way_to_decline(club, with_move):
    def answer(view, seat, form):
        options = [
            Option(f"u{n}", f"Unit {n}", n, "with a long account of it" * 2) for n in range(16)
        ]
        form.choice("unit", "Which?", [*options, Option("pass", "Pass", None)])

    assert labels(await with_move(answer))[:2] == ["Choose one", "Pass"]


async def test_many_moves_and_many_cards_fit(club, with_move, monkeypatch):
    def answer(view, seat, form):
        form.confirm("sure", "Sure?", "Deal")
        blank = Card(title=LONG, deck="fate", deck_title="Fate", text="", note=LONG * 5)

        def deal(play):
            play.announce("dealt", "All the cards.", cards=(blank,) * 11)
            play.tell(0, "dealt", "Yours.", cards=(blank,))

        return deal

    monkeypatch.setattr("bot.chat.pictures.CARDS_ON_A_SHEET", 1)
    await with_move(answer)
    await club.north.press("More")
    await club.north.choose("Move 24")
    await club.north.press("Deal")

    assert [len(message.attachments) for message in club.public[-2:]] == [10, 1]
    assert "Start" in labels(club.last)
    assert club.north.dms[-1].embeds


async def test_scenes_and_reports_are_made_only_on_the_rules_thread(club, monkeypatch):
    """Elsewhere they would stall the event loop, or share cached shapes between threads."""
    table, threads = SYSTEMS["open-table"], set()

    def watched(make):
        return lambda *given: threads.add(current_thread().name) or make(*given)

    reports = {name: replace(one, write=watched(one.write)) for name, one in table.reports.items()}
    watching = replace(table, scene=watched(table.scene), reports=reports)
    monkeypatch.setitem(SYSTEMS, table.id, watching)
    await club.north.slash("game new", game=table.id)
    await club.south.slash("game join")
    for command in ("game start", "board", "score", "game end"):
        await club.north.slash(command)
    await club.north.press("End the game")
    await club.north.slash("game export")

    assert threads == {"rules_0"}
