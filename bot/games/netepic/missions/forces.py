"""Which cards a scenario leaves out, holds back or posts somewhere."""

from collections.abc import Iterable, Sequence

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Zone
from bot.engine.wording import listed
from bot.games.netepic.armies.cards import Stand
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.flags import unflag
from bot.games.netepic.missions.staging import middle_of
from bot.games.netepic.modifiers import may
from bot.games.netepic.moves import transports
from bot.games.netepic.muster import mustering
from bot.games.netepic.records import Mark
from bot.games.netepic.tables.deployment import Post, SetUp
from bot.tabletop.battlefield import stand
from bot.tabletop.units import Unit

HELD_BACK = "held back"


def units_of(view: Epic, cards: Iterable[int]) -> list[Unit]:
    return [view.units[unit] for card in cards for unit in view.fielded[card].units]


def names(view: Epic, cards: Iterable[int]) -> str:
    return listed(map(view.card_name, cards))


def cost(view: Epic, cards: Iterable[int]) -> int:
    return sum(view.fielded[card].card.cost for card in cards)


def leave_out(play: Action, cards: Iterable[int]) -> None:
    if cards := sorted(cards):
        play.announce("scenario", f"Left out of this battle: {names(play.state, cards)}.")
    for card in cards:
        mustering.withdraw(play.state, card)


def flies(stand: Stand) -> bool:
    """A titan that has bought wings grows them only as the battle begins."""
    return stand.kind == "flier" or "wings" in stand.abilities


def ground_the_rest(play: Action) -> None:
    """A card with only some fliers, as the Warmonger has its plane, fights without them."""
    battle = play.state
    for number, fielded in list(battle.fielded.items()):
        if aloft := [one for one in fielded.card.detachments if any(map(flies, one.stands))]:
            rest = tuple(one for one in fielded.card.detachments if one not in aloft)
            mustering.withdraw(battle, number)
            card = fielded.card.model_copy(update={"detachments": rest})
            mustering.field_card(battle, battle.seat(fielded.seat), card)
            play.announce(
                "scenario", f"{card.name} fights without {listed(d.name for d in aloft)}."
            )


def keep_off(battle: Epic, units: Sequence[Unit], why: str = HELD_BACK) -> None:
    for unit in units:
        battle.hold_back(unit)
        battle.mark(
            unit, Mark(source=why, bans=("deploy", "take orders", "activate"), lasting=True)
        )


def release(battle: Epic, units: Sequence[Unit]) -> None:
    for unit in units:
        unflag(battle, unit, HELD_BACK)


def post(play: Action, units: Sequence[Unit], area: Zone) -> None:
    """The player sets these up within an area."""
    battle, units = play.state, [unit for unit in units if may(play.state, "deploy", unit)]
    if battle.measured and units:
        play.then(Post(side=area.side, units=[unit.id for unit in units], area=area))
        return
    for unit in units:
        stand(unit, middle_of(area))
        unit.absent = False
    if transports.riders(battle, units):
        play.then(SetUp(side=area.side, units=tuple(unit.id for unit in units)))


def pick_cards(
    view: Epic,
    form: Form,
    prompt: str,
    cards: Sequence[int],
    budget: float,
    *,
    is_army: bool = False,
) -> list[int]:
    picked: list[int] = []
    while affordable := [
        c for c in cards if c not in picked and cost(view, [*picked, c]) <= budget
    ]:
        options: list[Option[int]] = [
            Option(f"c{c}", view.card_name(c), c, f"{cost(view, [c])} points") for c in affordable
        ]
        stop = Option("none", "That is all" if picked else "None", 0)
        # The last is the default, which must not leave a whole army at home.
        options = [*[stop] * bool(picked), *options] if is_army else [*options, stop]
        left = f"{prompt} You have {int(budget) - cost(view, picked)} points left."
        if not (card := form.choice(f"card-{len(picked)}", left, options)):
            break
        picked.append(card)
    return picked
