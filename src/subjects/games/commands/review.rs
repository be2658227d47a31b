//! `game review`, of one game.

use super::analysis::QuickFlag;
use super::{course, current, narration, season};
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted, listed};
use crate::base::progress::Progress;
use crate::cli::Session;
use crate::cli::filters::Period;
use crate::picture::{self, Sheet};
use crate::report::{Cell, Column, Report, Tone, row};
use crate::subjects::games::engine::{Appraisal, Effort, Knowledge};
use crate::subjects::games::formats::course::{Course, CoursePoint};
use crate::subjects::games::model::game::{Game, GameId};
use crate::subjects::games::model::position::Move;
use crate::subjects::games::rules::replay::Replay;
use crate::subjects::games::rules::review::{
    ReviewedTurn, TurningCause, TurningPoint, Verdict, is_reviewed, review, turning_point,
};
use crate::subjects::games::rules::season::Form;
use crate::subjects::games::{players, sql};
use crate::subjects::words::commands::LexiconFlag;

#[derive(clap::Args)]
pub struct ReviewArgs {
    /// The game (default: the newest)
    #[arg(value_name = "GAME", conflicts_with_all = ["since", "until", "event", "all"])]
    game: Option<GameId>,
    /// Only this player's turns
    #[arg(long, value_name = "PLAYER")]
    pub player: Option<String>,
    #[command(flatten)]
    pub period: Period,
    /// The player's games of this event
    #[arg(long, value_name = "EVENT")]
    pub event: Option<String>,
    /// All of the player's games
    #[arg(long)]
    all: bool,
    /// Add the bingos missed and the false words played to this word list
    #[arg(long, value_name = "LIST")]
    pub save: Option<String>,
    #[command(flatten)]
    quick: QuickFlag,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

impl ReviewArgs {
    fn is_of_many_games(&self) -> bool {
        let has_period = self.period.since.is_some() || self.period.until.is_some();
        self.all || has_period || self.event.is_some()
    }

    pub fn reviewer_for(&self, session: &mut Session, game: &Game) -> Result<Reviewer> {
        let named = game.lexicon.as_deref();
        let (lexicon, graph) = self
            .lexicon
            .graph_for(session, named, Some(game.tile_set))?;
        let is_another = named.is_some_and(|named| names::key(named) != names::key(&lexicon.name));
        Ok(Reviewer {
            knowledge: Knowledge::of(graph),
            effort: self.quick.effort(),
            is_a_stand_in: is_another && self.lexicon.name().is_none(),
        })
    }
}

/// Reviews the games of one lexicon.
pub struct Reviewer {
    knowledge: Knowledge,
    effort: Effort,
    /// Their own lexicon is not here, so a word that this one lacks may well have been good.
    is_a_stand_in: bool,
}

impl Reviewer {
    pub fn review<'a>(
        &self,
        game: &'a Game,
        seats: &[usize],
        progress: &Progress,
    ) -> Result<Vec<ReviewedTurn<'a>>> {
        let judge = self.knowledge.judge(self.effort);
        let mut turns = review(game, seats, judge, || progress.advance(1))?;
        for reviewed in &mut turns {
            if self.is_a_stand_in && !game.was_withdrawn(reviewed.number - 1) {
                reviewed.false_words.clear();
            }
        }
        Ok(turns)
    }
}

pub fn turns_to_review(game: &Game, seats: &[usize]) -> u64 {
    game.turns
        .iter()
        .filter(|turn| is_reviewed(turn, seats))
        .count() as u64
}

pub fn run(session: &mut Session, args: &ReviewArgs) -> Result<()> {
    if args.is_of_many_games() {
        return season::run(session, args);
    }
    let id = current::to_look_at(session, args.game)?;
    let game = session.read(|db| sql::load(db, id))?;
    check_replayable(&game).map_err(|error| error.within(format!("game {id}")))?;
    let reviewer = args.reviewer_for(session, &game)?;

    let mut seats = seats_that_may_be_seen(&game, id)?;
    if let Some(name) = &args.player {
        let wanted = session.read(|db| players::seat_named(db, &game, name))?;
        seats.retain(|&seat| seat == wanted);
    }
    let progress = Progress::new("reviewing", Some(turns_to_review(&game, &seats)));
    let turns = reviewer.review(&game, &seats, &progress)?;
    drop(progress);

    let forms: Vec<Form> = seats.iter().map(|&seat| Form::of(&turns, seat)).collect();
    show(session, &game, &seats, &turns, &forms)?;
    match &args.save {
        Some(list) => season::save_words(session, list, &Form::together(&forms)),
        None => Ok(()),
    }
}

