"""The rules lookup in chat."""
