//! A board game as GCG.

use super::lines::{RESIGNED_NOTE, STOPPED_NOTE};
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
    for tag in &game.tags {
        write_pragma(&mut out, &tag.name, &tag.value);
    }

    for (turn, total) in game.turns_with_totals() {
        write_turn(&mut out, turn, &nicknames[turn.seat], total);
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

fn write_turn(out: &mut String, turn: &Turn, nickname: &str, total: i64) {
    let written_move = match turn.action {
        Action::Play | Action::Word => format!("{} {}", turn.square, turn.tiles),
        Action::Exchange | Action::Pass | Action::LostChallenge => format!("-{}", turn.tiles),
        Action::Withdrawn => "--".into(),
        Action::ChallengeBonus => "(challenge)".into(),
        Action::Time => "(time)".into(),
        Action::WentOut | Action::TilesLeft => format!("({})", turn.tiles),
        Action::Resign => return write_pragma(out, "note", &format!("{RESIGNED_NOTE}{nickname}")),
    };
    let rack = written_rack(turn);
    let score = turn.score;
    out.push_str(&format!(
        ">{nickname}: {rack} {written_move} {score:+} {total}\n"
    ));
    if !turn.note.is_empty() {
        write_pragma(out, "note", &turn.note);
    }
}

/// Other programs want a rack before a play, so an unknown one is written as the tiles laid.
fn written_rack(turn: &Turn) -> String {
    if !turn.rack.is_empty() || turn.action != Action::Play || turn.tiles.contains('[') {
        return turn.rack.clone();
    }
    let laid = turn.tiles.replace(PLAYED_THROUGH, "");
    laid.replace(char::is_lowercase, "?")
}

fn write_racks(out: &mut String, game: &Game) {
    for (seat, number) in game.seats.iter().zip(1..) {
        if !seat.rack.is_empty() {
            write_pragma(out, &format!("rack{number}"), &seat.rack);
        }
    }
}
