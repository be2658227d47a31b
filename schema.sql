-- The whole database, format 1. It must stay readable by the stock sqlite3 shell, version 3.40.
--
-- Every table has a declared primary key and gets undo without code of its own. The exceptions are told by their
-- names: `undo_*`, `*_log` and `*_history` are permanent. Triggers may write only to permanent tables.
-- Times are local, as 'YYYY-MM-DD HH:MM:SS', and dates are 'YYYY-MM-DD'.

------------------------------------------------------------------------------------------------------------------------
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

------------------------------------------------------------------------------------------------------------------------
-- Grades. Scores, points, weights and percents are whole millionths. A state is 0 ungraded, 1 graded, 2 missing or
-- 3 excused. A change_id or added_by is a row of change_log.

CREATE TABLE course (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    in_use INTEGER NOT NULL DEFAULT 0,
    -- Late work loses late_percent of its points for each late_unit of seconds, but not below late_floor percent.
    late_percent INTEGER NOT NULL DEFAULT 0,
    late_unit INTEGER NOT NULL DEFAULT 86400 CHECK (late_unit > 0),
    late_grace INTEGER NOT NULL DEFAULT 0,
    late_floor INTEGER NOT NULL DEFAULT 0,
    slip_days INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A course with no rows here has the default scale.
CREATE TABLE grade_letter (
    course_id INTEGER NOT NULL REFERENCES course ON DELETE CASCADE,
    lowest INTEGER NOT NULL,
    letter TEXT NOT NULL,
    PRIMARY KEY (course_id, lowest)
) STRICT, WITHOUT ROWID;

CREATE TABLE category (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES course ON DELETE CASCADE,
    name TEXT NOT NULL,
    weight INTEGER CHECK (weight >= 0),
    -- New assignments whose titles fit it land here.
    pattern TEXT,
    drop_lowest INTEGER NOT NULL,
    drop_highest INTEGER NOT NULL,
    counts_equally INTEGER NOT NULL,
    added_by INTEGER NOT NULL
) STRICT;

CREATE TABLE assignment (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES course ON DELETE CASCADE,
    title TEXT NOT NULL,
    points INTEGER NOT NULL CHECK (points >= 0),
    points_assumed INTEGER NOT NULL,
    category_id INTEGER REFERENCES category ON DELETE SET NULL,
    due TEXT,
    never_drop INTEGER NOT NULL,
    extra_credit INTEGER NOT NULL,
    omitted INTEGER NOT NULL,
    imported_points INTEGER,
    added_by INTEGER NOT NULL
) STRICT;

CREATE TABLE student (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES course ON DELETE CASCADE,
    name TEXT NOT NULL,
    last_name TEXT,
    school_id TEXT,
    login TEXT,
    email TEXT,
    section TEXT,
    imported_section TEXT,
    -- Work due before this day is excused.
    joined_on TEXT,
    withdrawn INTEGER NOT NULL,
    override_letter TEXT,
    override_reason TEXT,
    added_by INTEGER NOT NULL
) STRICT;
CREATE INDEX student_course ON student (course_id);

-- No row means ungraded. The imported_ columns are what a file last said, which tells its changes from ours.
CREATE TABLE score (
    student_id INTEGER NOT NULL REFERENCES student ON DELETE CASCADE,
    assignment_id INTEGER NOT NULL REFERENCES assignment ON DELETE CASCADE,
    state INTEGER NOT NULL CHECK (state BETWEEN 0 AND 3),
    earned INTEGER CHECK ((earned IS NOT NULL) = (state = 1)),
    late_seconds INTEGER NOT NULL,
    comment TEXT,
    change_id INTEGER NOT NULL,
    imported_state INTEGER NOT NULL,
    imported_earned INTEGER,
    imported_late INTEGER NOT NULL,
    PRIMARY KEY (student_id, assignment_id)
) STRICT, WITHOUT ROWID;

-- A new due date, or so many seconds more.
CREATE TABLE extension (
    student_id INTEGER NOT NULL REFERENCES student ON DELETE CASCADE,
    assignment_id INTEGER NOT NULL REFERENCES assignment ON DELETE CASCADE,
    until TEXT,
    seconds INTEGER CHECK ((seconds IS NULL) <> (until IS NULL)),
    PRIMARY KEY (student_id, assignment_id)
) STRICT, WITHOUT ROWID;

-- With no assignment, the amount is added to the course percent.
CREATE TABLE curve (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES course ON DELETE CASCADE,
    assignment_id INTEGER REFERENCES assignment ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('add', 'mean', 'top')),
    amount INTEGER NOT NULL,
    in_percent INTEGER NOT NULL
) STRICT;

