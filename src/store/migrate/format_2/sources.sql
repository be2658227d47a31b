-- Each source's own last word, from the one word that format 1 kept for all of them.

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

ALTER TABLE score ADD imported_source TEXT;
ALTER TABLE score ADD imported_change_id INTEGER;
ALTER TABLE score ADD stand_in_for TEXT;

-- The import that gave a word set the score, unless that has been edited since.
UPDATE score
SET imported_change_id = iif((state, earned) IS (imported_state, imported_earned), change_id, coalesce((
    SELECT old_change_id FROM score_history earlier
    WHERE (earlier.student_id, earlier.assignment_id, old_state, old_earned)
        IS (score.student_id, score.assignment_id, imported_state, imported_earned)
    ORDER BY id DESC LIMIT 1
), 0))
WHERE imported_state OR imported_late;

-- An import is known to be a system's if it brought in one of that system's columns, and no other file.
CREATE TEMP TABLE import_system (change_id INTEGER PRIMARY KEY, system TEXT);
INSERT INTO import_system (change_id, system)
SELECT change_id, min(system) FROM assignment_alias
WHERE system <> '' AND change_id IN (SELECT change_id FROM grade_import GROUP BY change_id HAVING count(*) = 1)
GROUP BY change_id;
UPDATE score
SET imported_source = coalesce((SELECT system FROM import_system WHERE change_id = imported_change_id), '?')
WHERE imported_change_id IS NOT NULL;
ALTER TABLE grade_import ADD source TEXT;
UPDATE grade_import SET source = (SELECT system FROM import_system WHERE import_system.change_id = grade_import.change_id);
DROP TABLE import_system;

-- A word that is in conflict had not been noted.
ALTER TABLE score_conflict RENAME TO old_conflict;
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
INSERT INTO score_conflict (student_id, assignment_id, state, earned, late_seconds, file, change_id, source, was_state,
    was_earned, was_late)
SELECT student_id, assignment_id, old.state, old.earned, old.late_seconds, file, old.change_id,
    coalesce(imported_source, '?'), coalesce(imported_state, 0), imported_earned, coalesce(imported_late, 0)
FROM old_conflict old LEFT JOIN score USING (student_id, assignment_id);
DROP TABLE old_conflict;
INSERT INTO score_word (student_id, assignment_id, change_id, source, state, earned, late_seconds)
SELECT student_id, assignment_id, change_id, source, state, earned, late_seconds FROM score_conflict;

ALTER TABLE assignment ADD only_percents INTEGER NOT NULL DEFAULT 0;
UPDATE assignment SET only_percents = 1
WHERE points = 100000000 AND imported_points IS NULL AND NOT points_assumed
    AND id IN (SELECT assignment_id FROM assignment_alias WHERE heading GLOB '*(Percentage)');

-- These belong to a column of scores, and were taken for Blackboard's way of naming a student.
DELETE FROM student_column
WHERE system = 'Blackboard' AND heading IN ('Grading Notes', 'Notes Format', 'Feedback to Learner', 'Feedback Format');
