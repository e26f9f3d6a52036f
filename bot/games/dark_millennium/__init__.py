"""Dark Millennium."""
