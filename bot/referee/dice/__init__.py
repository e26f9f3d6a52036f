"""Dice that players roll for themselves."""
