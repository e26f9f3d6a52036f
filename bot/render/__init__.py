"""Scenes and cards as PNG pictures."""
