"""Commands for the shell that need no bot."""
