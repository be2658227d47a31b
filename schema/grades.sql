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
    slip_days INTEGER NOT NULL DEFAULT 0,
    -- The one in which its school year starts.
    year INTEGER,
    archived INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A term with rows in term_part is made of those. Any other is a marking period, which may have dates.
CREATE TABLE term (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES course ON DELETE CASCADE,
    name TEXT NOT NULL,
    first_day TEXT,
    last_day TEXT CHECK ((last_day IS NULL) = (first_day IS NULL)),
    closed_on TEXT,
    in_use INTEGER NOT NULL
) STRICT;

CREATE TABLE term_part (
    term_id INTEGER NOT NULL REFERENCES term ON DELETE CASCADE,
    position INTEGER NOT NULL,
    part_id INTEGER NOT NULL REFERENCES term ON DELETE CASCADE,
    weight INTEGER NOT NULL CHECK (weight >= 0),
    PRIMARY KEY (term_id, position)
) STRICT, WITHOUT ROWID;

-- The teacher's own marks. One that is graded counts as its percent of the points.
CREATE TABLE mark (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES course ON DELETE CASCADE,
    text TEXT NOT NULL,
    state INTEGER NOT NULL CHECK (state BETWEEN 0 AND 3),
    percent INTEGER CHECK ((percent IS NOT NULL) = (state = 1))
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
    added_by INTEGER NOT NULL,
    -- Null, unless its late policy differs from the course's.
    late_percent INTEGER,
    late_unit INTEGER CHECK (late_unit > 0),
    late_grace INTEGER,
    late_floor INTEGER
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
    added_by INTEGER NOT NULL,
    -- The period that it was put in by name. See assignment_period.
    term_id INTEGER REFERENCES term ON DELETE SET NULL,
    added_on TEXT,
    -- The assignment whose percent stands in for this one's, where it is higher.
    replaced_by INTEGER REFERENCES assignment ON DELETE SET NULL,
    -- Its scores came as percents, and nobody has said of how many points.
    only_percents INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX assignment_course ON assignment (course_id);
CREATE INDEX assignment_replaced ON assignment (replaced_by) WHERE replaced_by IS NOT NULL;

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
    added_by INTEGER NOT NULL,
    comment TEXT
) STRICT;
CREATE INDEX student_course ON student (course_id);

-- The user's own word on who is who. Students with one number here are one person, and those with two are not.
CREATE TABLE student_person (
    student_id INTEGER PRIMARY KEY REFERENCES student ON DELETE CASCADE,
    person INTEGER NOT NULL
) STRICT;

-- What a closed term stored. It was not reported for a student who was not then enrolled.
CREATE TABLE term_grade (
    student_id INTEGER NOT NULL REFERENCES student ON DELETE CASCADE,
    term_id INTEGER NOT NULL REFERENCES term ON DELETE CASCADE,
    percent INTEGER,
    letter TEXT,
    reported INTEGER NOT NULL,
    PRIMARY KEY (student_id, term_id)
) STRICT, WITHOUT ROWID;

-- The teacher's words on a student's term. Those on the whole course are in student.
CREATE TABLE term_remark (
    student_id INTEGER NOT NULL REFERENCES student ON DELETE CASCADE,
    term_id INTEGER NOT NULL REFERENCES term ON DELETE CASCADE,
    override_letter TEXT,
    override_reason TEXT,
    comment TEXT,
    PRIMARY KEY (student_id, term_id)
) STRICT, WITHOUT ROWID;

