"""Looking through armies, and bringing one to a game."""

from discord import app_commands

from bot.chat.armies.cards import army_post, bring_buttons, list_post
from bot.chat.armies.presses import Bring, Pick, Show
from bot.chat.controls import entered, handles
from bot.chat.errors import check_permissions
from bot.chat.game import playing
from bot.chat.game.acting import conclude
from bot.chat.host import Interaction, caller
from bot.chat.posts import Post, reply, show_panel
from bot.chat.suggestions import suggestions
from bot.referee.armies import Army, Listing, called

# The move that chooses an army, in every game that has armies, and its first field.
ARMY = "army"


async def find(interaction: Interaction, typed: str | None) -> Army:
    return await interaction.client.referee.armies.find(interaction.user.id, typed)


async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    referee = interaction.client.referee
    here = await referee.views.system_here(caller(interaction))
    found = await referee.armies.matching(interaction.user.id, typed, here)
    return suggestions((f"{army.name} ({army.totals})", army.key) for army in found)


async def complete_for_game(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    offered = await playing.complete(interaction, ARMY, {}, ARMY, typed)
    own = await _playable(interaction, typed)
    listed = ((f"{army.name} ({army.totals})", army.key) for army in own)
    return suggestions([*listed, *((choice.name, choice.value) for choice in offered)])


async def _playable(interaction: Interaction, typed: str) -> list[Listing]:
    """The player's own lists of this name, if a game here would take one."""
    armies = interaction.client.referee.armies
    if not await armies.openings(caller(interaction)):
        return []
    return called(await armies.own(interaction.user.id), typed)


async def show_all(interaction: Interaction) -> None:
    armies = interaction.client.referee.armies
    here = await interaction.client.referee.views.system_here(caller(interaction))
    post = list_post(await armies.own(interaction.user.id), await armies.samples(here))
    await reply(interaction, post, private=True)


async def show(interaction: Interaction, army: Army, page: int = 0, lead: str = "") -> None:
    armies = interaction.client.referee.armies
    verdicts, openings = await armies.verdicts(army), await armies.openings(caller(interaction))
    await show_panel(interaction, army_post(army, verdicts, openings, page, lead))


async def use(interaction: Interaction, typed: str | None) -> None:
    """One of the player's lists, or else whatever the game offers under that name."""
    referee, who = interaction.client.referee, caller(interaction)
    offered = await referee.questions.suggest(who, ARMY, {}, ARMY)
    is_offered = any(option.key == typed for option in offered)
    if typed is None or is_offered or not await _playable(interaction, typed):
        await playing.play(interaction, ARMY, army=typed)
        return
    army = await find(interaction, typed)
    match await referee.armies.openings(who):
        case [only]:
            await _bring_to(interaction, army, only.game)
        case several:
            await reply(
                interaction, Post("Which game?", [bring_buttons(army, several)]), private=True
            )


async def _bring_to(
    interaction: Interaction, army: Army, game: int, chosen: int | None = None
) -> None:
    check_permissions(interaction)
    armies = interaction.client.referee.armies
    applied = await armies.bring(caller(interaction, game), army, chosen)
    await conclude(interaction, applied, in_private=True)


@handles(Show)
async def _show(interaction: Interaction, press: Show) -> None:
    army = await interaction.client.referee.armies.load(interaction.user.id, press.army)
    await show(interaction, army, press.page)


@handles(Pick)
async def _pick(interaction: Interaction, _: Pick) -> None:
    await _show(interaction, Show(entered(interaction)))


@handles(Bring)
async def _bring(interaction: Interaction, press: Bring) -> None:
    army = await interaction.client.referee.armies.load(interaction.user.id, press.army)
    await _bring_to(interaction, army, press.game, press.chosen)
