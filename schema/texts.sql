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
