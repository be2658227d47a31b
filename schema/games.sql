-- Games

CREATE TABLE player (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    start_rating INTEGER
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
    -- An event's name, exactly as the table `event` has it.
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
    tile_set TEXT NOT NULL DEFAULT 'english',
    round INTEGER CHECK (round >= 1),
    -- A word game may end after so many rounds, and may refuse a word that has been played in it.
    word_rounds INTEGER CHECK (word_rounds >= 1),
    no_repeats INTEGER NOT NULL DEFAULT 0 CHECK (no_repeats BETWEEN 0 AND 1)
) STRICT;
CREATE INDEX game_opening ON game (opening);
CREATE INDEX game_event ON game (event, round);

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
    -- word, play, exchange, pass, withdrawn, lost-challenge, challenge-bonus, went-out, tiles-left, time, resign
    -- or correction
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
CREATE INDEX game_resignation ON game_turn (game_id) WHERE action = 'resign';

-- The lines of an imported record that say something of the whole game, such as its title.
CREATE TABLE game_tag (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE event (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    rounds INTEGER CHECK (rounds >= 1),
    -- The spread that a bye wins and a forfeit loses.
    bye INTEGER NOT NULL DEFAULT 50 CHECK (bye >= 1),
    -- The most that a game adds to a spread, for each round: '200,700'. The last holds for later rounds too.
    caps TEXT
) STRICT;

-- The latest that still exists is the one that `event` acts on. Naming an event is no step for undo.
CREATE TABLE event_named_log (
    id INTEGER PRIMARY KEY,
    event_id INTEGER NOT NULL
) STRICT;

-- Whoever has a game or a bye in an event is in it too, with or without a row here.
CREATE TABLE event_entrant (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id INTEGER NOT NULL REFERENCES event ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES player,
    division TEXT,
    -- As it was on entering.
    rating INTEGER,
    withdrawn INTEGER NOT NULL CHECK (withdrawn BETWEEN 0 AND 1),
    UNIQUE (player_id, event_id)
) STRICT;

-- Its result is the game that these two have in this event and round.
CREATE TABLE event_pairing (
    event_id INTEGER NOT NULL REFERENCES event ON DELETE CASCADE,
    round INTEGER NOT NULL CHECK (round >= 1),
    board INTEGER NOT NULL CHECK (board >= 1),
    first_id INTEGER NOT NULL REFERENCES player,
    second_id INTEGER NOT NULL REFERENCES player CHECK (second_id <> first_id),
    -- A file may not say who started.
    start_known INTEGER NOT NULL CHECK (start_known BETWEEN 0 AND 1),
    PRIMARY KEY (event_id, round, first_id)
) STRICT, WITHOUT ROWID;

-- A round with no game: won if the spread is above 0, forfeited if it is below, and otherwise sat out.
CREATE TABLE bye (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES player,
    event_id INTEGER REFERENCES event ON DELETE CASCADE,
    round INTEGER CHECK (round >= 1),
    played_on TEXT,
    spread INTEGER NOT NULL
) STRICT;

-- The file that a result came from, and the scores that it gave, in seat order: '312 287'.
CREATE TABLE game_source (
    game_id INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE,
    file TEXT NOT NULL,
    scores TEXT NOT NULL
) STRICT;

CREATE VIEW game_results AS
SELECT game_id, kind, played_on, seat, name AS player, score, finished,
    result, event, origin, bingos, best_word, best_points, round, level IS NOT NULL AS computer
FROM game_seat JOIN game ON game.id = game_id JOIN player ON player.id = player_id;

-- The racks and exchanged tiles of a game that is still being played here are left out.
CREATE VIEW game_turns AS
SELECT game_id, kind, played_on, turn, seat, name AS player, action,
    iif(finished OR seed IS NULL, game_turn.rack, NULL) AS rack, square, word,
    iif(finished OR seed IS NULL OR action <> 'exchange', tiles,
        -- Once any middle dot is gone, a tile in brackets is four characters.
        CAST(length(replace(tiles, '·', '')) - 3 * (length(tiles) - length(replace(tiles, '[', ''))) AS TEXT)) AS tiles,
    game_turn.score, total, note,
    action = 'play' AND 'withdrawn' IS (
        SELECT later.action FROM game_turn AS later
        WHERE later.game_id = game_turn.game_id AND later.turn > game_turn.turn AND later.action IN ('play', 'withdrawn')
        ORDER BY later.turn LIMIT 1) AS withdrawn,
    event, round
FROM game_turn JOIN game_seat USING (game_id, seat) JOIN game ON game.id = game_id JOIN player ON player.id = player_id;

CREATE VIEW event_pairings AS
SELECT event.name AS event, round, board, first.name AS first, second.name AS second, start_known
FROM event_pairing JOIN event ON event.id = event_id
    JOIN player AS first ON first.id = first_id JOIN player AS second ON second.id = second_id;

CREATE VIEW event_byes AS
SELECT event.name AS event, round, played_on, player.name AS player, spread
FROM bye JOIN player ON player.id = player_id LEFT JOIN event ON event.id = event_id;
