-- Packs and editions never change: each is named by the SHA-256 hash of what it holds.
CREATE TABLE packs (
    guild INTEGER NOT NULL,
    digest TEXT NOT NULL,
    -- The pack as checked, which a later, stricter check cannot take from a running game.
    book TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (guild, digest)
);

-- An edition is all of a server's content at one time: rulings, figures and the packs' digests.
CREATE TABLE editions (
    guild INTEGER NOT NULL,
    digest TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (guild, digest)
);

CREATE TABLE server_editions (
    guild INTEGER PRIMARY KEY,
    digest TEXT NOT NULL
);

CREATE TABLE game_editions (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    guild INTEGER NOT NULL,
    digest TEXT NOT NULL
);
CREATE INDEX game_editions_by_guild ON game_editions (guild, digest);

CREATE TRIGGER pin_edition AFTER INSERT ON games BEGIN
    INSERT INTO game_editions SELECT NEW.id, guild, digest FROM server_editions WHERE guild = NEW.guild;
END;
