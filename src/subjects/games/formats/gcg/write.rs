//! A board game as GCG.

use super::lines::{CORRECTED_NOTE, RESIGNED_NOTE, STOPPED_NOTE};
use super::turn_line::UNKNOWN_RACK;
use crate::subjects::games::model::faces::{faces, push_face};
use crate::subjects::games::model::game::Game;
use crate::subjects::games::model::play::PLAYED_THROUGH;
use crate::subjects::games::model::turn::{Action, Turn};

pub fn write(game: &Game) -> String {
    let nicknames = distinct_nicknames(game);
    let mut out = String::new();
    write_pragma(&mut out, "character-encoding", "UTF-8");
    for (index, seat) in game.seats.iter().enumerate() {
        let names = format!("{} {}", nicknames[index], seat.player);
        write_pragma(&mut out, &format!("player{}", index + 1), &names);
    }
    if let Some(lexicon) = &game.lexicon {
        write_pragma(&mut out, "lexicon", lexicon);
    }
    let names_its_tiles = game.tags.iter().any(|tag| tag.name == "tile-distribution");
    if !game.tile_set.is_english() && !names_its_tiles {
        write_pragma(&mut out, "tile-distribution", game.tile_set.name());
    }
    for tag in &game.tags {
        write_pragma(&mut out, &tag.name, &tag.value);
    }

    for (index, (turn, total)) in game.turns_with_totals().enumerate() {
        let rack = written_rack(&game.turns, index);
        write_turn(&mut out, turn, &nicknames[turn.seat], &rack, total);
    }

    if !game.finished {
        write_racks(&mut out, game);
    } else if !game.turns.iter().any(|turn| turn.action.counts_leftovers()) {
        write_pragma(&mut out, "note", STOPPED_NOTE);
    }
    out
}

fn distinct_nicknames(game: &Game) -> Vec<String> {
    let mut nicknames = Vec::new();
    for seat in &game.seats {
        let name = if seat.nickname.is_empty() {
            &seat.player
        } else {
            &seat.nickname
        };
        let mut nickname = name.replace([' ', ':'], "_");
        while nicknames.contains(&nickname) {
            nickname.push('_');
        }
        nicknames.push(nickname);
    }
    nicknames
}

/// A value of several lines repeats the pragma for each.
fn write_pragma(out: &mut String, name: &str, value: &str) {
    for line in value.split('\n') {
        out.push_str(format!("#{name} {line}").trim_end());
        out.push('\n');
    }
}

fn write_turn(out: &mut String, turn: &Turn, nickname: &str, rack: &str, total: i64) {
    let written_move = match turn.action {
        Action::Play | Action::Word => format!("{} {}", turn.square, turn.tiles),
        Action::Exchange | Action::Pass | Action::LostChallenge => format!("-{}", turn.tiles),
        Action::Withdrawn => "--".into(),
        Action::ChallengeBonus => "(challenge)".into(),
        Action::Time => "(time)".into(),
        Action::WentOut | Action::TilesLeft => format!("({})", turn.tiles),
        Action::Correction => {
            let note = format!("{CORRECTED_NOTE}{nickname} {:+}", turn.score);
            return write_pragma(out, "note", &note);
        }
        Action::Resign => return write_pragma(out, "note", &format!("{RESIGNED_NOTE}{nickname}")),
    };
    let score = turn.score;
    out.push_str(&format!(
        ">{nickname}: {rack} {written_move} {score:+} {total}\n"
    ));
    if !turn.note.is_empty() {
        write_pragma(out, "note", &turn.note);
    }
}

/// Other programs want a rack before any move, so an unknown one is written as the tiles that the
/// move shows.
fn written_rack(turns: &[Turn], index: usize) -> String {
    let turn = &turns[index];
    if !turn.rack.is_empty() {
        return turn.rack.clone();
    }
    match turn.action {
        Action::Play => tiles_laid(turn),
        Action::Withdrawn if index > 0 => written_rack(turns, index - 1),
        Action::Exchange if turn.tiles.parse::<usize>().is_err() => turn.tiles.clone(),
        Action::Exchange | Action::Pass | Action::LostChallenge => UNKNOWN_RACK.into(),
        _ => String::new(),
    }
}

fn tiles_laid(play: &Turn) -> String {
    let mut rack = String::new();
    for face in faces(&play.tiles).filter(|&face| face != PLAYED_THROUGH) {
        let is_blank = face.starts_with(char::is_lowercase);
        push_face(&mut rack, if is_blank { "?" } else { face });
    }
    rack
}

fn write_racks(out: &mut String, game: &Game) {
    for (seat, number) in game.seats.iter().zip(1..) {
        if !seat.rack.is_empty() {
            write_pragma(out, &format!("rack{number}"), &seat.rack);
        }
    }
}
