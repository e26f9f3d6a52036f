"""Dice notation, rolling, odds and the random stream."""