-- What a file says of a score that was also changed here, until the user settles it.
CREATE TABLE score_conflict (
    student_id INTEGER NOT NULL REFERENCES student ON DELETE CASCADE,
    assignment_id INTEGER NOT NULL REFERENCES assignment ON DELETE CASCADE,
    state INTEGER NOT NULL,
    earned INTEGER,
    late_seconds INTEGER NOT NULL,
    file TEXT NOT NULL,
    change_id INTEGER NOT NULL,
    PRIMARY KEY (student_id, assignment_id)
) STRICT, WITHOUT ROWID;

-- Each file that a course has taken in. The fingerprint is of its students and scores, not of its bytes.
CREATE TABLE grade_import (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES course ON DELETE CASCADE,
    change_id INTEGER NOT NULL,
    path TEXT NOT NULL,
    fingerprint INTEGER
) STRICT;

-- The imports that `grade revert` has taken back, so that reverting a later one doesn't return to their scores.
CREATE TABLE reverted_import (
    change_id INTEGER PRIMARY KEY
) STRICT;

-- A score that one import set and a later one gave again. It stays until both are reverted.
CREATE TABLE repeated_score (
    student_id INTEGER NOT NULL REFERENCES student ON DELETE CASCADE,
    assignment_id INTEGER NOT NULL REFERENCES assignment ON DELETE CASCADE,
    change_id INTEGER NOT NULL,
    first_change_id INTEGER NOT NULL,
    PRIMARY KEY (student_id, assignment_id, change_id)
) STRICT, WITHOUT ROWID;

-- Points possible that an import changed, and each later import that gave them again, for `grade revert`.
CREATE TABLE grade_import_points (
    assignment_id INTEGER NOT NULL REFERENCES assignment ON DELETE CASCADE,
    change_id INTEGER NOT NULL,
    old_points INTEGER NOT NULL,
    new_points INTEGER NOT NULL,
    PRIMARY KEY (assignment_id, change_id)
) STRICT, WITHOUT ROWID;

-- What files call an assignment. The system is '' for a plain file or a former title.
CREATE TABLE assignment_alias (
    assignment_id INTEGER NOT NULL REFERENCES assignment ON DELETE CASCADE,
    system TEXT NOT NULL,
    system_id TEXT NOT NULL,
    title TEXT NOT NULL,
    heading TEXT NOT NULL,
    change_id INTEGER NOT NULL,
    PRIMARY KEY (assignment_id, system, system_id, title)
) STRICT, WITHOUT ROWID;

-- Other names, ids, logins and emails by which files may know a student.
CREATE TABLE student_alias (
    student_id INTEGER NOT NULL REFERENCES student ON DELETE CASCADE,
    kind TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (student_id, kind, value)
) STRICT, WITHOUT ROWID;

-- A learning system's identity columns as they came, to be echoed in a file for it.
CREATE TABLE student_column (
    student_id INTEGER NOT NULL REFERENCES student ON DELETE CASCADE,
    system TEXT NOT NULL,
    position INTEGER NOT NULL,
    heading TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (student_id, system, position)
) STRICT, WITHOUT ROWID;

-- Each score that was replaced or removed. The new_ columns are null for a removal, and change_id for another tool's edit.
CREATE TABLE score_history (
    id INTEGER PRIMARY KEY,
    student_id INTEGER NOT NULL,
    assignment_id INTEGER NOT NULL,
    old_state INTEGER NOT NULL,
    old_earned INTEGER,
    old_late INTEGER NOT NULL,
    old_change_id INTEGER NOT NULL,
    new_state INTEGER,
    new_earned INTEGER,
    new_late INTEGER,
    change_id INTEGER
) STRICT;
CREATE TRIGGER score_replaced AFTER UPDATE ON score
WHEN (old.state, old.earned, old.late_seconds) IS NOT (new.state, new.earned, new.late_seconds) BEGIN
    INSERT INTO score_history VALUES (NULL, old.student_id, old.assignment_id, old.state, old.earned, old.late_seconds,
        old.change_id, new.state, new.earned, new.late_seconds, (SELECT change_id FROM open_change_log));
END;
CREATE TRIGGER score_removed AFTER DELETE ON score BEGIN
    INSERT INTO score_history VALUES (NULL, old.student_id, old.assignment_id, old.state, old.earned, old.late_seconds,
        old.change_id, NULL, NULL, NULL, (SELECT change_id FROM open_change_log));
