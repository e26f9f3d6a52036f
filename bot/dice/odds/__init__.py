"""Exact distributions of rolls and attacks."""
