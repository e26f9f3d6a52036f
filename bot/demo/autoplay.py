"""Two players who know nothing but what the bot's messages show them."""

from random import Random

import simcord

from bot.chat.game.presses import Enter, Pick, Type
from bot.demo.server import Server, controls

ANSWERS = tuple(f"{control.verb}:" for control in (Pick, Enter, Type))
IDLE = ("Pass", "Let it through")
TYPED = {"to": "36,24", "name": "Reserves"}


async def answer(
    player: simcord.MemberActor, panel: simcord.ResponseMessage, random: Random
) -> None:
    """Go on answering a private panel until it asks nothing more."""
    while asked := [c for c in controls(panel) if c["custom_id"].startswith(ANSWERS)]:
        control = random.choice([c for c in asked if c.get("label") not in IDLE] or asked)
        custom_id = control["custom_id"]
        if "options" in control:
            await player.select(
                panel, [random.choice(control["options"])["value"]], custom_id=custom_id
            )
            continue
        pressed = await player.click(panel, custom_id=custom_id)
        if pressed.modal:
            await player.submit_modal(pressed, {"text": TYPED.get(custom_id.split(":")[-1], "4")})


async def take_next_move(server: Server, random: Random) -> bool:
    """Whoever the last message waits for presses "Your move". False once it waits for nobody."""
    public = [message for message in server.channel.history() if not message.flags.ephemeral]
    last = next(m for m in reversed(public) if any(c.get("label") == "More…" for c in controls(m)))
    waiting = [line for line in last.content.splitlines() if line.startswith("⏳")]
    awaited = [player for player in server.players if player.mention in "".join(waiting)]
    if not awaited:
        return False
    for roll in [c for c in controls(last) if c.get("label", "").startswith("🎲")][:1]:
        await awaited[0].click(last, custom_id=roll["custom_id"])
    opened = await awaited[0].click(last, label="Your move")
    assert opened.response
    await answer(awaited[0], opened.response, random)
    return True
