"""What /help says of each game, by its id, and of all that they share."""

from typing import NamedTuple


class Guide(NamedTuple):
    title: str
    # One line, for a list of the guides.
    pitch: str
    text: str


BY_BUTTONS = """\
1. Tap a sample army, or bring your own with `/army import`.
2. Your opponent taps **Join South** and picks one too, or you tap **Play the computer**.
3. Tap **Start**. When you are pinged, tap **Your move**, which offers only what is legal.
**More…** has everything else, such as the table and the settings."""
IN_A_BATTLE = """\
`/board` and `/measure` the table, ranges and sight
`/mission` and `/score` how you stand
`/adjust` set any public fact, openly
`/game orders` let the bot answer for you"""
OWN_TABLE = "-# On your own table, with real models, the bot asks you what it would have measured."

GAMES = {
    "dark-millennium": Guide(
        "Dark Millennium",
        "Warhammer 40,000 2nd edition, with its psychic and strategy cards",
        f"""\
{BY_BUTTONS}

**The same, typed**
`/move`, `/shoot` and `/psychic` act in each phase
`/hand` your cards, which also come by DM
`/strategy` play a strategy card
{IN_A_BATTLE}
{OWN_TABLE}""",
    ),
    "house-rules": Guide(
        "Token-bag house rules",
        "Warhammer 40,000 7th edition, with one unit acting for each token drawn",
        f"""\
{BY_BUTTONS}
For each token of yours, tap a unit. It moves, casts, shoots and charges.

**The same, typed**
`/move`, `/psychic` and `/shoot` act with that unit
`/hand` your datasheets. Codex abilities are yours to apply
{IN_A_BATTLE}
{OWN_TABLE}""",
    ),
    "battlezones": Guide(
        "Battlezones",
        "Warhammer 40,000 8th edition, with its terrain and battlezones",
        f"""\
{BY_BUTTONS}
The first question is which battlezones you have agreed on.

**The same, typed**
`/move`, `/psychic` and `/shoot` act in each phase
`/hand` your datasheets. Codex abilities are yours to apply
`/strategy` use a stratagem
{IN_A_BATTLE}
{OWN_TABLE}""",
    ),
    "netepic": Guide(
        "NetEpic",
        "Epic-scale battles, with sealed orders and the optional rules",
        f"""\
{BY_BUTTONS}
Agree on any **Optional rules** before the start. Each turn, both sides seal their orders and \
then take turns with one detachment.

**The same, typed**
`/move` and `/shoot` act with a detachment
`/hand` your sealed orders and cards
`/strategy` play a fate card
{IN_A_BATTLE}, or plan a whole turn
{OWN_TABLE}""",
    ),
    "space-hulk": Guide(
        "Advanced Space Hulk",
        "One side boards a hulk, and the other defends it with hidden blips",
        f"""\
1. Tap a force. **Choose the mission** and **Board or defend** come next, if you like.
2. Your opponent taps **Join South** and picks one too, or you tap **Play the computer**.
3. Tap **Start**. When you are pinged, tap **Your move**, a model, and an action or a square.

**The same, typed**
`/move` and `/shoot` act with a model
`/hand` your blips and command points
{IN_A_BATTLE}""",
    ),
    "open-table": Guide(
        "Open table",
        "Cards, tokens, counters and sealed orders for any other game",
        """\
It has no rules: you say what everything means.
1. Add any decks, tokens and counters. **More…** has every tool.
2. Your opponent taps **Join South**.
3. Tap **Start**. Anyone can use any tool at any time, and **End my turn** hands over.

**The same, typed**
`/open` every tool, such as `/open draw` and `/open done`
`/hand` your cards, which also come by DM
`/move` a token
`/board` and `/measure` the table and its ranges
`/score` the counters
`/roll` the dice""",
    ),
}

TOPICS = {
    "commands": Guide(
        "All commands",
        "In a game, buttons do nearly all of this",
        """\
**Set up** `/game` `/army` `/games`
**Act** `/move` `/shoot` `/psychic` `/strategy` `/adjust` `/open`
**Look** `/board` `/measure` `/hand` `/mission` `/score` `/log`
**With no game** `/roll` `/attack` `/odds` `/dice` `/rules` `/table`
**Your own** `/privacy`, and `/content` for server managers""",
    ),
    "weeks": Guide(
        "Playing over weeks",
        "Undo, the log, reminders, deadlines and substitutes",
        """\
`/games` all your games, and which wait for you
`/game orders` let the bot answer for you
`/game undo` and `/log` take back and look back
`/game preferences` time zone, reminders and days away
`/game pace` pause, or agree on a deadline
`/game substitute`, `/game concede` and `/game export`""",
    ),
    "anywhere": Guide(
        "Dice and rules",
        "Rolls, odds and lookups, which need no game",
        """\
`/roll 10d6 4+` dice, in the notation you already know
`/attack` hit, wound, save and damage in one go
`/odds 2d6+1` exact chances
`/dice` group, opposed, sealed and saved rolls
`/rules nullify` any rule of the five books
`/table eadbangerz` roll on a book's table""",
    ),
    "own": Guide(
        "Your own things",
        "Army lists, house rulings and your data",
        """\
`/army` import, edit and keep your lists
`/content` for server managers: house rulings, figures and packs
`/privacy` export or delete your data""",
    ),
}
