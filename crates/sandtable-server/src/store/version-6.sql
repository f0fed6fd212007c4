-- Games at a real table. Each save names the revision that it replaces, and makes the next.
CREATE TABLE companions (
    id       TEXT PRIMARY KEY,
    game     TEXT NOT NULL,
    revision INTEGER NOT NULL,
    title    TEXT NOT NULL,
    summary  TEXT NOT NULL,
    text     TEXT NOT NULL,   -- JSON, with a format number of its own
    checksum INTEGER          -- CRC-32 of `game` and `text`
) STRICT;
