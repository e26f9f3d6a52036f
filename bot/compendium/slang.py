"""How players talk, whatever the game. What belongs to one rule is in its aliases."""

# Only what means the same in every game. "AP" does not, so the entries' aliases explain it.
SHORTHAND = {
    "ammunition": "ammo",
    "armor": "armour",
    "armored": "armoured",
    "arty": "artillery",
    "atk": "attack",
    "bs": "ballistic skill",
    "cc": "close combat",
    "char": "character",
    "chars": "characters",
    "cp": "command points",
    "cps": "command points",
    "defense": "defence",
    "demon": "daemon",
    "demonic": "daemonic",
    "demons": "daemons",
    "dmg": "damage",
    "dread": "dreadnought",
    "dreads": "dreadnoughts",
    "flyer": "flier",
    "flyers": "fliers",
    "gk": "grey knights",
    "gray": "grey",
    "h2h": "hand to hand",
    "hth": "hand to hand",
    "ig": "imperial guard",
    "init": "initiative",
    "inv": "invulnerable",
    "invul": "invulnerable",
    "invuln": "invulnerable",
    "invulns": "invulnerable",
    "ld": "leadership",
    "lof": "line of fire",
    "los": "line of sight",
    "max": "maximum",
    "min": "minimum",
    "mod": "modifier",
    "mods": "modifiers",
    "mw": "mortal wounds",
    "nade": "grenade",
    "nades": "grenades",
    "nid": "tyranid",
    "nids": "tyranids",
    "obj": "objective",
    "orc": "ork",
    "orcs": "orks",
    "ow": "overwatch",
    "pt": "point",
    "pts": "points",
    "rng": "range",
    "sarge": "sergeant",
    "sgt": "sergeant",
    "sm": "space marines",
    "stealer": "genestealer",
    "stealers": "genestealers",
    "str": "strength",
    "sv": "save",
    "termie": "terminator",
    "termies": "terminators",
    "thru": "through",
    "u": "you",
    "ur": "your",
    "vp": "victory points",
    "vps": "victory points",
    "vs": "against",
    "wat": "what",
    "ws": "weapon skill",
    "wut": "what",
}

# Words that shape a question and say little about its subject.
_FILLER = """
    a about actually again also am an and any anyone are as at be been being but by can cant could
    did do does doesnt dont ed edition exactly explain for from get gets give got had happen
    happens has have he help her him his how hows i if im in into is it its just know like many me
    mean means much my need of on or our please pls plz r really rule rules she should so some
    someone still tell than thanks that the their them then there these they this those thx to us
    use was we were what whats when where which while who why will with work works would you your
"""
FILLER = frozenset(_FILLER.split())

# Each line's words can stand for one another, though not as surely as shorthand.
_SYNONYMS = """
    kill destroy slay slain die dies dead death casualty
    shoot shot fire
    power spell
    psyker psychic wizard caster
    cast manifest
    melee combat assault fight
    vehicle tank
    squad unit detachment
    model guy dude mini
    table chart
    explode explosion blow overheat
    cost price points
    range far distance
    move movement walk speed fast
    bonus buff plus add
    penalty debuff minus subtract
    stop cancel block prevent negate
    marker counter token
    mission scenario
    deploy deployment setup
    friendly own allied
    enemy opponent foe
    heal revive resurrect respawn
    flee fleeing broken retreat
    profile stats statline datasheet
    strat stratagem strategy
    weapon gun
    rotate turn pivot
    see sight visible vision
"""
SYNONYMS = [line.split() for line in _SYNONYMS.strip().splitlines()]
