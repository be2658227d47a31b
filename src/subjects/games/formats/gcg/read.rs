//! From the lines of a file to a game, which is replayed as it is read.

use super::equipment::{NamedEquipment, named_equipment, shows_tiles_that_english_lacks};
use super::lines::{GcgLines, RackLine};
use super::turn_line::{TurnLine, UNKNOWN_RACK};
use crate::base::error::{Error, Notices, Result};
use crate::base::interrupt;
use crate::files::Source;
use crate::subjects::games::model::diagram::Diagram;
use crate::subjects::games::model::faces::with_certain_brackets;
use crate::subjects::games::model::game::{Game, GameTag};
use crate::subjects::games::model::settings::{Equipment, GameKind, GameOrigin};
use crate::subjects::games::model::turn::Action;
use crate::subjects::games::rules::replay::{Doubt, Replay};
use crate::subjects::words::tiles::TileSet;

/// With fewer turns than this, a slip in an English record's score could pass for other tiles.
const FEWEST_TURNS_TO_TELL_TILES: usize = 6;

pub fn is_gcg(source: &Source) -> Result<bool> {
    Ok(source.extension() == "gcg" || source.head()?.lines().any(is_only_seen_in_gcg))
}

fn is_only_seen_in_gcg(line: &str) -> bool {
    let line = line.trim_start();
    if let Some(turn) = line.strip_prefix('>') {
        return TurnLine::parse(0, turn).is_ok();
    }
    let start = line.get(.."#player1".len());
    start.is_some_and(|start| start.eq_ignore_ascii_case("#player1"))
}

/// Its scores stand, with a warning where the board says otherwise. An impossible record is
/// refused.
pub fn read(file: &str, text: &str, notices: &mut Notices) -> Result<Game> {
    let mut lines = GcgLines::default();
    for (text, line) in text.lines().zip(1..) {
        interrupt::check()?;
        let doubt = lines.take(line, text);
        if let Some(doubt) = doubt.map_err(|error| error.at_line(line).in_file(file))? {
            notices.warn(format!("{file}, line {line}: {doubt}"));
        }
    }

    let Replayed { mut game, doubts } =
        replay_with_its_tiles(&lines).map_err(|error| error.in_file(file))?;
    for (line, doubt) in doubts {
        notices.warn(format!("{file}, line {line}: {doubt}"));
    }
    add_racks(&lines.racks, &mut game);
    add_tags(lines.tags, &mut game);

    if game.equipment == Equipment::Other {
        spell_out_words(&mut game);
        notices.note(format!(
            "{file} uses other tiles or another board, so its scores were not checked"
        ));
    }
    Ok(game)
}

struct Replayed {
    game: Game,
    /// Each with its line.
    doubts: Vec<(usize, Doubt)>,
}

fn replay_with_its_tiles(lines: &GcgLines) -> Result<Replayed> {
    match named_equipment(&lines.tags) {
        NamedEquipment::Other => replay(lines, None),
        NamedEquipment::Tiles(tile_set) if !tile_set.is_english() => {
            // Programs differ in how they write such tiles, and some give Ñ or CH a digit.
            replay(lines, Some(tile_set)).or_else(|_| replay(lines, None))
        }
        _ if shows_tiles_that_english_lacks(lines) => match replay_with_tiles_that_fit(lines) {
            Some(replayed) => Ok(replayed),
            None => replay(lines, None),
        },
        NamedEquipment::Unsaid if lines.turns.len() >= FEWEST_TURNS_TO_TELL_TILES => {
            match replay_with_tiles_that_fit(lines) {
                Some(replayed) => Ok(replayed),
                None => replay(lines, Some(TileSet::english())),
            }
        }
        _ => replay(lines, Some(TileSet::english())),
    }
}

/// With the first set that gives every score as it is recorded.
fn replay_with_tiles_that_fit(lines: &GcgLines) -> Option<Replayed> {
    TileSet::all()
        .filter_map(|tile_set| replay(lines, Some(tile_set)).ok())
        .find(|replayed| replayed.doubts.is_empty())
}

