"""A player's own time zone, quiet hours, days away, reminders and DMs."""

from typing import Any

import discord
from discord import app_commands

from bot.chat.controls import entered, handles
from bot.chat.deferring import open_form
from bot.chat.game.presses import AskWish, OpenPreferences, SetDMs, SetReminders, Wish
from bot.chat.host import Interaction
from bot.chat.markup import escaped
from bot.chat.posts import Post, show_panel
from bot.chat.suggestions import suggestions
from bot.referee.pace.agreements import in_words
from bot.referee.pace.preferences import Preferences
from bot.referee.pace.profiles import Wishes

REMINDERS = {0: "Never"} | {hours: f"After {in_words(hours)}" for hours in (3, 6, 12, 24, 48, 72)}
LONGEST_WISH = 60
# The title and the examples of the form for each wish.
FORMS = {
    "zone": ("Which time zone?", "A large city near you, or UTC+2"),
    "quiet": ("Which hours have no reminders?", "22-8, or 11pm to 7am, or off"),
    "away": ("When are you away?", "10-15 Jan, or until Friday, or 2 weeks"),
}


async def change(interaction: Interaction, wishes: Wishes) -> None:
    chosen = await interaction.client.referee.profiles.change(interaction.user.id, wishes)
    await show_panel(interaction, _post(chosen))


async def complete_zone(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    zones = await interaction.client.referee.profiles.zones(typed)
    return suggestions((_zone_name(zone), zone) for zone in zones)


def _zone_name(zone: str) -> str:
    if zone.startswith("Etc/GMT"):
        return "UTC" + zone.removeprefix("Etc/GMT").translate(str.maketrans("+-", "-+"))
    return zone.replace("_", " ")


def _post(chosen: Preferences) -> Post:
    now = chosen.local(discord.utils.utcnow().timestamp())
    quiet = " to ".join(f"{at:%H:%M}" for at in chosen.quiet or ())
    away = " to ".join(f"{day:%a} {day.day} {day:%b %Y}" for day in sorted({*(chosen.away or ())}))
    lines = [
        f"Time zone: {escaped(_zone_name(chosen.zone))}, where it is {now:%H:%M}.",
        f"Quiet hours: {quiet or 'none'}.",
        f"Days away: {away or 'none'}.",
        f"Reminders: {REMINDERS[chosen.remind_hours].lower()}.",
        "DMs: on." if chosen.dms else "DMs: off. Reminders come in the game's channel.",
        "-# These hold in all your games.",
    ]
    buttons = [
        AskWish("zone").button("Time zone…"),
        AskWish("quiet").button("Quiet hours…"),
        AskWish("away").button("I'm away…"),
        SetDMs(on=int(not chosen.dms)).button(f"Turn DMs {'off' if chosen.dms else 'on'}"),
    ]
    if chosen.away:
        buttons.insert(0, Wish("away", "off").primary("I'm back"))
    options = ((str(hours), label, "") for hours, label in REMINDERS.items())
    return Post("\n".join(lines), [buttons, [SetReminders().menu("Remind me", options)]])


@handles(OpenPreferences)
async def _open(interaction: Interaction, press: OpenPreferences) -> None:
    await change(interaction, Wishes())


@handles(AskWish)
async def _ask(interaction: Interaction, press: AskWish) -> None:
    await open_form(interaction, Wish(press.wish).form(*FORMS[press.wish], LONGEST_WISH))


@handles(Wish)
async def _wish(interaction: Interaction, press: Wish) -> None:
    typed: dict[str, Any] = {press.wish: press.text or entered(interaction)}
    await change(interaction, Wishes(**typed))


@handles(SetDMs)
async def _set_dms(interaction: Interaction, press: SetDMs) -> None:
    await change(interaction, Wishes(dms=bool(press.on)))


@handles(SetReminders)
async def _set_reminders(interaction: Interaction, press: SetReminders) -> None:
    await change(interaction, Wishes(remind_hours=int(entered(interaction))))
