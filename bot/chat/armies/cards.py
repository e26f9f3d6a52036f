"""An army, and a player's armies, as messages."""

from collections.abc import Iterator, Sequence

from bot.chat.armies.presses import Bring, Edit, Export, Pick, Show
from bot.chat.controls import BUTTONS_IN_A_ROW, MOST_ROWS, OPTIONS_IN_A_MENU, Item, in_batches
from bot.chat.markup import chunks, markdown
from bot.chat.posts import Post
from bot.engine.wording import bold, listed
from bot.referee.armies import NEW, Army, Listing, Opening
from bot.referee.verdicts import Verdict
from bot.tabletop.rosters.summary import totals, unit_lines

LONGEST_PAGE = 1700


def army_post(
    army: Army,
    verdicts: Sequence[Verdict],
    openings: Sequence[Opening],
    page: int = 0,
    lead: str = "",
) -> Post:
    roster = army.roster
    units = ("\n".join(map(markdown, unit_lines(unit))) for unit in roster.units)
    remarks = "\n".join([*map(markdown, roster.notes), *_verdict_lines(verdicts)])
    pages = list(chunks("\n\n".join([remarks, *units]), LONGEST_PAGE))
    page %= len(pages)
    actions = [Edit(army.key).button("Edit a copy" if army.is_sample else "Edit")]
    actions.append(Export(army.key).button("Export"))
    if pages[1:]:
        following = (page + 1) % len(pages)
        actions.append(Show(army.key, following).button(f"Page {following + 1} of {len(pages)}"))
    head = f"{markdown(lead + bold(army.name))}\n-# {markdown(totals(roster))}"
    return Post(f"{head}\n{pages[page]}", [bring_buttons(army, openings), actions])


def bring_buttons(army: Army, openings: Sequence[Opening]) -> list[Item]:
    return [
        Bring(army.key, one.game, one.chosen).primary(
            f"Bring to {one.label}" if openings[1:] else "Bring to the game"
        )
        for one in openings[:BUTTONS_IN_A_ROW]
    ]


def _verdict_lines(verdicts: Sequence[Verdict]) -> Iterator[str]:
    """A line a game. What several have to say is said once."""
    said: list[str] = []
    for verdict in verdicts:
        only = f", {listed(verdict.plays)} table only" * bool(verdict.refuses)
        yield markdown(f"✅ {verdict.game}{only}" if verdict.plays else f"❌ {verdict.game}")
        fresh = [remark for remark in dict.fromkeys(verdict.remarks) if remark not in said]
        yield from (f"> {markdown(remark)}" for remark in fresh)
        said += fresh


def list_post(own: Sequence[Listing], samples: Sequence[Listing]) -> Post:
    lines = [markdown(f"• {bold(army.name)}: {army.totals}") for army in own]
    text = (
        "\n".join(lines) or "You have no armies yet. `/army import` takes a file or a typed list."
    )
    batches = enumerate(in_batches(samples, OPTIONS_IN_A_MENU)[: MOST_ROWS - 2])
    shelves = [("Your armies", own), *(("More samples" if n else "Samples", b) for n, b in batches)]
    menus = [
        [Pick(number).menu(hint, ((army.key, army.name, army.totals) for army in armies))]
        for number, (hint, armies) in enumerate(shelves)
        if armies
    ]
    return Post(text, [*menus, [Edit(NEW).button("Type a new list")]])
