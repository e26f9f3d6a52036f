"""Loading and searching the books in data/."""
