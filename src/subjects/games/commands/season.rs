//! `game review` over many games: one player's form, and the words that they should study.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};

use super::review::{ReviewArgs, check_replayable, form_in_words, turns_to_review};
use crate::base::error::{Error, Result};
use crate::base::names::{counted, listed};
use crate::base::progress::Progress;
use crate::cli::Session;
use crate::report::{Cell, Column, Report, bar, row};
use crate::subjects::games::model::game::{Game, GameId};
use crate::subjects::games::model::settings::GameKind;
use crate::subjects::games::rules::season::{Form, Trend};
use crate::subjects::games::select::{GameCriteria, GameSelection};
use crate::subjects::games::{players, sql};
use crate::subjects::words::commands::save_list;

const BAR_WIDTH: usize = 10;
/// Any more are only counted in the lines below the table.
const MOST_WORDS_NAMED: usize = 30;
/// A change of fewer points a turn than this is called level.
const LEAST_TREND: f64 = 1.0;

struct SeasonGame {
    id: GameId,
    game: Game,
    seat: usize,
    form: Form,
}

struct Season {
    player: String,
    /// In order of date.
    games: Vec<SeasonGame>,
    /// Finished board games with no moves that can be followed.
    passed_over: usize,
}

pub fn run(session: &mut Session, args: &ReviewArgs) -> Result<()> {
    let Some(name) = &args.player else {
        return Err(
            Error::usage("a review of many games is of one player's turns")
                .hint("name them: `game review --player Ann --since 3m`"),
        );
    };
    let mut season = find_games(session, name, args)?;
    review_games(session, &mut season.games, args)?;

    let whole = Form::together(season.games.iter().map(|game| &game.form));
    let mut report = games_table(&season);
    sum_up(&mut report, &season, &whole);
    let has_words = !whole.missed_bingos.is_empty() || !whole.false_words.is_empty();
    if has_words && args.save.is_none() {
        report.note("Add `--save LIST` to keep these words as a list to study.");
    }
    session.show(report)?;
    match &args.save {
        Some(list) => save_words(session, list, &whole),
        None => Ok(()),
    }
}

/// The bingos missed and then the false words, each once.
pub fn save_words(session: &mut Session, list: &str, form: &Form) -> Result<()> {
    let bingos: BTreeSet<&String> = form.missed_bingos.iter().collect();
    let false_words: BTreeSet<&String> = form.false_words.iter().collect();
    let words = bingos.iter().chain(&false_words);
    save_list(
        session,
        list,
        words.map(|word| word.to_lowercase()).collect(),
    )?;
    if !false_words.is_empty() {
        let count = counted(false_words.len(), "false word");
        session.tell(format!(
            "That includes {count}, to unlearn. `word check` tells which."
        ));
    }
    Ok(())
}

fn find_games(session: &mut Session, name: &String, args: &ReviewArgs) -> Result<Season> {
    let criteria = GameCriteria {
        without_computers: false,
        players: std::slice::from_ref(name),
        event: args.event.as_deref(),
        kind: Some(GameKind::Board),
        word: None,
    };
    session.read(|db| {
        let mut selection = GameSelection::find(db, &criteria)?;
        selection.retain(|game| game.finished && args.period.admits(game.played_on.as_deref()));
        let mut season = Season {
            player: selection.players.concat(),
            games: Vec::new(),
            passed_over: 0,
        };
        for summary in selection.games() {
            let game = sql::load(db, summary.id)?;
            if check_replayable(&game).is_err() {
                season.passed_over += 1;
                continue;
            }
            season.games.push(SeasonGame {
                id: summary.id,
                seat: players::seat_named(db, &game, name)?,
                game,
                form: Form::default(),
            });
        }
        season
            .games
            .sort_by_key(|each| (each.game.played_on.clone(), each.id));
        Ok(season)
    })
}

fn review_games(session: &mut Session, games: &mut [SeasonGame], args: &ReviewArgs) -> Result<()> {
    // Every lexicon is loaded first, so that no warning about one lands on the progress bar.
    let mut reviewers = HashMap::new();
    let mut turn_count = 0;
    for SeasonGame { game, seat, .. } in games.iter() {
        turn_count += turns_to_review(game, &[*seat]);
        if let Entry::Vacant(entry) = reviewers.entry((game.lexicon.clone(), game.tile_set)) {
            entry.insert(args.reviewer_for(session, game)?);
        }
    }

    let progress = Progress::new("reviewing", Some(turn_count));
    for SeasonGame {
        game, seat, form, ..
    } in games
    {
        let reviewer = &reviewers[&(game.lexicon.clone(), game.tile_set)];
        *form = Form::of(&reviewer.review(game, &[*seat], &progress)?, *seat);
    }
    Ok(())
}

