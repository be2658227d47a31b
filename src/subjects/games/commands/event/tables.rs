//! An event's pairings, standings, cards and wall chart.

use crate::base::names::counted;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::games::commands::tables::signed_cell;
use crate::subjects::games::model::event::{Entrant, Round};
use crate::subjects::games::rules::event_book::{CardEntry, EventBook, Match};
use crate::subjects::games::rules::stats::Figures;
use crate::subjects::games::rules::wall_chart::{ChartCell, WallChart};

fn blank() -> Cell {
    Cell::Null.shown_as("")
}

fn or_blank(value: Option<impl Into<Cell>>) -> Cell {
    value.map_or_else(blank, Into::into)
}

/// People are told the division only when there is more than one.
fn division_column(book: &EventBook) -> fn(Column) -> Column {
    if book.divisions().len() > 1 {
        Column::if_filled
    } else {
        Column::for_programs
    }
}

pub fn round(book: &EventBook, round: Round) -> Report {
    let columns = [
        "round",
        "board",
        "first",
        "second",
        "score",
        "first_score",
        "second_score",
        "spread",
        "game_id",
    ];
    let mut report = Report::new(columns)
        .with("board", Column::if_filled)
        .with("score", Column::for_people)
        .titled(format!("{}, round {round}", book.event.name));
    for key in ["round", "first_score", "second_score", "spread", "game_id"] {
        report = report.with(key, Column::for_programs);
    }
    for one in book.matches_in(round) {
        let [first, second] = one.players;
        let scores = one.scores_for(first);
        report.push(row![
            round,
            or_blank(one.board),
            first,
            second,
            scores_cell(&one, first),
            scores.map(|[own, _]| own),
            scores.map(|[_, other]| other),
            scores.map(|[own, other]| own - other),
            one.game.map(|game| game.id.0),
        ]);
    }
    for bye in book.byes_in(round) {
        report.push(row![
            round,
            blank(),
            &bye.player,
            Cell::Null.shown_as(format!("({})", bye.in_words())),
            format!("{:+}", bye.spread),
            Cell::Null,
            Cell::Null,
            bye.spread,
            Cell::Null,
        ]);
    }
    report
}

fn scores_cell(one: &Match, player: &str) -> Cell {
    or_blank(
        one.scores_for(player)
            .map(|[own, other]| format!("{own}-{other}")),
    )
}

fn player_cell(entrant: &Entrant) -> Cell {
    let cell = Cell::from(&entrant.player);
    if entrant.withdrawn {
        return cell.shown_as(format!("{} (withdrawn)", entrant.player));
    }
    cell
}

fn title(book: &EventBook) -> String {
    let name = &book.event.name;
    match (book.last_round(), book.event.rules.rounds) {
        (0, _) => name.clone(),
        (round, Some(rounds)) => format!("{name}, round {round} of {rounds}"),
        (round, None) => format!("{name}, round {round}"),
    }
}

pub fn standings(book: &EventBook) -> Report {
    let columns = [
        "rank",
        "player",
        "record",
        "wins",
        "losses",
        "ties",
        "spread",
        "games",
        "division",
        "rating",
        "withdrawn",
    ];
    let mut report = Report::new(columns)
        .with("record", |column| column.headed("W-L-T").for_people())
        .with("spread", Column::highest_first)
        .with("division", division_column(book))
        .titled(title(book))
        .when_empty(format!("Nobody has entered {} yet.", book.event.name));
    for key in ["wins", "losses", "ties", "games", "rating", "withdrawn"] {
        report = report.with(key, |column| column.for_programs().highest_first());
    }
    for division in book.standings() {
        for place in &division.places {
            let figures = &place.figures;
            report.push(row![
                place.rank,
                player_cell(place.entrant),
                figures.record(),
                figures.wins,
                figures.losses,
                figures.ties,
                signed_cell(figures.spread),
                figures.games,
                division.name,
                place.entrant.rating,
                place.entrant.withdrawn,
            ]);
        }
    }
    let open = book.open_matches().len();
    if open > 0 {
        report.note(format!("Still to come: {}.", counted(open, "result")));
    }
    if !book.event.rules.caps.is_empty() {
        report.note(format!(
            "Each game's spread is capped at {}.",
            book.event.rules.caps
        ));
    }
    report
}

