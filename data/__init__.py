"""The books as TOML, a folder a book."""