fn games_table(season: &Season) -> Report {
    let columns = [
        "game_id",
        "played_on",
        "opponents",
        "result",
        "score",
        "turns",
        "best_moves",
        "value_lost",
        "chart",
        "win_lost",
        "missed_bingos",
        "false_words",
    ];
    let mut report = Report::new(columns)
        .with("game_id", |column| column.headed("Game"))
        .with("played_on", |column| column.headed("Date").if_filled())
        .with("opponents", |column| column.headed("Against"))
        .with("value_lost", |column| column.headed("Cost"))
        .with("chart", |column| column.headed("").for_people())
        .when_empty(format!(
            "{} has no such finished game whose moves are known.",
            season.player
        ));
    for column in [
        "score",
        "turns",
        "best_moves",
        "missed_bingos",
        "false_words",
    ] {
        report = report.with(column, Column::for_programs);
    }

    let losses = season
        .games
        .iter()
        .filter_map(|game| game.form.value_lost_a_turn());
    let greatest_loss = losses.fold(LEAST_TREND, f64::max);
    for game in &season.games {
        report.push(game_row(game, greatest_loss));
    }
    report
}

fn game_row(
    SeasonGame {
        id,
        game,
        seat,
        form,
    }: &SeasonGame,
    greatest_loss: f64,
) -> Vec<Cell> {
    let others = game
        .seats
        .iter()
        .enumerate()
        .filter(|(other, _)| other != seat);
    let opponents: Vec<&String> = others.map(|(_, other)| &other.player).collect();
    let value_lost = form.value_lost_a_turn();
    row![
        id.0,
        game.played_on.as_deref().map(Cell::day),
        opponents,
        game.outcomes()[*seat].map(|outcome| outcome.to_string()),
        game.seats[*seat].score,
        form.turns,
        form.best_moves,
        value_lost.map(|lost| Cell::rounded(lost, 1)),
        value_lost.map(|lost| bar(lost / greatest_loss, BAR_WIDTH)),
        form.win_lost_a_turn().map(|lost| Cell::rounded(lost, 1)),
        form.missed_bingos.clone(),
        form.false_words.clone(),
    ]
}

fn sum_up(report: &mut Report, season: &Season, whole: &Form) {
    if !season.games.is_empty() {
        report.note(form_in_words(&season.player, whole));
    }
    let forms: Vec<&Form> = season.games.iter().map(|game| &game.form).collect();
    if let Some(trend) = Trend::of(&forms) {
        report.note(trend_in_words(trend));
    }
    for (heading, words) in [
        ("Bingos missed", &whole.missed_bingos),
        ("False words", &whole.false_words),
    ] {
        if !words.is_empty() {
            report.note(format!("{heading}: {}.", some_of(words)));
        }
    }
    if season.passed_over > 0 {
        let games = counted(season.passed_over, "game");
        report.note(format!(
            "Left out: {games} with only a result, or with other tiles."
        ));
    }
}

fn trend_in_words(trend: Trend) -> String {
    let verdict = match trend.earlier - trend.later {
        gain if gain.abs() < LEAST_TREND => "level",
        0.0.. => "improving",
        _ => "slipping",
    };
    let half = match trend.games_in_a_half {
        1 => "game".to_owned(),
        games => format!("{games} games"),
    };
    format!(
        "The trend is {verdict}: a turn cost {:.1} in the first {half}, and {:.1} in the last {half}.",
        trend.earlier, trend.later
    )
}

/// Each word once, and those that came up most often first.
fn some_of(words: &[String]) -> String {
    let mut distinct: Vec<&String> = words.iter().collect::<BTreeSet<_>>().into_iter().collect();
    let times = |word: &String| words.iter().filter(|&other| other == word).count();
    distinct.sort_by_cached_key(|word| std::cmp::Reverse(times(word)));
    let mut named = Vec::new();
    for word in distinct.iter().take(MOST_WORDS_NAMED) {
        named.push(match times(word) {
            1 => word.to_string(),
            times => format!("{word} ({times} times)"),
        });
    }
    if distinct.len() > MOST_WORDS_NAMED {
        named.push(format!("{} more", distinct.len() - MOST_WORDS_NAMED));
    }
    listed(&named, "and")
}