fn show(
    session: &mut Session,
    game: &Game,
    seats: &[usize],
    turns: &[ReviewedTurn],
    forms: &[Form],
) -> Result<()> {
    let turning = turning_point(turns);
    let turning_index = turning.map(|turning| turning.index);
    let course = seats
        .first()
        .and_then(|&seat| course_of(game, seat, turns, turning_index));
    if let Some(extension @ ("svg" | "png")) = session.output_extension().as_deref() {
        let bytes = picture_file(course.as_ref(), extension)?;
        return session.write_result(|out| Ok(out.write_all(&bytes)?));
    }

    let mut report = empty_report(seats.len());
    for (index, reviewed) in turns.iter().enumerate() {
        report.push(turn_row(game, reviewed, turning_index == Some(index)));
    }
    if !turns.is_empty() {
        for (&seat, form) in seats.iter().zip(forms) {
            report.note(form_in_words(&game.seats[seat].player, form));
        }
    }
    if let Some(turning) = turning {
        report.note(turning_point_in_words(game, turns, turning));
    }
    note_words_and_gaps(&mut report, turns);
    session.show(report)?;
    match course {
        Some(course) if session.is_showing_tables() => course::draw(session, &course),
        _ => Ok(()),
    }
}

pub fn check_replayable(game: &Game) -> Result<()> {
    game.require_standard_board()?;
    Replay::to_the_end(game)?;
    Ok(())
}

/// While racks are secret, only a person who is alone against the computer may see their own.
pub fn seats_that_may_be_seen(game: &Game, id: GameId) -> Result<Vec<usize>> {
    let mut seats: Vec<usize> = (0..game.seats.len()).collect();
    if game.has_secret_racks() {
        seats.retain(|&seat| !game.seats[seat].is_computer());
        if seats.len() > 1 {
            let cause = format!("game {id} is not over, and a review would show the racks");
            return Err(Error::new(cause));
        }
    }
    Ok(seats)
}

fn course_of<'a>(
    game: &'a Game,
    seat: usize,
    turns: &[ReviewedTurn],
    turning_index: Option<usize>,
) -> Option<Course<'a>> {
    let mut points = Vec::new();
    for (index, reviewed) in turns.iter().enumerate() {
        if let Some(win) = reviewed.win_of(seat) {
            points.push(CoursePoint {
                turn: reviewed.number,
                win,
                is_turning: turning_index == Some(index),
            });
        }
    }
    let player = &game.seats[seat].player;
    (points.len() > 1).then_some(Course { player, points })
}

fn picture_file(course: Option<&Course>, extension: &str) -> Result<Vec<u8>> {
    let Some(course) = course else {
        return Err(Error::new(
            "a game's course needs two players, and at least two turns",
        ));
    };
    if extension == "svg" {
        Ok(picture::svg(&course.scene(), Sheet::default())?.into_bytes())
    } else {
        picture::png(&course.scene(), Sheet::default())
    }
}

fn empty_report(seat_count: usize) -> Report {
    // Each, and whether people see it.
    let columns = [
        ("turn", true),
        ("player", seat_count > 1),
        ("rack", true),
        ("played", true),
        ("score", false),
        ("best", false),
        ("best_score", false),
        ("missed", false),
        ("missed_bingo", false),
        ("advised", true),
        ("value", false),
        ("advised_value", false),
        ("value_lost", true),
        ("win", false),
        ("advised_win", false),
        ("win_lost", true),
        ("exact", false),
        ("turning_point", false),
        ("false_words", false),
    ];
    let columns = columns.map(|(key, is_for_people)| {
        if is_for_people {
            Column::new(key).if_filled()
        } else {
            Column::new(key).for_programs()
        }
    });
    Report::new(columns)
        .with("turn", |column| column.headed("#"))
        .with("advised", |column| column.headed("Better"))
        .with("value_lost", |column| column.headed("Cost"))
        .when_empty("No turn has been played.")
}

