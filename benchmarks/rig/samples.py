"""What to type. A command that is not here is tried with no options, in one scene after another."""

from benchmarks.rig.scenes import FIGURE, PACK, pack
from benchmarks.rig.steps import Press, Slash, Step, Tap
from benchmarks.rosters import roster_of

QUESTION = (
    "can i nullify ultimate force with an energy drain when the last psyker is dead or stunned"
)
# The scene of a command that would work anywhere, or would be slow to find one.
AT_HOME = ("army", "content", "dice", "games", "privacy", "rules", "table", "help")


def scene_for(command: str) -> str | None:
    group = command.split()[0]
    return "home" if group in AT_HOME else {"open": "open table"}.get(group)


def typed(verb: str, scale: int) -> list[str]:
    """Into a form. A list that is refused leads to a button of its own."""
    mob = "Da Mob\n" + "10 Ork Boyz 120 pts: boltgun\n" * 3 * scale
    return {"army-save": [mob, "no army"], "wish": ["Lisbon"]}.get(verb, ["4"])


def samples(scale: int) -> list[tuple[str, list[Step]]]:
    """A scene and some steps, of which the last is timed."""
    dice, roster = {"dice": f"{10 * scale}d6 4+"}, {"file": roster_of(3 * scale)}
    unit, foe = "space-marine 0", "ork-boy 0"
    query = " ".join(QUESTION.split()[-2:] if scale == 1 else QUESTION.split() + ["too"] * 4)
    ruling = {"entry": f"{PACK}/rule-0", "text": "Only in the open. " * 3 * scale}
    alone = [
        ("moving", "move", {"unit": unit, "to": "3 north"}),
        ("moving", "move", {"unit": unit}),
        ("shooting", "shoot", {"unit": unit, "target": foe}),
        ("moving", "measure", {"from": unit, "to": foe}),
        ("moving", "adjust", {"what": foe, "fact": "models", "value": "3"}),
        ("moving", "roll", dice),
        ("moving", "game substitute", {"newcomer": 2}),
        ("moving", "game master", {"person": 2}),
        ("psychic", "psychic", {"play": "pass"}),
        ("home", "game new", {}),
        ("home", "game relocate", {}),
        ("lobby", "game computer", {"side": 1}),
        ("lobby", "army use", {"army": "eldar"}),
        ("lobby", "army show", {}),
        ("home", "army import", roster),
        ("home", "army import", {}),
        ("home", "game preferences", {"zone": "Lisbon", "quiet": "22-8"}),
        ("home", "roll", dice | {"private": True}),
        ("home", "odds", dice),
        ("home", "odds", dice | {"private": True}),
        ("home", "attack", {"attacks": str(10 * scale), "hit": 3, "wound": 4, "save": 5}),
        ("home", "dice group", dice),
        ("home", "dice versus", dice | {"opponent": 1}),
        ("home", "dice save", dice | {"name": "bolters"}),
        ("home", "dice delete", {"name": "volley 0"}),
        ("home", "rules", {"query": query}),
        ("home", "rules", {"query": "psyker disciplines", "private": True}),
        ("home", "rules", {"query": "netepic/agri-world-generator"}),
        ("home", "table", {"table": "eadbangerz"}),
        ("home", "content ruling add", ruling),
        ("home", "content ruling remove", {"entry": f"{PACK}/rule-0"}),
        ("home", "content figure set", {"figure": FIGURE, "value": 2}),
        ("home", "content figure reset", {"figure": FIGURE}),
        ("home", "content pack upload", {"file": pack(scale) + b"\n# Revised"}),
        ("home", "content pack download", {"pack": "club"}),
        ("home", "content pack remove", {"pack": "club"}),
        ("open table", "open token", {"do": "add", "token": "Scouts", "to": "D4"}),
        ("open table", "open counter", {"new": "Glory", "to": 0}),
    ]
    return [
        *((scene, [Slash(name, options)]) for scene, name, options in alone),
        ("open table", [Slash("hand"), Press("leaf")]),
        ("home", [Slash("game new"), Slash("army use", {"army": "eldar"}), Press("computer")]),
        ("moving", [Slash("hand")]),
        ("moving", [Tap("othermove:{game}", "adjust")]),
        ("home", [Tap("new:dark-millennium:")]),
        ("lobby", [Slash("game join", who=2)]),
        ("psychic", [Slash("game status", who=2), Press("more", 2), Press("pace", 2)]),
    ]
