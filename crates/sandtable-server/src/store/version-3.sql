-- JSON, as in a record: the position that the game began from, unless that is its set-up's own.
ALTER TABLE games ADD COLUMN start TEXT;

-- A checksum is null until the row has been brought up to this version, which also turns most whole
-- positions into patches. That is done a game at a time, after this.
ALTER TABLE games ADD COLUMN checksum INTEGER;     -- CRC-32 of `game`, `title`, `sides`, `seating`, `setup` and `start`
ALTER TABLE revisions ADD COLUMN checksum INTEGER; -- CRC-32 of `step`
ALTER TABLE lists ADD COLUMN checksum INTEGER;     -- CRC-32 of `game`, `text` and `limits`, from its next save on

-- Each save of a list names the revision that it replaces, and makes the next.
ALTER TABLE lists ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;
-- JSON: the points limit and the event that the list is held to.
ALTER TABLE lists ADD COLUMN limits TEXT NOT NULL DEFAULT '{}';
