-- The gradebook, from format 1 to format 2. The comments on each table are in the schema.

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

CREATE TABLE mark (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES course ON DELETE CASCADE,
    text TEXT NOT NULL,
    state INTEGER NOT NULL CHECK (state BETWEEN 0 AND 3),
    percent INTEGER CHECK ((percent IS NOT NULL) = (state = 1))
) STRICT;

CREATE TABLE student_person (
    student_id INTEGER PRIMARY KEY REFERENCES student ON DELETE CASCADE,
    person INTEGER NOT NULL
) STRICT;

CREATE TABLE term_grade (
    student_id INTEGER NOT NULL REFERENCES student ON DELETE CASCADE,
    term_id INTEGER NOT NULL REFERENCES term ON DELETE CASCADE,
    percent INTEGER,
    letter TEXT,
    reported INTEGER NOT NULL,
    PRIMARY KEY (student_id, term_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE term_remark (
    student_id INTEGER NOT NULL REFERENCES student ON DELETE CASCADE,
    term_id INTEGER NOT NULL REFERENCES term ON DELETE CASCADE,
    override_letter TEXT,
    override_reason TEXT,
    comment TEXT,
    PRIMARY KEY (student_id, term_id)
) STRICT, WITHOUT ROWID;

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

ALTER TABLE course ADD year INTEGER;
ALTER TABLE course ADD archived INTEGER NOT NULL DEFAULT 0;

ALTER TABLE category ADD late_percent INTEGER;
ALTER TABLE category ADD late_unit INTEGER CHECK (late_unit > 0);
ALTER TABLE category ADD late_grace INTEGER;
ALTER TABLE category ADD late_floor INTEGER;

ALTER TABLE assignment ADD term_id INTEGER REFERENCES term ON DELETE SET NULL;
ALTER TABLE assignment ADD added_on TEXT;
ALTER TABLE assignment ADD replaced_by INTEGER REFERENCES assignment ON DELETE SET NULL;
UPDATE assignment SET added_on = (SELECT substr(at, 1, 10) FROM change_log WHERE change_log.id = added_by);

ALTER TABLE student ADD comment TEXT;
ALTER TABLE score ADD mark TEXT;
ALTER TABLE score ADD imported_mark TEXT;

DROP TRIGGER score_replaced;
DROP TRIGGER score_removed;
DROP TRIGGER student_changed;
DROP TRIGGER student_removed;
DROP TRIGGER assignment_removed;
ALTER TABLE score_history ADD old_mark TEXT;
ALTER TABLE score_history ADD new_mark TEXT;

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
CREATE TRIGGER student_changed AFTER UPDATE ON student
WHEN (old.name, old.school_id, old.login, old.email) IS NOT (new.name, new.school_id, new.login, new.email) BEGIN
    INSERT INTO student_history (student_id, course_id, name, school_id, login, email)
    VALUES (old.id, old.course_id, old.name, old.school_id, old.login, old.email);
END;
CREATE TRIGGER student_removed AFTER DELETE ON student BEGIN
    INSERT INTO student_history (student_id, course_id, name, school_id, login, email)
    VALUES (old.id, old.course_id, old.name, old.school_id, old.login, old.email);
END;
CREATE TRIGGER assignment_removed AFTER DELETE ON assignment BEGIN
    INSERT INTO assignment_history (assignment_id, course_id, title) VALUES (old.id, old.course_id, old.title);
END;

CREATE INDEX assignment_course ON assignment (course_id);
CREATE INDEX assignment_replaced ON assignment (replaced_by) WHERE replaced_by IS NOT NULL;
CREATE INDEX score_marked ON score (assignment_id) WHERE mark IS NOT NULL;
CREATE INDEX score_history_student ON score_history (student_id);

DROP VIEW grade_sheet;
CREATE VIEW assignment_period AS
SELECT id AS assignment_id, coalesce(term_id, (
    SELECT term.id FROM term
    WHERE term.course_id = assignment.course_id AND substr(coalesce(due, added_on), 1, 10) BETWEEN first_day AND last_day
)) AS term_id
FROM assignment;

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
