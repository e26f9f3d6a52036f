import pytest

from bot.dice.notation.parser import parse
from bot.dice.notation.spelling import spell_request
from bot.refusal import Refusal

SPELLINGS = {
    "2D6": ["2d6", "2D6", " 2 d 6 ", "“2d6”", '2d6"', "`2d6`", "２ｄ６", "2d6;", "+2d6"],
    "2D6 − 1": ["2d6-1", "2d6 − 1", "2d6–1", "2d6 — 1"],
    "2D6 + 1D3": ["2D6+D3"],
    "1D100": ["d%", "d100"],
    "(1D6 + 1) × 2": ["(d6+1)*2", "(d6+1)x2", "( d6 + 1 ) × 2"],
    "4D6kh3": ["4d6k3", "4d6kh3", "4d6pl1", "4d6d1", "4d6dl1", "4d6 k3", "4d6 d1"],
    "4D6kl3": ["4d6kl3", "4d6dh1", "4d6ph1"],
    "2D20kh1": ["2d20kh", "2d20k", "2d20dl"],
    "10D6 4+": ["10d6 t4", "10wh4+", "10d6>>4", "10d6>=4", "10d6>3", "10d6 ≥ 4", "10d6t4+"],
    "10D6 4+ + 2": ["10d6t4+2", "10d6>=4 + 2", "10wh4+2", "10wh4+ +2"],
    "10D6 ≤2": ["10d6<=2", "10d6<<2", "10d6<3"],
    "10D6 =6": ["10d6=6", "10d6==6"],
    "10D6r1": ["10d6r1", "10d6ro1"],
    "10D6rr1": ["10d6rr1", "10d6ir1"],
    "10D6r1 4+": ["10d6 4+ r1", "10d6 r1 t4", "10wh4+ r1"],
    "3D6e6": ["3d6!", "3d6e6", "3d6ie6", "3d6e", "3d6 !"],
    "3D6e5": ["3d6!5"],
    "3D6eo6": ["3d6eo6", "3d6eo"],
    "6#4D6": ["6#4d6", "6 4d6", "6 # 4d6"],
    "1D6; 2D8": ["d6;2d8"],
    "D66": ["d66", "dd66", "d 66", "d066", "1D66"],
    "scatter + artillery": ["scatter artillery", "Scatter + artillery die"],
    "2D6 + scatter": ["2d6 scatter"],
    "3 sustained fire": ["3 sustained", "3 sustained fire dice"],
    "1D20 + 5 15+": ["d20+5>=15"],
    "(2D6) ≤8": ["(2d6)<=8"],
    "attack 10 hit 3+ wound 4+ save 5+ damage 1D3": [
        "attack 10 hit 3+ wound 4+ save 5+ damage d3",
        "Attacks 10, to hit 3, to wound 4, Sv5+, dmg D3",
    ],
    "attack 2D6+1 BS4 -1 reroll ones S9 T4 reroll failures save 3+ on 2D6 +1 AP-6 invuln 5+ "
    "reroll failures damage 2D6 W2 models 5 2nd": [
        "attack 2d6 + 1 2nd edition models 5 wounds 2 damage 2d6 inv 5++ bs 4 re-roll 1s −1 "
        "strength 9 toughness 4 reroll all save 3+ +1 on 2d6 reroll fails ap -6"
    ],
}


@pytest.mark.parametrize(("standard", "typed"), SPELLINGS.items())
def test_dialects_read_alike(standard, typed):
    for text in [standard, *typed]:
        request = parse(text)
        assert (spell_request(request), request.comment) == (standard, ""), text


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("1d6+1 damage", "damage"),
        ("1d6 # then 2d6; **more**", "then 2d6; **more**"),
        ("1d6 ! 3 marines", "3 marines"),
        ("1d6! boom", "boom"),
        ("1d6 keep the “ridge” — Bob’s", "keep the “ridge” — Bob’s"),
        ("2d6” charge", "charge"),
        ("1d6 S4 AP-1 bolter, turn 2", "S4 AP-1 bolter, turn 2"),
        ("2d6 Ld7", "Ld7"),
        ("1d6 *d3*2 *Smite*", "*Smite*"),
        ("attack 5 save 3+ AP- 7th lasguns", "lasguns"),
        ("1d6 (Ørjan)", "(Ørjan)"),
        ("1d20 hit; 2d6 damage", "hit; damage"),
        ("1d6 ouch; again", "ouch; again"),
        ("attack 5 hit 3+ bolters; 2d6 morale", "bolters; morale"),
        ("attack 5 hit 3+ # squad 2", "squad 2"),
    ],
)
def test_comments_are_kept_as_typed(text, comment):
    assert parse(text).comment == comment


@pytest.mark.parametrize(
    "marked",
    [
        "▶",
        "▶hello",
        "▶2 marines",
        "2d6+▶",
        "2d6 + ▶str",
        "2d6▶x",
        "2d6▶.5",
        "2d6▶)",
        "(2d6▶",
        "2d6 ▶2d6",
        "2d6 ▶4",
        "2d6 ▶f1",
        "1d20 ▶adv",
        "2d6 and ▶1d3",
        "2d6 fire ▶+ 3",
        "2d6 ▶needing 4+",
        "2d6 bolters ▶4+",
        "2d6!▶!",
        "2d6▶k3",
        "2d6▶d2",
        "2d6▶r7",
        "2d6▶<=7",
        "10d6 ▶4+ 5+",
        "4d6 ▶drop lowest two",
        "4d6 ▶keep best 3",
        "4d6 ▶highest 3",
        "2d6 ▶lowest",
        "2d6 ▶plus 3",
        "2d6 ▶times 2",
        "10d6 ▶on 1s",
        "scatter ▶and artillery",
        "10d6 4+ ▶t3",
        "2d6 held 2▶",
        "2d66▶k1",
        "▶0d6",
        "1d▶0",
        "▶0#1d6",
        "1d6; ▶3 marines",
        "attack ▶hit 3+",
        "attack 5 ▶modles 3",
        "attack 5 ▶models five",
        "attack 5 w2 ▶reroll ones",
        "attack 5 hit 3+ ▶hit 4+",
        "attack 5 ▶bs3+ 7th",
    ],
)
def test_what_is_not_understood_is_pointed_at(marked):
    with pytest.raises(Refusal) as refusal:
        parse(marked.replace("▶", ""))
    assert str(refusal.value).startswith(f"“{marked}”: ")


@pytest.mark.parametrize(
    ("allowed", "refused", "limit"),
    [
        ("10000d6", "10001d6", "10,000 dice"),
        ("20#500d6", "20#500d6; d6", "10,000 dice"),
        ("attack 10000", "2#attack 10000", "10,000 dice"),
        ("attack 5000 damage 2d6", "attack 5001 damage 2d6", "10,000 damage dice"),
        ("d1000000", "d1000001", "1,000,000"),
        ("100#d6", "101#d6", "100 rolls"),
        ("100#d6+1", "100#d6+1+1", "200 terms"),
        ("(" * 20 + "d6" + ")" * 20, "(" * 21 + "d6" + ")" * 21, "20 deep"),
        ("d6".ljust(500), "d6".ljust(501), "500 characters"),
        ("d10rr9", "d11rr10", "10 throws"),
        ("3000d10!2", "3001d10!2", "30,000 throws"),
    ],
)
def test_limits_are_named(allowed, refused, limit):
    parse(allowed)
    with pytest.raises(Refusal, match=limit):
        parse(refused)