fn turn_row(game: &Game, reviewed: &ReviewedTurn, is_turning: bool) -> Vec<Cell> {
    let player = game.player_of(reviewed.turn);
    let played = narration::briefly(game, reviewed.turn);
    let verdict = reviewed.verdict.as_ref();
    let top_scoring = reviewed.top_scoring;
    let tenths = |number: Option<f64>| number.map(|number| Cell::rounded(number, 1));
    let tone = if is_turning {
        Tone::Caution
    } else {
        Tone::Plain
    };
    row![
        reviewed.number,
        Cell::from(player).shown_as(short_name(game, player)),
        &reviewed.turn.rack,
        Cell::from(&played).shown_as(format!("{played} {}", reviewed.scored)),
        reviewed.scored,
        top_scoring.map(|(play, _)| plainly(game, &Move::Play(play))),
        top_scoring.map(|(_, score)| score),
        reviewed.missed_points(),
        reviewed.unplayed_bingo.map(|play| play.to_string()),
        verdict.map(|verdict| advised_cell(game, verdict, reviewed)),
        tenths(verdict.map(|verdict| verdict.played.value)),
        tenths(verdict.map(|verdict| verdict.advised.value)),
        tenths(verdict.map(Verdict::value_lost)),
        tenths(reviewed.win),
        tenths(verdict.and_then(|verdict| verdict.advised.win)),
        tenths(reviewed.win_lost()).map(|cell| cell.toned(tone)),
        verdict.is_some_and(|verdict| verdict.advised.is_exact && verdict.played.is_exact),
        is_turning,
        reviewed.false_words.clone(),
    ]
}

/// The first name, unless another player's name starts the same way.
fn short_name<'a>(game: &Game, player: &'a str) -> &'a str {
    let Some((first, _)) = player.split_once(' ') else {
        return player;
    };
    let alike = game
        .seats
        .iter()
        .filter(|seat| seat.player.starts_with(first));
    if alike.count() == 1 { first } else { player }
}

/// As a played turn is written, with no parentheses.
fn plainly(game: &Game, choice: &Move) -> String {
    match choice {
        Move::Play(play) => format!("{} {}", play.start(), play.word()),
        other => other.written(game.tile_set),
    }
}

fn with_score(game: &Game, appraisal: &Appraisal) -> String {
    let written = plainly(game, &appraisal.choice);
    match appraisal.choice {
        Move::Play(_) => format!("{written} {}", appraisal.score),
        Move::Exchange(_) | Move::Pass => written,
    }
}

/// People are shown it only if it is better than what was played.
fn advised_cell(game: &Game, verdict: &Verdict, reviewed: &ReviewedTurn) -> Cell {
    let shown = if verdict.is_a_loss() {
        with_score(game, &verdict.advised)
    } else {
        String::new()
    };
    let tone = if reviewed.missed_bingo().is_some() {
        Tone::Caution
    } else {
        Tone::Plain
    };
    let advised = plainly(game, &verdict.advised.choice);
    Cell::from(advised).shown_as(shown).toned(tone)
}

pub fn form_in_words(player: &str, form: &Form) -> String {
    let Some(value_lost) = form.value_lost_a_turn() else {
        return format!("None of {player}'s turns could be judged.");
    };
    let chances = match form.win_lost_a_turn() {
        Some(win_lost) => format!(" and {win_lost:.1}% in winning chances"),
        None => String::new(),
    };
    let turns = counted(form.turns, "turn");
    let best = form.best_moves;
    format!(
        "{player} found a best move in {best} of {turns}. On average a turn cost {value_lost:.1} points{chances}."
    )
}

fn turning_point_in_words(game: &Game, turns: &[ReviewedTurn], turning: TurningPoint) -> String {
    let reviewed = &turns[turning.index];
    let player = game.player_of(reviewed.turn);
    let played = narration::briefly(game, reviewed.turn);
    let win = reviewed.win.unwrap_or_default();
    let what_happened = match turning.cause {
        TurningCause::Swing { from } => {
            format!("with {played}, {player}'s chance went from {from:.0}% to {win:.0}%")
        }
        TurningCause::Mistake { advised, its_win } => {
            let better = plainly(game, &advised);
            format!(
                "{player}'s chance was {win:.0}% after {played}, and {its_win:.0}% with {better}"
            )
        }
    };
    format!(
        "The turning point was turn {}: {what_happened}.",
        reviewed.number
    )
}

fn note_words_and_gaps(report: &mut Report, turns: &[ReviewedTurn]) {
    for reviewed in turns {
        let number = reviewed.number;
        if let Some(bingo) = reviewed.missed_bingo() {
            report.note(format!("Turn {number} had the bingo {bingo}."));
        }
        if !reviewed.false_words.is_empty() {
            let words = listed(&reviewed.false_words, "and");
            report.note(format!(
                "Turn {number} made {words}, which the lexicon lacks."
            ));
        }
    }
    let partial = turns.iter().filter(|turn| turn.has_partial_rack).count();
    if partial > 0 {
        let turns = counted(partial, "turn");
        report.note(format!(
            "For {turns} the whole rack is not known, so the move is not judged."
        ));
    }
}
