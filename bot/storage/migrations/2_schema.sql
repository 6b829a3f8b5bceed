CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    homebrew BLOB,
    left_at REAL  -- when the bot was removed from it
);

-- Fights and steps take the id of the interaction that made them.
CREATE TABLE fights (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    number INTEGER NOT NULL,  -- within the channel
    name TEXT NOT NULL,
    overseer INTEGER NOT NULL,
    started_at REAL NOT NULL,
    changed_at REAL NOT NULL,
    ended INTEGER NOT NULL,
    head INTEGER NOT NULL,  -- the step whose snapshot is the fight now
    steps INTEGER NOT NULL,
    undone_dice BLOB NOT NULL,
    latest TEXT NOT NULL,  -- the last public news, for the tracker
    shed INTEGER NOT NULL DEFAULT 0,  -- only the head's snapshot is left
    tracker INTEGER,
    pinned INTEGER NOT NULL DEFAULT 0,
    problems BLOB NOT NULL DEFAULT '{}',  -- with the tracker: whether the Overseer was told of each
    remind_at REAL,
    UNIQUE (channel, number)
);
CREATE INDEX reminders ON fights (remind_at) WHERE remind_at IS NOT NULL;

-- The log, as it was worded at the time.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    actor TEXT NOT NULL,
    public_text TEXT NOT NULL,
    public_about TEXT NOT NULL,  -- creature ids, like ",1,4,"
    full_text TEXT NOT NULL,
    full_about TEXT NOT NULL,
    ended_turn_of INTEGER,  -- a user
    undone INTEGER NOT NULL DEFAULT 0,
    UNIQUE (fight, number)
);

CREATE TABLE snapshots (
    step INTEGER PRIMARY KEY REFERENCES steps ON DELETE CASCADE,
    parent INTEGER,
    redo INTEGER,  -- the child that was undone last
    draws BLOB NOT NULL,
    state BLOB NOT NULL,
    receipts BLOB NOT NULL DEFAULT '[]'  -- what the step did to saved Hunters, for undo
);

-- Saved Hunters and bestiaries.
CREATE TABLE sheets (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    owner INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,  -- the name, folded
    name TEXT NOT NULL,
    sheet BLOB NOT NULL,
    PRIMARY KEY (server, owner, kind, key)
) WITHOUT ROWID;

-- How each channel's public dice have fallen.
CREATE TABLE faces (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    sides INTEGER NOT NULL,
    face INTEGER NOT NULL,
    times INTEGER NOT NULL,
    PRIMARY KEY (server, channel, sides, face)
) WITHOUT ROWID;
