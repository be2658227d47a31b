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
    -- 'other' is any tile set that homeroom lacks, or any board but the standard one.
    equipment TEXT NOT NULL CHECK (equipment IN ('standard', 'other')),
    -- Only where homeroom deals the tiles. The bag is whatever is on neither the board nor a rack.
    seed INTEGER,
    finished INTEGER NOT NULL CHECK (finished BETWEEN 0 AND 1),
    -- A hash of the players and the first turns, to find a game that comes in twice.
    opening INTEGER NOT NULL,
    tile_set TEXT NOT NULL DEFAULT 'english'
) STRICT;
CREATE INDEX game_opening ON game (opening);

-- The score, bingos and best play sum up the turns, so that statistics need not read them.
CREATE TABLE game_seat (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    seat INTEGER NOT NULL CHECK (seat >= 1),
    player_id INTEGER NOT NULL REFERENCES player,
    level TEXT CHECK (level IN ('easy', 'medium', 'greedy', 'expert', 'champion')),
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
    -- A tile of several letters is in brackets: [CH].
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
    iif(finished OR seed IS NULL OR action <> 'exchange', tiles,
        -- Once any middle dot is gone, a tile in brackets is four characters.
        CAST(length(replace(tiles, '·', '')) - 3 * (length(tiles) - length(replace(tiles, '[', ''))) AS TEXT)) AS tiles,
    game_turn.score, total, note
FROM game_turn JOIN game_seat USING (game_id, seat) JOIN game ON game.id = game_id JOIN player ON player.id = player_id;
