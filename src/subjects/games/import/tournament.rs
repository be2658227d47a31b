//! Storing a tournament file as an event, with its entrants, pairings, games and byes.

use std::collections::{HashMap, HashSet};

use super::request::{Arrival, ImportRequest};
use super::results::{correct, store_results, warn_of_some};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted, quoted};
use crate::subjects::games::formats::tournament::{self, usual_name};
use crate::subjects::games::model::crosstable::{Crosstable, Division};
use crate::subjects::games::model::event::{Bye, Entrant, Event, EventRules};
use crate::subjects::games::rules::event_book::EventBook;
use crate::subjects::games::rules::untabulate::{FileContents, is_contradicted};
use crate::subjects::games::{edit, event_names, events, players, sql};

/// A division's file has a name such as `a.t`, which says nothing of the event.
const LONGEST_DIVISION_LETTERS: usize = 2;

/// Returns the event's name, and what became of each game.
pub fn import_tournament(
    request: &ImportRequest,
    notices: &mut Notices,
) -> Result<(String, Vec<Arrival>)> {
    let tx = request.tx;
    let mut table = tournament::read(request.source, notices)?;
    let event = event_for(request, &table, notices)?;
    take_stored_names(request, &mut table, notices)?;
    let book = events::load(tx, &event.name)?;
    store_entrants(request, &book, &table, notices)?;

    let mut contents = FileContents::default();
    for division in &table.divisions {
        contents.add_division(division, &event, request.occasion.date.or(table.date))?;
    }
    let corrected = settle_differences(request, &book, &contents, notices)?;
    store_rounds(request, &book, &contents)?;

    let mut arrivals = store_results(request, contents.games, notices)?;
    // Those that were corrected above have just been found again.
    for arrival in arrivals
        .iter_mut()
        .filter(|arrival| **arrival == Arrival::Known)
        .take(corrected)
    {
        *arrival = Arrival::Changed;
    }
    Ok((event.name, arrivals))
}

/// The file's rules do not override any that were set here.
fn event_for(request: &ImportRequest, table: &Crosstable, notices: &mut Notices) -> Result<Event> {
    let name = match request.occasion.event_name().or(table.name.clone()) {
        Some(name) => name,
        None => {
            let name = name_from_path(request);
            notices.note(format!(
                "{} does not name its event, so it is called {name}; --event gives another name",
                request.source.name()
            ));
            name
        }
    };
    let mut event = event_names::find_or_add(request.tx, &name, notices)?;
    sql::events::note_named(request.tx, event.id)?;
    if request.replaces || event.rules == EventRules::default() {
        table.rules.apply_to(&mut event.rules);
        sql::events::set_rules(request.tx, event.id, &event.rules)?;
    }
    Ok(event)
}

fn name_from_path(request: &ImportRequest) -> String {
    let stem = request.source.stem();
    if stem.chars().count() > LONGEST_DIVISION_LETTERS
        && !["config", "tourney"].contains(&stem.as_str())
    {
        return stem;
    }
    let path = dunce::canonicalize(request.source.path()).unwrap_or_default();
    let folder = path.parent().and_then(|folder| folder.file_name());
    folder.map_or(stem, |folder| folder.to_string_lossy().into_owned())
}

/// Adds the players who are new, and gives each line its player's name as stored.
fn take_stored_names(
    request: &ImportRequest,
    table: &mut Crosstable,
    notices: &mut Notices,
) -> Result<()> {
    let tx = request.tx;
    let mut people = Vec::new();
    for line in table
        .divisions
        .iter()
        .flat_map(|division| &division.players)
    {
        let usual = usual_name(&line.name);
        // Our own files have an underscore where a space would mislead.
        let known = sql::players::find(tx, &line.name)?
            .or(sql::players::find(tx, &usual.replace('_', " "))?);
        people.push(known.map_or(usual, |player| player.name));
    }
    request.note_look_alikes(
        &people.iter().map(String::as_str).collect::<Vec<_>>(),
        notices,
    )?;

    let mut people = people.into_iter();
    let mut seen = HashSet::new();
    for Division { file, players, .. } in &mut table.divisions {
        for (line, name) in players.iter_mut().zip(people.by_ref()) {
            line.name = players::find_or_add(tx, &name)?.name;
            if !seen.insert(line.name.clone()) {
                let cause = format!("{} is in the tournament twice", line.name);
                return Err(Error::new(cause)
                    .in_file(file)
                    .at_line(line.line)
                    .hint("give namesakes different names"));
            }
        }
    }
    Ok(())
}