pub fn card(book: &EventBook, entrant: &Entrant) -> Report {
    let player = entrant.player.as_str();
    let columns = [
        "round",
        "board",
        "opponent",
        "went_first",
        "result",
        "scores",
        "score",
        "opponent_score",
        "spread",
        "record",
        "total_spread",
        "game_id",
    ];
    let mut report = Report::new(columns)
        .with("round", Column::if_filled)
        .with("went_first", |column| column.headed("Start").if_filled())
        .with("scores", |column| column.headed("Score").for_people())
        .with("record", |column| column.headed("W-L-T").for_people())
        .with("total_spread", |column| column.headed("Spread"))
        .titled(format!("{player} in {}", book.event.name))
        .when_empty(format!("{player} has not been paired yet."));
    for key in [
        "board",
        "result",
        "score",
        "opponent_score",
        "spread",
        "game_id",
    ] {
        report = report.with(key, Column::for_programs);
    }

    let mut so_far = Figures::new(player);
    for entry in &book.cards()[player] {
        let outcome = entry.outcome_for(player);
        let spread = entry.spread_for(player, &book.event.rules.caps);
        so_far.add_to_standing(outcome, spread.unwrap_or(0));
        let (one, opponent, scores) = match entry {
            CardEntry::Match(one) => (
                Some(one),
                one.opponent_of(player).into(),
                scores_cell(one, player),
            ),
            CardEntry::Bye(bye) => (
                None,
                Cell::Null.shown_as(format!("({})", bye.in_words())),
                format!("{:+}", bye.spread).into(),
            ),
        };
        let points = one.and_then(|one| one.scores_for(player));
        report.push(row![
            or_blank(entry.round()),
            one.and_then(|one| one.board),
            opponent,
            or_blank(one.and_then(|one| one.went_first(player)).map(start_cell)),
            outcome.map(|outcome| outcome.to_string()),
            scores,
            points.map(|[own, _]| own),
            points.map(|[_, other]| other),
            spread,
            so_far.record(),
            signed_cell(so_far.spread),
            one.and_then(|one| Some(one.game?.id.0)),
        ]);
    }
    report
}

fn start_cell(went_first: bool) -> Cell {
    Cell::from(went_first).shown_as(if went_first { "1st" } else { "2nd" })
}

pub fn wall_chart(book: &EventBook) -> Report {
    let standings = book.standings();
    let charts: Vec<WallChart> = standings
        .iter()
        .map(|division| WallChart::of(book, division))
        .collect();
    let round_count = charts
        .iter()
        .map(|chart| chart.round_count)
        .max()
        .unwrap_or(0);

    let mut columns = vec![
        division_column(book)(Column::new("division")),
        Column::new("row").headed("#"),
        Column::new("player"),
    ];
    for round in 1..=round_count {
        columns.push(Column::new(format!("round_{round}")).headed(round.to_string()));
    }
    columns.extend([Column::new("record").headed("W-L-T"), Column::new("spread")]);
    let mut report = Report::new(columns)
        .titled(title(book))
        .when_empty(format!("Nobody has entered {} yet.", book.event.name));
    for (division, chart) in standings.iter().zip(&charts) {
        for (line, number) in chart.rows.iter().zip(1_usize..) {
            let mut cells = row![division.name, number, player_cell(line.place.entrant)];
            cells.extend((0..round_count).map(|index| chart_cell(line.rounds.get(index))));
            cells.extend(row![
                line.place.figures.record(),
                signed_cell(line.place.figures.spread)
            ]);
            report.push(cells);
        }
    }
    report.note("W4 is a win against row 4, and F a forfeit. `event print` has the scores too.");
    report
}

/// People see `W4`, and programs get `W4 312-287`.
fn chart_cell(cells: Option<&Vec<ChartCell>>) -> Cell {
    let Some(cells) = cells.filter(|cells| !cells.is_empty()) else {
        return blank();
    };
    let brief: Vec<&str> = cells.iter().map(|cell| cell.brief.as_str()).collect();
    let full: Vec<String> = cells
        .iter()
        .map(|cell| format!("{} {}", cell.brief, cell.scores))
        .collect();
    Cell::from(full.join(", ").trim_end()).shown_as(brief.join(" "))
}
