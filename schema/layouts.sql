-- What the user has said about the layout of a course's files, for next week's.

-- A column is known by its heading, in lower case. A row's label may be a student's name, so only its checksum is kept.
-- system is empty for a file that no learning system wrote.
CREATE TABLE course_layout (
    course_id INTEGER NOT NULL REFERENCES course ON DELETE CASCADE,
    system TEXT NOT NULL,
    part TEXT NOT NULL CHECK (part IN ('column', 'row')),
    label TEXT NOT NULL,
    role TEXT NOT NULL,
    PRIMARY KEY (course_id, system, part, label)
) STRICT, WITHOUT ROWID;