fn store_entrants(
    request: &ImportRequest,
    book: &EventBook,
    table: &Crosstable,
    notices: &mut Notices,
) -> Result<()> {
    let mut entered = 0;
    for division in &table.divisions {
        // A lone division's name may be no more than its file's.
        let mut known = division
            .players
            .iter()
            .filter_map(|line| book.entrant(&line.name));
        let name = match known.next() {
            Some(entrant) if table.divisions.len() == 1 => entrant.division.clone(),
            _ => Some(names::given("division", &division.name)?),
        };
        for line in &division.players {
            let before = book.entrant(&line.name);
            let entrant = Entrant {
                player: line.name.clone(),
                division: name.clone(),
                rating: line.rating.or(before.and_then(|before| before.rating)),
                withdrawn: line.withdrawn || before.is_some_and(|before| before.withdrawn),
            };
            sql::entrants::store(request.tx, book.event.id, &entrant)?;
            entered += usize::from(before.is_none());
        }
    }
    let mut lines = table
        .divisions
        .iter()
        .flat_map(|division| &division.players);
    if entered > 0 && lines.all(|line| line.rounds.is_empty()) {
        let players = counted(entered, "player");
        notices.note(format!(
            "{} has no games yet; entered {players} in {}",
            request.source.name(),
            book.event.name
        ));
    }
    Ok(())
}

/// A few changed scores are corrections. Anything more may be another tournament of the same name,
/// and needs `--replace`. Returns how many games were corrected.
fn settle_differences(
    request: &ImportRequest,
    book: &EventBook,
    contents: &FileContents,
    notices: &mut Notices,
) -> Result<usize> {
    let opponents = contents.opponents();
    let sources = sql::sources::all(request.tx)?;
    let mut results = HashMap::new();
    for game in &contents.games {
        results.extend(
            game.seats
                .iter()
                .map(|seat| ((game.round, seat.player.as_str()), game)),
        );
    }

    let mut agreeing = 0;
    let mut rescored = Vec::new();
    let mut contradicted = Vec::new();
    for stored in book.matches() {
        let Some(game) = stored.game else {
            continue;
        };
        if is_contradicted(&stored, &opponents) {
            contradicted.push(game);
        } else if let Some(&result) = results.get(&(stored.round, stored.players[0])) {
            let in_file: Vec<i64> = game
                .seats
                .iter()
                .filter_map(|seat| result.score_of(&seat.player))
                .collect();
            // A score that was corrected here stands while the file says what it always said.
            let is_as_before = !request.replaces
                && sources
                    .get(&game.id)
                    .is_some_and(|source| source.scores == in_file);
            if is_as_before || game.seats.iter().map(|seat| seat.score).eq(in_file) {
                agreeing += 1;
            } else {
                rescored.push((game, result));
            }
        }
    }

    let unexplained = if rescored.len() > agreeing {
        rescored.first().map(|&(game, _)| game)
    } else {
        None
    };
    if !request.replaces
        && let Some(game) = contradicted.first().copied().or(unexplained)
    {
        let name = &book.event.name;
        let round = game.round.unwrap_or_default();
        let cause = format!(
            "in round {round}, {name} already has a different game for {}",
            game.seats[0].player
        );
        return Err(Error::new(cause)
            .hint(format!("if this is {name} corrected, add --replace"))
            .hint(format!(
                "if it is another tournament, name it: `--event {}`",
                quoted(&format!("{name} 2"))
            )));
    }

    let mut changes = Vec::new();
    for game in contradicted {
        let round = game.round.unwrap_or_default();
        changes.push(format!(
            "removed game {}, since round {round} is paired otherwise",
            game.id
        ));
        edit::remove(request.tx, game.id)?;
    }
    for (game, result) in &rescored {
        changes.push(correct(request, game.id, result)?);
    }
    warn_of_some(request, &changes, notices);
    Ok(rescored.len())
}

/// The file's pairings and byes take the place of any that its players had in those rounds.
fn store_rounds(request: &ImportRequest, book: &EventBook, contents: &FileContents) -> Result<()> {
    let tx = request.tx;
    let event = book.event.id;
    let opponents = contents.opponents();
    let mut kept = HashMap::new();
    for stored in book
        .matches()
        .iter()
        .filter(|stored| stored.board.is_some())
    {
        let round = stored.round.unwrap_or_default();
        if is_contradicted(stored, &opponents) {
            sql::pairings::delete(tx, event, round, stored.players[0])?;
        } else {
            kept.extend(
                stored
                    .players
                    .map(|player| ((round, player), stored.went_first(player))),
            );
        }
    }
    for pairing in &contents.pairings {
        let first = pairing.players[0].as_str();
        match kept.get(&(pairing.round, first)) {
            Some(&went_first) if went_first == Some(true) || !pairing.is_start_known => continue,
            Some(_) => sql::pairings::delete(tx, event, pairing.round, first)?,
            None => {}
        }
        sql::pairings::insert(tx, event, pairing)?;
    }

    let mut new_byes: Vec<&Bye> = contents.byes.iter().collect();
    for stored in &book.byes {
        let is_this = |bye: &&Bye| {
            bye.player == stored.player
                && bye.spread == stored.spread
                && stored.round.is_none_or(|round| bye.round == Some(round))
        };
        if let Some(index) = new_byes.iter().position(is_this) {
            new_byes.remove(index);
        } else if stored
            .round
            .is_some_and(|round| opponents.contains_key(&(round, stored.player.as_str())))
        {
            sql::byes::delete(tx, stored)?;
        }
    }
    for bye in new_byes {
        sql::byes::insert(tx, bye)?;
    }
    Ok(())
}
