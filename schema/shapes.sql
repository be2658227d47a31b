-- Shapes

-- The user's shapes, each as the text that draws it. The gallery is built into the program and is not stored.
CREATE TABLE shapes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,  -- the name as it is matched: lower case, single spaces
    -- A Logo procedure of this name, Logo instructions alone, an entry in Fractint's format, or the marks that Python drew.
    kind TEXT NOT NULL CHECK (kind IN ('procedure', 'drawing', 'l-system', 'recording')),
    source TEXT NOT NULL,
    file TEXT,                      -- where this text came from; null if it was typed or edited here
    saved_at TEXT NOT NULL
) STRICT;

CREATE VIEW shape_library AS
SELECT name AS shape, kind, source, file, saved_at FROM shapes ORDER BY id;
