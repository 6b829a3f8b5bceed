-- A table's messages that are still written into, or have yet to reach Discord.
CREATE TABLE messages (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    step INTEGER NOT NULL,  -- the one that opened it
    part INTEGER NOT NULL,  -- among that step's messages
    channel INTEGER NOT NULL,
    story TEXT NOT NULL,  -- its text, without the closing lines; it only grows
    is_open INTEGER NOT NULL,
    lasting TEXT NOT NULL,  -- the ids of the buttons that it keeps once it is closed
    id INTEGER,  -- Discord's
    start INTEGER NOT NULL,  -- characters of the story that were left in an earlier message
    shown INTEGER NOT NULL,  -- characters of the story that Discord has confirmed
    scene INTEGER NOT NULL,  -- a checksum of the map as this message or an earlier one shows it
    has_picture INTEGER NOT NULL,  -- a closed one that has is kept, to lose it when a newer is shown
    PRIMARY KEY (fight, step, part)
) WITHOUT ROWID;

-- Whoever is waited for has had their reminder, so the next goes to the Overseer.
ALTER TABLE fights ADD COLUMN nudged INTEGER NOT NULL DEFAULT 0;

-- A refused form is kept beside its sender's newest question.
ALTER TABLE questions RENAME TO old_questions;
CREATE TABLE questions (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    id INTEGER NOT NULL,
    asked_at REAL NOT NULL,
    job TEXT NOT NULL,
    arguments BLOB NOT NULL,
    is_form INTEGER NOT NULL,
    PRIMARY KEY (server, user, is_form)
);
INSERT INTO questions SELECT *, 0 FROM old_questions;
DROP TABLE old_questions;

-- Maps' backgrounds, each stored once for its server, and the fights whose snapshots may name them.
CREATE TABLE backgrounds (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    digest TEXT NOT NULL,
    picture BLOB NOT NULL,
    UNIQUE (server, digest)
);
CREATE TABLE background_uses (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    digest TEXT NOT NULL,
    PRIMARY KEY (fight, digest)
) WITHOUT ROWID;

-- A prepared encounter's map.
ALTER TABLE lineups ADD COLUMN layout BLOB;
ALTER TABLE lineups ADD COLUMN background TEXT;

-- Whose name `actor` is. Older steps do not say.
ALTER TABLE steps ADD COLUMN actor_id INTEGER;

-- Requests to be forgotten. The id takes the user's place, and the rest is cleared once that is done.
CREATE TABLE erasures (
    id INTEGER PRIMARY KEY,
    subject INTEGER UNIQUE,  -- the user
    findings BLOB  -- their names, and where those are
);

-- Each fight as it is now. From here on, a snapshot's `state` is only how it differs from its parent's.
CREATE TABLE heads (
    fight INTEGER PRIMARY KEY REFERENCES fights ON DELETE CASCADE,
    state BLOB NOT NULL
);
INSERT INTO heads SELECT id, state FROM fights JOIN snapshots ON step = head;
-- Format 3 could pass over the snapshot of a head that had been undone to.
UPDATE fights SET undo_from = 0;

-- Commands that are stored, until their reply has gone out. A start finds those that a kill came between.
CREATE TABLE unanswered (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    user INTEGER NOT NULL,
    token TEXT NOT NULL,  -- the interaction's, which Discord honours for 15 minutes
    request INTEGER NOT NULL,  -- a checksum of the command and its options
    result TEXT NOT NULL,
    is_public INTEGER NOT NULL,  -- and is in no row of `messages`
    file_name TEXT,
    file BLOB
);
