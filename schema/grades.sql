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
