//! From the lines of a file to a game, which is replayed as it is read.

use super::equipment::equipment_of;
use super::lines::{GcgLines, RackLine};
use super::turn_line::TurnLine;
use crate::base::error::{Error, Notices, Result};
use crate::base::interrupt;
use crate::files::Source;
use crate::subjects::games::model::diagram::Diagram;
use crate::subjects::games::model::game::{Game, GameTag};
use crate::subjects::games::model::settings::{Equipment, GameKind, GameOrigin};
use crate::subjects::games::model::turn::Action;
use crate::subjects::games::rules::replay::{Doubt, Replay};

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
        report(lines.take(line, text), file, line, notices)?;
    }

    let mut game = empty_game(&lines).map_err(|error| error.in_file(file))?;
    let mut replay = Replay::start(&game);
    for turn in lines.turns {
        let line = turn.line;
        report(add_turn(turn, &mut game, &mut replay), file, line, notices)?;
    }
    game.finished = replay.is_settled() || lines.was_stopped;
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

/// Gives a line's error or doubt its place in the file.
fn report(
    outcome: Result<Option<Doubt>>,
    file: &str,
    line: usize,
    notices: &mut Notices,
) -> Result<()> {
    let doubt = outcome.map_err(|error| error.at_line(line).in_file(file))?;
    if let Some(doubt) = doubt {
        notices.warn(format!("{file}, line {line}: {doubt}"));
    }
    interrupt::check()
}

fn empty_game(lines: &GcgLines) -> Result<Game> {
    let mut game = Game::new(GameKind::Board, GameOrigin::Imported, lines.seats()?)?;
    game.equipment = equipment_of(lines);
    Ok(game)
}

fn add_turn(line: TurnLine, game: &mut Game, replay: &mut Replay) -> Result<Option<Doubt>> {
    let seat = seat_for(&line, game, replay)?;
    let TurnLine {
        mut turn, total, ..
    } = line;
    turn.seat = seat;
    turn.note.truncate(turn.note.trim_end().len());
    let before = game.seats[seat].score;
    // Some programs write a withdrawal as +0, and lower only the total.
    if turn.action == Action::Withdrawn && turn.score == 0 {
        turn.score = total - before;
    }

    let doubt = replay.step(&turn)?;
    let sum = before + turn.score;
    if turn.action != Action::Resign && sum != total {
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
        if !is_out_of_date {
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

/// Finds the words of a game that cannot be replayed on a board of English tiles.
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
