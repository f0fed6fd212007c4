-- From this version on, the id of a member's list, pack, scenario or companion game is stored after
-- the member's own id and a slash. The host's are stored as they always were.

CREATE TABLE club (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    key     TEXT,             -- of the members' link; null while nobody may join
    webhook TEXT,
    -- Tells a backup of this club from one of another.
    mark    TEXT NOT NULL DEFAULT (hex(randomblob(16)))
) STRICT;

-- The host has the row `host`, which is for challenges and has no key.
CREATE TABLE members (
    id   TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    key  TEXT                 -- null once a removal has begun
) STRICT;

-- The games that members have. A game with no row here is the host's own.
CREATE TABLE member_games (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    member  TEXT NOT NULL,
    side    TEXT,             -- JSON: their seat in a challenge. With none, the whole game is theirs
    bytes   INTEGER NOT NULL, -- the room that it takes
    PRIMARY KEY (game_id, member)
) STRICT;
CREATE INDEX games_of_a_member ON member_games (member);

-- A challenge is kept until it is withdrawn, or becomes a game.
CREATE TABLE challenges (
    id         TEXT PRIMARY KEY,
    challenger TEXT NOT NULL,
    opponent   TEXT,          -- null if any member may accept
    title      TEXT NOT NULL,
    declined   INTEGER NOT NULL DEFAULT 0,
    announced  INTEGER NOT NULL DEFAULT 0,
    checksum   INTEGER,       -- CRC-32 of `terms`
    terms      TEXT NOT NULL  -- JSON, with the challenger's army
) STRICT;

-- The last turn of each seat that the webhook has announced.
CREATE TABLE announced_turns (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    side    TEXT NOT NULL,    -- JSON
    turn    INTEGER NOT NULL, -- the revision with which it began
    PRIMARY KEY (game_id, side)
) STRICT;
