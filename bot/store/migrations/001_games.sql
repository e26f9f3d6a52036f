CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    system TEXT NOT NULL,
    live INTEGER NOT NULL,
    seed BLOB NOT NULL,
    actions INTEGER NOT NULL,
    format INTEGER NOT NULL,
    snapshot TEXT NOT NULL
);
CREATE UNIQUE INDEX one_game_a_channel ON games (channel) WHERE live;
CREATE INDEX games_by_channel ON games (channel, id);

-- A player who leaves in mid-game keeps a row with no seat: they have seen that side's secrets.
CREATE TABLE players (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user INTEGER NOT NULL,
    side INTEGER NOT NULL,
    seat INTEGER,
    PRIMARY KEY (game, user)
) WITHOUT ROWID;
CREATE INDEX players_by_user ON players (user);

CREATE TABLE history (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    interaction INTEGER NOT NULL UNIQUE,
    user INTEGER NOT NULL,
    at REAL NOT NULL,
    action TEXT NOT NULL,
    events TEXT NOT NULL,
    draws TEXT NOT NULL,
    PRIMARY KEY (game, number)
);

-- Ids are never used again, because they are the nonces of messages.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    recipient INTEGER NOT NULL,
    direct INTEGER NOT NULL,
    notice TEXT NOT NULL,
    parts_sent INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    due REAL NOT NULL DEFAULT 0
);
CREATE INDEX outbox_by_recipient ON outbox (recipient, id);

CREATE TABLE drafts (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user INTEGER NOT NULL,
    id TEXT NOT NULL,
    answers TEXT NOT NULL,
    PRIMARY KEY (game, user, id)
) WITHOUT ROWID;

CREATE TABLE inboxes (
    user INTEGER PRIMARY KEY,
    channel INTEGER,
    closed_until REAL NOT NULL DEFAULT 0
);

CREATE TABLE synced_commands (
    application INTEGER PRIMARY KEY,
    digest TEXT NOT NULL
);
