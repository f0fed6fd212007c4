-- A game's rows are never changed. They are removed only when it is deleted.

CREATE TABLE games (
    id      TEXT PRIMARY KEY,
    game    TEXT NOT NULL,
    title   TEXT NOT NULL,
    sides   TEXT NOT NULL,    -- JSON
    seating TEXT NOT NULL,    -- JSON
    setup   TEXT NOT NULL,    -- JSON, as in a record
    seed    INTEGER NOT NULL,
    notice  TEXT
) STRICT;

-- A revision keeps the first `kept` inputs of the one before it, then adds `step` if it has one.
-- Revision 0 is the start of the game; any other without a step is an undo.
CREATE TABLE revisions (
    game_id   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    revision  INTEGER NOT NULL,
    kept      INTEGER NOT NULL,
    step      TEXT,           -- JSON, as in a record's `inputs`
    progress  TEXT NOT NULL,  -- how the game stood when the row was written, for the list of games
    finished  INTEGER NOT NULL,
    played_at INTEGER NOT NULL DEFAULT (unixepoch()),
    PRIMARY KEY (game_id, revision)
) STRICT;

-- A player's army lists. Saving one again replaces its row.
CREATE TABLE lists (
    id      TEXT PRIMARY KEY,
    game    TEXT NOT NULL,
    title   TEXT NOT NULL,
    summary TEXT NOT NULL,
    text    TEXT NOT NULL     -- the game's own list file
) STRICT;