-- No row means ungraded. A score that was given as a mark holds what the mark is worth, and follows it until its term
-- is closed. The imported_ columns are its first row of score_word, kept here so that a new score is one row.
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
    mark TEXT,
    imported_mark TEXT,
    imported_source TEXT,
    imported_change_id INTEGER,
    -- The source that gave no score, and whose N/A or the like this one was filled in for.
    stand_in_for TEXT,
    PRIMARY KEY (student_id, assignment_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX score_marked ON score (assignment_id) WHERE mark IS NOT NULL;

-- What a source said of a score, each time that it said something new. Its last word tells its changes from ours. A
-- source is a system's name, '' for plain files, 'sheet N' for a row of exported_sheet_history, or '?' if not known.
CREATE TABLE score_word (
    student_id INTEGER NOT NULL REFERENCES student ON DELETE CASCADE,
    assignment_id INTEGER NOT NULL REFERENCES assignment ON DELETE CASCADE,
    change_id INTEGER NOT NULL,
    source TEXT NOT NULL,
    state INTEGER NOT NULL,
    earned INTEGER,
    late_seconds INTEGER NOT NULL,
    mark TEXT,
    PRIMARY KEY (student_id, assignment_id, change_id, source)
) STRICT, WITHOUT ROWID;

-- Attempts after the first, from 2. The last one's `keep` says which counts. A cap is a percent.
CREATE TABLE retake (
    student_id INTEGER NOT NULL REFERENCES student ON DELETE CASCADE,
    assignment_id INTEGER NOT NULL REFERENCES assignment ON DELETE CASCADE,
    attempt INTEGER NOT NULL,
    earned INTEGER NOT NULL,
    mark TEXT,
    late_seconds INTEGER NOT NULL,
    keep TEXT NOT NULL CHECK (keep IN ('higher', 'latest', 'mean')),
    cap INTEGER,
    change_id INTEGER NOT NULL,
    PRIMARY KEY (student_id, assignment_id, attempt)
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

-- What a file says of a score that was also changed here, until the user settles it. The was_ columns are what
-- both started from.
CREATE TABLE score_conflict (
    student_id INTEGER NOT NULL REFERENCES student ON DELETE CASCADE,
    assignment_id INTEGER NOT NULL REFERENCES assignment ON DELETE CASCADE,
    state INTEGER NOT NULL,
    earned INTEGER,
    late_seconds INTEGER NOT NULL,
    file TEXT NOT NULL,
    change_id INTEGER NOT NULL,
    mark TEXT,
    source TEXT NOT NULL,
    was_state INTEGER NOT NULL,
    was_earned INTEGER,
    was_late INTEGER NOT NULL,
    was_mark TEXT,
    PRIMARY KEY (student_id, assignment_id, source)
) STRICT, WITHOUT ROWID;

-- Each file that a course has taken in. The fingerprint is of its students and scores, not of its bytes.
CREATE TABLE grade_import (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES course ON DELETE CASCADE,
    change_id INTEGER NOT NULL,
    path TEXT NOT NULL,
    fingerprint INTEGER,
    -- As in score_word, or NULL if it is not known.
    source TEXT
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
    change_id INTEGER,
    old_mark TEXT,
    new_mark TEXT
) STRICT;
CREATE INDEX score_history_student ON score_history (student_id);
CREATE TRIGGER score_replaced AFTER UPDATE ON score
WHEN (old.state, old.earned, old.late_seconds, old.mark) IS NOT (new.state, new.earned, new.late_seconds, new.mark) BEGIN
    INSERT INTO score_history (student_id, assignment_id, old_state, old_earned, old_late, old_mark, old_change_id,
        new_state, new_earned, new_late, new_mark, change_id)
    VALUES (old.student_id, old.assignment_id, old.state, old.earned, old.late_seconds, old.mark, old.change_id,
        new.state, new.earned, new.late_seconds, new.mark, (SELECT change_id FROM open_change_log));
END;
CREATE TRIGGER score_removed AFTER DELETE ON score BEGIN
    INSERT INTO score_history (student_id, assignment_id, old_state, old_earned, old_late, old_mark, old_change_id,
        change_id)
    VALUES (old.student_id, old.assignment_id, old.state, old.earned, old.late_seconds, old.mark, old.change_id,
        (SELECT change_id FROM open_change_log));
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
    INSERT INTO student_history (student_id, course_id, name, school_id, login, email)
    VALUES (old.id, old.course_id, old.name, old.school_id, old.login, old.email);
END;
CREATE TRIGGER student_removed AFTER DELETE ON student BEGIN
    INSERT INTO student_history (student_id, course_id, name, school_id, login, email)
    VALUES (old.id, old.course_id, old.name, old.school_id, old.login, old.email);
END;

CREATE TABLE assignment_history (
    id INTEGER PRIMARY KEY,
    assignment_id INTEGER NOT NULL,
    course_id INTEGER NOT NULL,
    title TEXT NOT NULL
) STRICT;
CREATE TRIGGER assignment_removed AFTER DELETE ON assignment BEGIN
    INSERT INTO assignment_history (assignment_id, course_id, title) VALUES (old.id, old.course_id, old.title);
END;

-- Each curved or penalised score that was exported. A system hands it back, and it must not be taken for a raw one.
CREATE TABLE exported_score_history (
    student_id INTEGER NOT NULL,
    assignment_id INTEGER NOT NULL,
    earned INTEGER NOT NULL,
    PRIMARY KEY (student_id, assignment_id, earned)
) STRICT, WITHOUT ROWID;

-- The latest few of each course's own sheets that were exported, with no path for standard output, and what they held.
CREATE TABLE exported_sheet_history (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL,
    path TEXT
) STRICT;

CREATE TABLE exported_word_history (
    sheet_id INTEGER NOT NULL REFERENCES exported_sheet_history ON DELETE CASCADE,
    student_id INTEGER NOT NULL,
    assignment_id INTEGER NOT NULL,
    state INTEGER NOT NULL,
    earned INTEGER,
    late_seconds INTEGER NOT NULL,
    mark TEXT,
    PRIMARY KEY (sheet_id, student_id, assignment_id)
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

-- The period of each assignment: the one it was put in, or else the one that holds its due day, or the day it was added.
CREATE VIEW assignment_period AS
SELECT id AS assignment_id, coalesce(term_id, (
    SELECT term.id FROM term
    WHERE term.course_id = assignment.course_id AND substr(coalesce(due, added_on), 1, 10) BETWEEN first_day AND last_day
)) AS term_id
FROM assignment;

-- A row for every student and assignment of every course, with raw scores as ordinary numbers.
CREATE VIEW grade_sheet AS
SELECT course.name AS course, student.name AS student, assignment.title AS assignment, score.earned / 1e6 AS score,
    assignment.points / 1e6 AS points,
    CASE score.state WHEN 1 THEN 'graded' WHEN 2 THEN 'missing' WHEN 3 THEN 'excused' ELSE 'ungraded' END AS status,
    (SELECT name FROM category WHERE id = category_id) AS category, assignment.due, student.school_id AS id,
    student.section, student.withdrawn, score.late_seconds, score.comment, course.year,
    (SELECT name FROM assignment_period period JOIN term ON term.id = period.term_id
     WHERE period.assignment_id = assignment.id) AS term,
    score.mark
FROM course JOIN student ON student.course_id = course.id JOIN assignment ON assignment.course_id = course.id
LEFT JOIN score ON score.student_id = student.id AND score.assignment_id = assignment.id;

CREATE VIEW retakes AS
SELECT year, course.name AS course, student.name AS student, school_id AS id, title AS assignment, attempt,
    earned / 1e6 AS score, points / 1e6 AS points, late_seconds, keep, cap / 1e6 AS cap, mark
FROM retake JOIN student ON student.id = student_id JOIN assignment ON assignment.id = assignment_id
JOIN course ON course.id = student.course_id;

CREATE VIEW closed_grades AS
SELECT year, course.name AS course, term.name AS term, student.name AS student, school_id AS id,
    percent / 1e6 AS percent, letter, closed_on
FROM term_grade JOIN student ON student.id = student_id JOIN term ON term.id = term_id
JOIN course ON course.id = term.course_id
WHERE reported OR NOT withdrawn;