END;

-- Who a student was before each change of identity or removal, so that the history can name them and a purge find them.
CREATE TABLE student_history (
    id INTEGER PRIMARY KEY,
    student_id INTEGER NOT NULL,
    course_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    school_id TEXT,
    login TEXT,
    email TEXT
) STRICT;
CREATE TRIGGER student_changed AFTER UPDATE ON student
WHEN (old.name, old.school_id, old.login, old.email) IS NOT (new.name, new.school_id, new.login, new.email) BEGIN
    INSERT INTO student_history VALUES (NULL, old.id, old.course_id, old.name, old.school_id, old.login, old.email);
END;
CREATE TRIGGER student_removed AFTER DELETE ON student BEGIN
    INSERT INTO student_history VALUES (NULL, old.id, old.course_id, old.name, old.school_id, old.login, old.email);
END;

CREATE TABLE assignment_history (
    id INTEGER PRIMARY KEY,
    assignment_id INTEGER NOT NULL,
    course_id INTEGER NOT NULL,
    title TEXT NOT NULL
) STRICT;
CREATE TRIGGER assignment_removed AFTER DELETE ON assignment BEGIN
    INSERT INTO assignment_history VALUES (NULL, old.id, old.course_id, old.title);
END;

-- Each curved or penalised score that was exported. A system hands it back, and it must not be taken for a raw one.
CREATE TABLE exported_score_history (
    student_id INTEGER NOT NULL,
    assignment_id INTEGER NOT NULL,
    earned INTEGER NOT NULL,
    PRIMARY KEY (student_id, assignment_id, earned)
) STRICT, WITHOUT ROWID;

-- The scores that `gradebook` has itself put in a file. They outlast undo, so that an undone grade never comes back.
CREATE TABLE written_score_history (
    path TEXT NOT NULL,
    student TEXT NOT NULL,
    title TEXT NOT NULL,
    state INTEGER NOT NULL,
    earned INTEGER,
    student_id INTEGER NOT NULL,
    assignment_id INTEGER NOT NULL,
    PRIMARY KEY (path, student, title)
) STRICT, WITHOUT ROWID;

CREATE TABLE written_file_history (
    path TEXT PRIMARY KEY,
    course_id INTEGER NOT NULL,
    -- Null once the file has been edited.
    fingerprint INTEGER
) STRICT, WITHOUT ROWID;

-- A row for every student and assignment of every course, with raw scores as ordinary numbers.
CREATE VIEW grade_sheet AS
SELECT course.name AS course, student.name AS student, assignment.title AS assignment, score.earned / 1e6 AS score,
    assignment.points / 1e6 AS points,
    CASE score.state WHEN 1 THEN 'graded' WHEN 2 THEN 'missing' WHEN 3 THEN 'excused' ELSE 'ungraded' END AS status,
    (SELECT name FROM category WHERE id = category_id) AS category, assignment.due, student.school_id AS id,
    student.section, student.withdrawn, score.late_seconds, score.comment
FROM course JOIN student ON student.course_id = course.id JOIN assignment ON assignment.course_id = course.id
LEFT JOIN score ON score.student_id = student.id AND score.assignment_id = assignment.id;

------------------------------------------------------------------------------------------------------------------------
-- Dictionaries

CREATE TABLE dictionary (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    added_at TEXT NOT NULL,
    -- The title and licence that a published dictionary gives for itself.
    about TEXT NOT NULL,
    -- Of the pairs as they were imported, so that the same file is known again after entries have been edited.
    checksum INTEGER
) STRICT;

-- The dictionaries that translate, the lowest precedence number first. No id stands for the built-in one.
CREATE TABLE dictionary_in_use (
    precedence INTEGER PRIMARY KEY,
    dictionary_id INTEGER UNIQUE REFERENCES dictionary ON DELETE CASCADE
) STRICT;

