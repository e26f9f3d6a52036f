"""What games on an open table share: units, terrain and the facts of position."""
