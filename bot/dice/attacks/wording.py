"""An attack's result as Discord markdown, a line for each step."""

from bot.dice.attacks.rolling import AttackResult, StepThrow, damage_per_wound
from bot.dice.faces import counted, show_faces

# What a step is called, what it yields, and what is said when no roll can pass it.
WORDS = {
    "hit": ("Hit", "hit", "Cannot hit"),
    "wound": ("Wound", "wound", "Cannot wound"),
    "save": ("Save", "save", "No armour save"),
    "invulnerable": ("Invulnerable", "save", "No invulnerable save"),
}


def describe_attack(result: AttackResult) -> str:
    attacks, damage = result.attack.attacks_amount, damage_per_wound(result.attack)
    lines = [f"{attacks} = " * bool(attacks.dice) + f"**{counted(result.attacks, 'attack')}**"]
    for throw, following in zip(result.throws, [*result.throws[1:], None], strict=False):
        confirmed = following is not None and following.step.name == throw.step.name
        lines.append(_step_line(throw, confirmed))
    if result.damage and damage.dice:
        lines.append(f"Damage {damage} ({show_faces(result.damage)})")
    return "\n".join([*lines, _outcome(result)])


def _step_line(throw: StepThrow, confirmed: bool) -> str:
    step = throw.step
    title, noun, impossible = WORDS[step.name]
    if not step.possible:
        return impossible
    line = f"{title} {step.need}+{' on 2D6' * (step.dice == 2)}"
    line += f" ({show_faces(throw.scores, range(step.need, 13))})"
    if throw.rerolls:
        which = "1s" if step.reroll_up_to == 1 else f"{step.reroll_up_to} or less"
        need = f" for {step.reroll_need}+" * (step.reroll_need != step.need)
        line += f", reroll {which}{need} ({show_faces(throw.rerolls, range(step.reroll_need, 13))})"
    if confirmed:
        return f"{line} = {throw.passed} to confirm"
    line += f" = **{counted(throw.passed, noun)}**"
    return f"{line}, {throw.through} failed" if step.is_save else line


def _outcome(result: AttackResult) -> str:
    dealt, wasted, slain = result.losses
    text = f"**{dealt} damage**" + (f" ({wasted} more wasted)" if wasted else "")
    if wounds := result.attack.model_wounds:
        text += f", **{counted(slain, 'model')} slain**"
        if hurt := dealt % wounds:
            text += f", one left on {counted(wounds - hurt, 'wound')}"
    return text
