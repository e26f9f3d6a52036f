"""What every game is made of: state, steps, decisions, events and secrets."""
