"""Turning text into terms, so that a question and the rule that answers it are spelt alike."""

import re
import unicodedata
from functools import lru_cache

WORD = re.compile(r"[^\W_]+")
# Accents, once split from their letters, and apostrophes, with a possessive's s.
SILENT = re.compile(r"[\u0300-\u036f]|['’‘`](?:s\b)?")
PLURAL = re.compile(r"(?<=..[^su])[sz]$")
TENSE = re.compile(r"(.*[aeiouy].*?)(?:ing|(?<!e)ed)")
SILENT_E = re.compile(r"(?<=...)e$")
DOUBLED_ENDING = re.compile(r"(?<=..(.))\1$")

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
    did do does doesnt dont exactly explain for from get gets give got had happen happens has have
    he help her him his how hows i if im in into is it its just know like many me mean means much
    my need of on or our please pls plz r really rule rules she should so some someone still tell
    than thanks that the their them then there these they this those thx to us use was we were what
    whats when where which while who why will with work works would you your
"""
FILLER = frozenset(_FILLER.split())


def words(text: str) -> list[str]:
    """The words in lower case, without accents or punctuation, and with shorthand written out."""
    plain = SILENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    return " ".join([SHORTHAND.get(word, word) for word in WORD.findall(plain)]).split()


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """The term that a word shares with its plural and its tenses: "rallies" and "rallied"."""
    if not word.isalpha():
        return word
    word = PLURAL.sub("", word)
    if (tensed := TENSE.fullmatch(word)) and len(tensed[1]) > 2:
        word = tensed[1]
    word = DOUBLED_ENDING.sub("", SILENT_E.sub("", word))
    return f"{word[:-1]}i" if word.endswith("y") and len(word) > 3 else word
