-- Dictionaries

CREATE TABLE dictionary (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    added_at TEXT NOT NULL,
    -- The title and licence that a published dictionary gives for itself.
    about TEXT NOT NULL,
    -- Of the pairs as they were imported, so that the same file is known again after entries have been edited.
    checksum INTEGER,
    -- Two-letter codes, where the languages are known.
    word_language TEXT,
    translation_language TEXT,
    -- It is the built-in dictionary with the user's changes, and only the changes are stored.
    has_built_in_words INTEGER NOT NULL DEFAULT 0 CHECK (has_built_in_words BETWEEN 0 AND 1)
) STRICT;

-- The built-in pairs that have been taken out of such a dictionary.
CREATE TABLE dictionary_removed_pair (
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    word TEXT NOT NULL,
    translation TEXT NOT NULL,
    PRIMARY KEY (dictionary_id, word, translation)
) STRICT, WITHOUT ROWID;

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