-- A word and one of its translations; it serves both directions. Each side has a key (without case, accents or an
-- infinitive's "to") to find it by, and its grammar and usage notes. Among the sides that translate one text, a pinned
-- one comes first, then the highest weight, then the lowest position. Only published dictionaries have weights.
CREATE TABLE dictionary_pair (
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    position INTEGER NOT NULL,
    word TEXT NOT NULL,
    word_note TEXT NOT NULL,
    word_weight INTEGER,
    word_pinned INTEGER NOT NULL CHECK (word_pinned BETWEEN 0 AND 1),
    word_key TEXT NOT NULL,
    translation TEXT NOT NULL,
    translation_note TEXT NOT NULL,
    translation_weight INTEGER,
    translation_pinned INTEGER NOT NULL CHECK (translation_pinned BETWEEN 0 AND 1),
    translation_key TEXT NOT NULL,
    PRIMARY KEY (dictionary_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX dictionary_pair_word ON dictionary_pair (dictionary_id, word_key);
CREATE INDEX dictionary_pair_translation ON dictionary_pair (dictionary_id, translation_key);

CREATE VIEW dictionary_pairs AS
SELECT name AS dictionary, word, translation, nullif(word_note, '') AS word_note,
       nullif(translation_note, '') AS translation_note
FROM dictionary JOIN dictionary_pair ON dictionary_id = id;

------------------------------------------------------------------------------------------------------------------------
-- Words

CREATE TABLE word_list (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    added_at TEXT NOT NULL
) STRICT;

-- An entry is a line as it was typed, and may be empty.
CREATE TABLE word_list_entry (
    list_id INTEGER NOT NULL REFERENCES word_list ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (list_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE lexicon (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    added_at TEXT NOT NULL
) STRICT;

-- Words are in the letters a to z.
CREATE TABLE lexicon_word (
    lexicon_id INTEGER NOT NULL REFERENCES lexicon ON DELETE CASCADE,
    word TEXT NOT NULL,
    definition TEXT,
    PRIMARY KEY (lexicon_id, word)
) STRICT, WITHOUT ROWID;

-- Single words allowed or banned in a lexicon, which may be a built-in one.
CREATE TABLE lexicon_ruling (
    lexicon_key TEXT NOT NULL,
    word TEXT NOT NULL,
    allowed INTEGER NOT NULL CHECK (allowed BETWEEN 0 AND 1),
    PRIMARY KEY (lexicon_key, word)
) STRICT, WITHOUT ROWID;

-- No row means `classroom`.
CREATE TABLE lexicon_in_use (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    lexicon_key TEXT NOT NULL
) STRICT;

------------------------------------------------------------------------------------------------------------------------
-- Games

CREATE TABLE player (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL
) STRICT;

-- Every spelling that a player has gone by, in lower case, so that an old record still finds them after a merge.
CREATE TABLE player_spelling (
    name_key TEXT PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE game (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('word', 'board')),
    -- Played here, kept score for on a real board, imported from GCG, or only a score slip.
    origin TEXT NOT NULL CHECK (origin IN ('played', 'kept', 'imported', 'slip')),
    played_on TEXT,
    event TEXT,
    lexicon TEXT,
    challenge TEXT NOT NULL CHECK (challenge IN ('void', 'single', 'double', 'five-point')),
    ending TEXT NOT NULL CHECK (ending IN ('double', 'transfer')),
    -- 'other' is any tile set but the English one, or any board but the standard one.
    equipment TEXT NOT NULL CHECK (equipment IN ('standard', 'other')),
    -- Only where homeroom deals the tiles. The bag is whatever is on neither the board nor a rack.
    seed INTEGER,
    finished INTEGER NOT NULL CHECK (finished BETWEEN 0 AND 1),
    -- A hash of the players and the first turns, to find a game that comes in twice.
    opening INTEGER NOT NULL
) STRICT;
CREATE INDEX game_opening ON game (opening);

-- The score, bingos and best play sum up the turns, so that statistics need not read them.
CREATE TABLE game_seat (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    seat INTEGER NOT NULL CHECK (seat >= 1),
    player_id INTEGER NOT NULL REFERENCES player,
    level TEXT CHECK (level IN ('easy', 'medium', 'greedy', 'expert')),
    nickname TEXT,
    rack TEXT,
    score INTEGER NOT NULL,
    result TEXT CHECK (result IN ('win', 'tie', 'loss')),
    bingos INTEGER,
    best_word TEXT,
    best_points INTEGER,
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX game_seat_player ON game_seat (player_id, score);

CREATE TABLE game_turn (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    turn INTEGER NOT NULL CHECK (turn >= 1),
    seat INTEGER NOT NULL,
    -- word, play, exchange, pass, withdrawn, lost-challenge, challenge-bonus, went-out, tiles-left, time or resign
    action TEXT NOT NULL,
    rack TEXT,
    square TEXT,
    -- The whole main word. On a board, a small letter is a blank.
    word TEXT,
    -- The tiles laid (with a dot for each one played through), exchanged (or just how many) or left at the end.
    tiles TEXT,
    score INTEGER NOT NULL,
    total INTEGER NOT NULL,
    note TEXT,
    PRIMARY KEY (game_id, turn)
) STRICT, WITHOUT ROWID;

-- The lines of an imported record that say something of the whole game, such as its title.
CREATE TABLE game_tag (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;

CREATE VIEW game_results AS
SELECT game_id, kind, played_on, seat, name AS player, score, finished,
    result, event, origin, bingos, best_word, best_points
FROM game_seat JOIN game ON game.id = game_id JOIN player ON player.id = player_id;

-- The racks and exchanged tiles of a game that is still being played here are left out.
CREATE VIEW game_turns AS
SELECT game_id, kind, played_on, turn, seat, name AS player, action,
    iif(finished OR seed IS NULL, game_turn.rack, NULL) AS rack, square, word,
    iif(finished OR seed IS NULL OR action <> 'exchange', tiles, CAST(length(tiles) AS TEXT)) AS tiles,
    game_turn.score, total, note
FROM game_turn JOIN game_seat USING (game_id, seat) JOIN game ON game.id = game_id JOIN player ON player.id = player_id;

------------------------------------------------------------------------------------------------------------------------
-- Shapes

-- The user's shapes, each as the text that draws it. The gallery is built into the program and is not stored.
CREATE TABLE shapes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,  -- the name as it is matched: lower case, single spaces
    -- A Logo procedure of this name, Logo instructions alone, or an entry in Fractint's format.
    kind TEXT NOT NULL CHECK (kind IN ('procedure', 'drawing', 'l-system')),
    source TEXT NOT NULL,
    file TEXT,                      -- where this text came from; null if it was typed or edited here
    saved_at TEXT NOT NULL
) STRICT;

CREATE VIEW shape_library AS
SELECT name AS shape, kind, source, file, saved_at FROM shapes ORDER BY id;

------------------------------------------------------------------------------------------------------------------------
-- Frequency reports and joined texts

-- Counting a changed text again adds a version under the same name.
CREATE TABLE freq_report (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    version INTEGER NOT NULL CHECK (version > 0),
    -- The full path of each file or folder, a line each.
    source TEXT NOT NULL,
    bytes INTEGER NOT NULL CHECK (bytes >= 0),
    -- Whether accents were taken off before counting.
    folded INTEGER NOT NULL CHECK (folded BETWEEN 0 AND 1),
    counted_at TEXT NOT NULL,
    UNIQUE (name, version)
) STRICT;

-- The ways in which a report's text was counted. Every report has its letters.
CREATE TABLE freq_tally (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    report_id INTEGER NOT NULL REFERENCES freq_report ON DELETE CASCADE,
    unit TEXT NOT NULL CHECK (unit IN ('letters', 'bigrams', 'trigrams', 'words')),
    total INTEGER NOT NULL,
    UNIQUE (report_id, unit)
) STRICT;

-- Words are in lower case and the rest in capitals. Only A to Z have rows for a count of 0.
CREATE TABLE freq_count (
    tally_id INTEGER NOT NULL REFERENCES freq_tally ON DELETE CASCADE,
    item TEXT NOT NULL,
    frequency INTEGER NOT NULL CHECK (frequency >= 0),
    PRIMARY KEY (tally_id, item)
) STRICT, WITHOUT ROWID;

CREATE VIEW frequencies AS
SELECT r.name AS report, r.version, t.unit, c.item, c.frequency, 100.0 * c.frequency / max(t.total, 1) AS share,
       r.source, r.bytes, r.counted_at
FROM freq_report r JOIN freq_tally t ON t.report_id = r.id JOIN freq_count c ON c.tally_id = t.id;

CREATE TABLE joined (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    -- The manifest's full path.
    source TEXT NOT NULL,
    joined_at TEXT NOT NULL
) STRICT;

-- A part's text is empty or ends in a line end, so the whole is the parts end to end.
CREATE TABLE joined_part (
    joined_id INTEGER NOT NULL REFERENCES joined ON DELETE CASCADE,
    part INTEGER NOT NULL CHECK (part > 0),
    file TEXT NOT NULL,
    lines INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (joined_id, part)
) STRICT;

CREATE VIEW joined_texts AS
SELECT j.name, p.part, p.file, p.lines, p.text, j.source, j.joined_at
FROM joined j JOIN joined_part p ON p.joined_id = j.id;
