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
    added_at TEXT NOT NULL,
    tile_set TEXT NOT NULL DEFAULT 'english'
) STRICT;

-- Words are in lower case, with only those accents that the lexicon's tiles have.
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
