"""/open: the tools of the open table."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.chat.game import playing
from bot.chat.host import Interaction
from bot.engine.system import MY_MOVE
from bot.games.open_table import orders as sealed
from bot.referee.prompts import PLACE
from bot.refusal import Refusal
from cogs.options import completed_from, suggest


async def on_the_board(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    if interaction.namespace.do == "add":
        return []
    return await suggest(interaction, PLACE, "unit", typed)


class OpenTable(commands.GroupCog, name="open", description="The tools of the open table"):
    @app_commands.command(description="Open table: draw cards into your hand")
    @app_commands.describe(deck="One that is in the game", count="One, if you give only the deck")
    @completed_from("draw", "deck")
    async def draw(
        self, interaction: Interaction, deck: str | None = None, count: int | None = None
    ) -> None:
        await playing.play(interaction, "draw", deck=deck, count=count)

    @app_commands.command(description="Open table: play a card, face up")
    @app_commands.describe(card="One that you hold")
    @completed_from("play", "card")
    async def play(self, interaction: Interaction, card: str | None = None) -> None:
        await playing.play(interaction, "play", card=card)

    @app_commands.command(description="Open table: discard a card, face up")
    @app_commands.describe(card="One that you hold or have played")
    @completed_from("discard", "card")
    async def discard(self, interaction: Interaction, card: str | None = None) -> None:
        await playing.play(interaction, "discard", card=card)

    @app_commands.command(description="Open table: give a card to the other side or the deck")
    @app_commands.describe(card="One that you hold")
    @completed_from("give", "card")
    async def give(self, interaction: Interaction, card: str | None = None) -> None:
        await playing.play(interaction, "give", card=card)

    @app_commands.command(description="Open table: add a deck, deal, turn, peek or shuffle")
    @app_commands.describe(do="What to do", deck="Which deck", count="How many cards")
    @completed_from("deck", "do", "deck")
    async def deck(
        self,
        interaction: Interaction,
        do: str | None = None,
        deck: str | None = None,
        count: int | None = None,
    ) -> None:
        await playing.play(interaction, "deck", do=do, deck=deck, count=count)

    @app_commands.command(description="Open table: draw from the token bag, or fill it")
    @app_commands.describe(do="What to do", token="What is on the tokens", count="How many")
    @completed_from("bag", "do", "token")
    async def bag(
        self,
        interaction: Interaction,
        do: str | None = None,
        token: str | None = None,
        count: int | None = None,
    ) -> None:
        await playing.play(interaction, "bag", do=do, token=token, count=count)

    @app_commands.command(description="Open table: make or change a counter, such as a score")
    @app_commands.describe(
        counter="One that is in the game",
        new="The name of a new one",
        add="How much to add, or -3 to subtract",
        to="Its new value",
    )
    @completed_from("counter", "counter")
    async def counter(
        self,
        interaction: Interaction,
        counter: str | None = None,
        new: str | None = None,
        add: int | None = None,
        to: int | None = None,
    ) -> None:
        do, amount = None if to is None else "set", to
        if add is not None:
            if do:
                raise Refusal("Give an amount to add or a new value, but not both.")
            do, amount = "subtract" if add < 0 else "add", abs(add)
        await playing.play(interaction, "counter", counter=counter, name=new, do=do, amount=amount)

    @app_commands.command(description="Open table: write sealed orders, or reveal yours")
    @app_commands.describe(write="Your orders. Leave it out to reveal some")
    async def orders(
        self,
        interaction: Interaction,
        write: app_commands.Range[str, 1, sealed.LONGEST] | None = None,
    ) -> None:
        await playing.play(interaction, "orders", do=write and "write", orders=write)

    @app_commands.command(description="Open table: add or remove a token, which /move then moves")
    @app_commands.describe(
        do="What to do",
        token="Its name",
        to="Where a new token goes, such as C4 or 24,12",
        size="How wide a new token is: 2 inches or 5 centimetres, if you leave it out",
    )
    @app_commands.autocomplete(token=on_the_board)
    async def token(
        self,
        interaction: Interaction,
        do: Literal["add", "remove"],
        token: str | None = None,
        to: str | None = None,
        size: int | None = None,
    ) -> None:
        await playing.play(interaction, "token", do=do, token=token, to=to, size=size)

    @app_commands.command(description="Open table: end your turn")
    async def done(self, interaction: Interaction) -> None:
        await playing.play(interaction, MY_MOVE, turn="yes")
