-- Bytes of a fight's log and snapshots, which count towards its server's limit.
ALTER TABLE fights ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
-- The number of the oldest step that may still have a snapshot.
ALTER TABLE fights ADD COLUMN undo_from INTEGER NOT NULL DEFAULT 0;
-- The latest step that moved the head. Its Undo and Redo buttons are the live ones.
ALTER TABLE fights ADD COLUMN moved_by INTEGER NOT NULL DEFAULT 0;
CREATE INDEX fights_by_server ON fights (server);

ALTER TABLE sheets ADD COLUMN unaccented TEXT NOT NULL DEFAULT '';

-- A command that waits for its sender to answer a question, such as what their numbers mean.
CREATE TABLE questions (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    id INTEGER NOT NULL,
    asked_at REAL NOT NULL,
    job TEXT NOT NULL,
    arguments BLOB NOT NULL,
    PRIMARY KEY (server, user)
);

-- The channel whose party the fight has, or the user whose own Hunters. NULL once another has taken over.
ALTER TABLE fights ADD COLUMN home INTEGER;
-- The channel that its thread is in.
ALTER TABLE fights ADD COLUMN parent INTEGER;
CREATE INDEX parties ON fights (home) WHERE home IS NOT NULL;
CREATE INDEX running_fights ON fights (channel) WHERE NOT ended;

-- A Hunter's seat: the one table that may change them.
ALTER TABLE sheets ADD COLUMN fight INTEGER REFERENCES fights ON DELETE SET NULL;
-- With no seat, the Overseer who let them go, and whose undo or import may seat them again.
ALTER TABLE sheets ADD COLUMN released_by INTEGER;
CREATE INDEX seats ON sheets (fight) WHERE fight IS NOT NULL;

-- Prepared encounters.
CREATE TABLE lineups (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    owner INTEGER NOT NULL,
    key TEXT NOT NULL,  -- the name, folded
    name TEXT NOT NULL,
    entries BLOB NOT NULL,
    PRIMARY KEY (server, owner, key)
) WITHOUT ROWID;

-- A receipt now holds a record as it was before it was seated.
UPDATE snapshots SET receipts = CAST('[]' AS BLOB) WHERE length(receipts) > 2;

UPDATE sheets SET unaccented = unaccented(name);
CREATE INDEX sheet_names ON sheets (server, owner, kind, unaccented, name);

UPDATE fights SET
    size = (
        SELECT total(length(CAST(public_text || full_text AS BLOB))) + total(length(state)) + 200 * count(*)
        FROM steps LEFT JOIN snapshots ON step = steps.id WHERE fight = fights.id
    ),
    moved_by = coalesce((SELECT id FROM steps WHERE fight = fights.id ORDER BY number DESC LIMIT 1), 0);

-- Format 2 took its times from the host's clock, which may have been wrong. An id holds Discord's.
UPDATE fights SET changed_at = (moved_by >> 22) / 1000.0 + 1420070400 WHERE moved_by;
UPDATE servers SET left_at = NULL;

-- An undo or redo quoted its step. With nothing that it is about, no page of the log shows it.
UPDATE steps SET public_about = '', full_about = '', ended_turn_of = NULL
WHERE full_text LIKE '↩️ **Undone**%' OR full_text LIKE '↪️ **Redone**%';
