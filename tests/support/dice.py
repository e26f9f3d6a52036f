"""Dice and cards that fall as a test says, and at random (seeded) once it has said all."""

from collections import deque

from bot.dice.stream import Stream


class Script:
    """Pass as the bot's `streams`."""

    def __init__(self):
        self.faces, self.cards = deque(), deque()
        self.actions = 0

    def __call__(self, seed=b"", counter=0, interaction=0):
        self.actions += 1
        return ScriptedStream(self)

    def rolls(self, *faces):
        self.faces.extend(faces)

    def draws(self, *cards):
        """Each is drawn from the next pile that holds it."""
        self.cards.extend(cards)


class ScriptedStream(Stream):
    def __init__(self, script):
        super().__init__(b"test", script.actions)
        self.script = script

    def roll(self, count, sides):
        faces = super().roll(count, sides)
        return [self.script.faces.popleft() if self.script.faces else face for face in faces]

    def draw(self, pile):
        if self.script.cards and self.script.cards[0] in pile:
            return self.script.cards.popleft()
        return super().draw(pile)
