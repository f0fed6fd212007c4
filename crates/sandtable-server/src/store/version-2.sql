-- JSON: the side that the game waited for when the row was written, for the list of games.
ALTER TABLE revisions ADD COLUMN awaits TEXT;
-- JSON: the side that gave up. Such a revision keeps every input, adds none, and is the last.
ALTER TABLE revisions ADD COLUMN conceded TEXT;

-- The links to a remote game. Replacing one replaces its row.
CREATE TABLE links (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    role    TEXT NOT NULL,    -- JSON
    key     TEXT NOT NULL,
    PRIMARY KEY (game_id, role)
) STRICT;

-- What a player has chosen for one game. Choosing again replaces the row.
CREATE TABLE players (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    side    TEXT NOT NULL,    -- JSON
    name    TEXT NOT NULL,
    orders  TEXT NOT NULL,    -- JSON: standing orders
    PRIMARY KEY (game_id, side)
) STRICT;

-- The chat.
CREATE TABLE remarks (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL, -- from 1
    side    TEXT NOT NULL,    -- JSON
    text    TEXT NOT NULL,
    said_at INTEGER NOT NULL DEFAULT (unixepoch()),
    PRIMARY KEY (game_id, number)
) STRICT;

-- The key in the host's link, once the server has been open to others.
CREATE TABLE host (
    id  INTEGER PRIMARY KEY CHECK (id = 1),
    key TEXT NOT NULL
) STRICT;
