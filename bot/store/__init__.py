"""SQLite: all SQL and its numbered migrations."""
