"""Dice that show what a test tells them to."""

from bot.dice.rolling import roll


class Scripted:
    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, count, sides):
        faces, self.faces = self.faces[:count], self.faces[count:]
        assert len(faces) == count, "the script ran out"
        assert all(1 <= face <= sides for face in faces)
        return faces


def rolling(text, *faces):
    """Roll `text`, which must use exactly these faces."""
    dice = Scripted(*faces)
    rolled = roll(text, dice)
    assert not dice.faces, "faces were left over"
    return rolled
