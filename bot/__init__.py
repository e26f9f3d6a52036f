"""Warpflux: a Discord game master for play-by-post Warhammer-family games."""
