"""Hit, wound, save and damage, under 2nd, 7th or 8th edition."""
