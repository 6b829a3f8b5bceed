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

-- What a step did to saved Hunters, so that undo can take it back.
ALTER TABLE snapshots ADD COLUMN receipts BLOB NOT NULL DEFAULT '[]';

ALTER TABLE fights ADD COLUMN remind_at REAL;
CREATE INDEX reminders ON fights (remind_at) WHERE remind_at IS NOT NULL;
