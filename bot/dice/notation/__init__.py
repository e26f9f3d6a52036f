"""Reading typed rolls, and writing them back out."""
