-- The files of this folder are the whole database, format 2. It must stay readable by the stock sqlite3 shell,
-- version 3.40.
--
-- Every table has a declared primary key and gets undo without code of its own. The exceptions are told by their
-- names: `undo_*`, `*_log` and `*_history` are permanent. Triggers may write only to permanent tables.
-- Times are local, as 'YYYY-MM-DD HH:MM:SS', and dates are 'YYYY-MM-DD'.

-- The store's own records

-- What was done and when. Undo and redo append to it.
CREATE TABLE change_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at TEXT NOT NULL,
    action TEXT NOT NULL CHECK (action IN ('do', 'undo', 'redo', 'restore')),
    description TEXT NOT NULL,
    command TEXT NOT NULL
) STRICT;

-- One row while homeroom is writing and none otherwise, so a trigger can tell which change it belongs to, or that
-- another tool is at work.
CREATE TABLE open_change_log (
    change_id INTEGER PRIMARY KEY
) STRICT;

-- Files that hold some of our data. An imported one is never replaced unasked.
CREATE TABLE file_history (
    path TEXT NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('imported', 'exported', 'backup')),
    at TEXT NOT NULL,
    PRIMARY KEY (path, role)
) STRICT, WITHOUT ROWID;

-- Each choice about the daily backups. The last one holds. With no folder they go in the data folder.
CREATE TABLE backup_setting_history (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    is_on INTEGER NOT NULL,
    folder TEXT
) STRICT;

CREATE TABLE undo_step (
    id INTEGER PRIMARY KEY,
    description TEXT NOT NULL,
    -- Consecutive changes of one series, such as a game's turns, are one step.
    series TEXT,
    window TEXT,
    undone INTEGER NOT NULL DEFAULT 0 CHECK (undone BETWEEN 0 AND 1),
    -- A running total over the steps, by which the oldest are pruned.
    bytes_so_far INTEGER NOT NULL
) STRICT;
CREATE INDEX undo_step_undone ON undo_step (id) WHERE undone;

-- The rows that a step changed, before and after, compressed.
CREATE TABLE undo_chunk (
    id INTEGER PRIMARY KEY,
    step_id INTEGER NOT NULL REFERENCES undo_step ON DELETE CASCADE,
    edits BLOB NOT NULL
) STRICT;
CREATE INDEX undo_chunk_step ON undo_chunk (step_id);
