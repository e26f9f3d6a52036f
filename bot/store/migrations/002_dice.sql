-- The id of a roll or a contest is that of the interaction which made it.
CREATE TABLE rolls (
    id INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    user INTEGER NOT NULL,
    at REAL NOT NULL,
    visibility TEXT NOT NULL,
    notation TEXT NOT NULL,
    comment TEXT NOT NULL,
    working TEXT NOT NULL,
    total INTEGER NOT NULL,
    offers TEXT NOT NULL,
    luck_dice INTEGER NOT NULL,
    luck_actual REAL NOT NULL,
    luck_variance REAL NOT NULL
);
CREATE INDEX rolls_by_channel ON rolls (channel, visibility);
CREATE INDEX rolls_by_user ON rolls (user);
CREATE INDEX rolls_by_age ON rolls (at);

CREATE TABLE contests (
    id INTEGER PRIMARY KEY,
    user INTEGER NOT NULL,
    at REAL NOT NULL,
    snapshot TEXT NOT NULL
);
CREATE INDEX contests_by_user ON contests (user);
CREATE INDEX contests_by_age ON contests (at);

-- The owner is a user or a server; Discord never gives two things one id.
CREATE TABLE saved_rolls (
    owner INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    dice TEXT NOT NULL,
    PRIMARY KEY (owner, key)
) WITHOUT ROWID;