/// With no tile set, only the order of the turns and the totals are checked.
fn replay(lines: &GcgLines, tile_set: Option<TileSet>) -> Result<Replayed> {
    let mut game = Game::new(GameKind::Board, GameOrigin::Imported, lines.seats()?)?;
    match tile_set {
        Some(tile_set) => game.tile_set = tile_set,
        None => game.equipment = Equipment::Other,
    }
    let mut replay = Replay::start(&game);
    let mut doubts = Vec::new();
    for turn in &lines.turns {
        interrupt::check()?;
        let doubt = add_turn(turn, &mut game, &mut replay);
        if let Some(doubt) = doubt.map_err(|error| error.at_line(turn.line))? {
            doubts.push((turn.line, doubt));
        }
    }
    game.finished = replay.is_settled() || lines.was_stopped;
    Ok(Replayed { game, doubts })
}

fn add_turn(line: &TurnLine, game: &mut Game, replay: &mut Replay) -> Result<Option<Doubt>> {
    let seat = seat_for(line, game, replay)?;
    let total = line.total;
    let mut turn = line.turn.clone();
    if !game.tile_set.is_english() {
        turn.rack = with_certain_brackets(&turn.rack, game.tile_set);
        turn.tiles = with_certain_brackets(&turn.tiles, game.tile_set);
    }
    turn.seat = seat;
    turn.note.truncate(turn.note.trim_end().len());
    let before = game.seats[seat].score;
    // Some programs write a withdrawal as +0, and lower only the total.
    if turn.action == Action::Withdrawn && turn.score == 0 {
        turn.score = total - before;
    }

    let doubt = replay.step(&turn)?;
    let sum = before + turn.score;
    let is_our_note = matches!(turn.action, Action::Resign | Action::Correction);
    if !is_our_note && sum != total {
        let score = turn.score;
        let cause = format!("the total is {total}, but {before} and {score:+} make {sum}");
        return Err(Error::new(cause));
    }
    // However the play was written, it is stored in one way.
    if turn.action == Action::Play
        && let Some(play) = replay.latest.as_ref().and_then(|latest| latest.play)
    {
        turn.write_play(&play);
    }
    game.push(turn);
    Ok(doubt)
}

/// Players who share a nickname are told apart by its case, then by totals, then by turn order.
fn seat_for(line: &TurnLine, game: &Game, replay: &Replay) -> Result<usize> {
    let expected = if line.turn.action.is_a_move() {
        Some(replay.to_move)
    } else {
        game.turns.last().map(|turn| turn.seat)
    };
    let likeliest = game
        .seats
        .iter()
        .enumerate()
        .filter(|(_, seat)| seat.nickname.eq_ignore_ascii_case(line.nickname))
        .max_by_key(|&(index, seat)| {
            let is_exact = seat.nickname == line.nickname;
            let adds_up = seat.score + line.turn.score == line.total;
            (is_exact, adds_up, Some(index) == expected)
        });
    let Some((index, _)) = likeliest else {
        let cause = format!("no #player line has the nickname {}", line.nickname);
        return Err(Error::new(cause));
    };
    Ok(index)
}

fn add_racks(racks: &[Option<RackLine>], game: &mut Game) {
    for (index, (seat, rack)) in game.seats.iter_mut().zip(racks).enumerate() {
        let Some(rack) = rack else {
            continue;
        };
        let later_turns = &game.turns[rack.turns_before..];
        let is_out_of_date = later_turns.iter().any(|turn| turn.seat == index);
        if !is_out_of_date && rack.tiles != UNKNOWN_RACK {
            seat.rack = rack.tiles.to_uppercase();
        }
    }
}

fn add_tags(tags: Vec<GameTag>, game: &mut Game) {
    for mut tag in tags {
        if tag.name == "lexicon" {
            game.lexicon = Some(tag.value).filter(|name| !name.is_empty());
        } else {
            tag.value.truncate(tag.value.trim_end().len());
            game.tags.push(tag);
        }
    }
}

/// Finds the words of a game that cannot be replayed on our board with tiles that we know.
fn spell_out_words(game: &mut Game) {
    let mut diagram = Diagram::default();
    for index in 0..game.turns.len() {
        let was_withdrawn = game.was_withdrawn(index);
        let turn = &mut game.turns[index];
        if turn.action == Action::Play {
            turn.word = diagram.spell(turn);
            if !was_withdrawn {
                diagram.lay(turn);
            }
        }
    }
}
