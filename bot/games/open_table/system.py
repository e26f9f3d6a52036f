"""The open table as the engine sees it."""

from bot.engine.play import Play
from bot.engine.reports import five_reports
from bot.engine.system import Move, System, always
from bot.games.open_table import (
    bag,
    board,
    counters,
    dealing,
    hands,
    orders,
    reports,
    stocking,
    turns,
)
from bot.games.open_table.menus import unstarted
from bot.games.open_table.table import OpenTable
from bot.tabletop.by_hand import placing


def start(play: Play[OpenTable]) -> None:
    stocking.put_away_unused(play.state)
    orders.lay_out(play)
    play.state.round = 1
    turns.begin_turn(play, 0)


OPEN_TABLE = System[OpenTable](
    id=OpenTable.book,
    title="Open table",
    state_type=OpenTable,
    format=1,
    start=start,
    unseat=board.unseat,
    # These fill the three rows that More… has for moves, and the board's one row.
    moves=(
        Move("draw", "Draw", dealing.draw, dealing.no_cards),
        Move("play", "Play a card", hands.play_card, dealing.no_cards),
        Move("discard", "Discard", hands.discard, dealing.no_cards),
        Move("give", "Give a card", hands.give, dealing.no_cards),
        Move("deck", "Decks", dealing.use_deck, always),
        Move("bag", "Token bag", bag.use_bag, always),
        Move("counter", "Counters", counters.use_counter, always),
        Move("orders", "Sealed orders", orders.use_orders, unstarted),
        Move("order", "Turn order", turns.set_order, always),
        Move("result", "Propose a result", turns.propose_result, unstarted),
        Move("place", "Move a token", board.move_token, board.no_tokens, on_board=True),
        Move("token", "Add or remove a token", board.use_tokens, always, on_board=True),
        Move("measure", "Measure", board.measure, always, on_board=True, enquiry=True),
        Move("terrain", "Change the terrain", placing.change_terrain, always, on_board=True),
        Move("layout", "Choose the table", board.choose_table, board.not_cleared, on_board=True),
    ),
    first_move="deck",
    reports=five_reports(
        reports.status,
        reports.hand,
        reports.sealed_orders,
        reports.score,
        reports.tokens,
        mission_label="My orders",
        forces_label="Tokens",
    ),
    scene=OpenTable.scene,
    glance=lambda view, seat: [],
    census=lambda table: stocking.cards_in_game(table) + orders.slips(table),
    equip=stocking.equip,
    winner=lambda table: table.winner,
    open_questions=frozenset({turns.TakeTurn.tag, turns.AgreeResult.tag}),
)
