//! An event as a web page to print and pin up: a round's pairings, the standings and a wall chart,
//! each on a sheet of its own.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::subjects::games::model::event::Round;
use crate::subjects::games::rules::event_book::{DivisionStandings, EventBook};
use crate::subjects::games::rules::wall_chart::{ChartCell, WallChart};

/// So many fit across a sheet that lies on its side. Later rounds go on another.
const ROUNDS_A_SHEET: usize = 10;

const STYLE: &str = "
body { font: 12pt sans-serif; margin: 1.5em; }
section + section { break-before: page; margin-top: 2em; }
table { border-collapse: collapse; }
th, td { border: 1px solid #777; padding: .3em .6em; text-align: left; }
tr { break-inside: avoid; }
.number { text-align: right; }
.blank { min-width: 3.5em; }
.chart { page: chart; font-size: 9pt; }
.chart td { white-space: nowrap; }
@page chart { size: landscape; }
";

/// With no round, there are no pairings.
pub fn write(book: &EventBook, round: Option<Round>) -> String {
    let standings = book.standings();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                title { (book.event.name) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                @if let Some(round) = round { (pairings(book, round)) }
                @for division in &standings {
                    @let title = title_of(book, division, standings.len());
                    (standings_table(&title, division))
                    (wall_chart(&title, &WallChart::of(book, division)))
                }
            }
        }
    };
    page.into_string()
}

fn title_of(book: &EventBook, division: &DivisionStandings, division_count: usize) -> String {
    match division.name {
        Some(name) if division_count > 1 => format!("{}, division {name}", book.event.name),
        _ => book.event.name.clone(),
    }
}

/// A game that is still to be played has boxes for its scores.
fn pairings(book: &EventBook, round: Round) -> Markup {
    html! {
        section {
            h2 { (book.event.name) ": round " (round) }
            table {
                thead { tr { th { "Board" } th { "First" } th { "Score" } th { "Second" } th { "Score" } } }
                @for one in book.matches_in(round) {
                    tr {
                        td.number { @if let Some(board) = one.board { (board) } }
                        @for player in one.players {
                            td { (player) }
                            td.number.blank { @if let Some([own, _]) = one.scores_for(player) { (own) } }
                        }
                    }
                }
                @for bye in book.byes_in(round) {
                    tr { td {} td { (bye.player) } td colspan="3" { (bye.in_words()) } }
                }
            }
        }
    }
}

fn standings_table(title: &str, division: &DivisionStandings) -> Markup {
    html! {
        section {
            h2 { (title) ": standings" }
            table {
                thead { tr { th { "Rank" } th { "Player" } th { "W-L-T" } th { "Spread" } } }
                @for place in &division.places {
                    tr {
                        td.number { (place.rank) }
                        td { (place.entrant.player) @if place.entrant.withdrawn { " (withdrawn)" } }
                        td { (place.figures.record()) }
                        td.number { (format!("{:+}", place.figures.spread)) }
                    }
                }
            }
        }
    }
}

fn wall_chart(title: &str, chart: &WallChart) -> Markup {
    html! {
        @for first in (0..chart.round_count).step_by(ROUNDS_A_SHEET) {
            @let rounds = first..chart.round_count.min(first + ROUNDS_A_SHEET);
            section.chart {
                h2 { (title) ": wall chart" }
                table {
                    thead { tr { th { "#" } th { "Player" } @for index in rounds.clone() { th { "Round " (index + 1) } } } }
                    @for (row, number) in chart.rows.iter().zip(1_usize..) {
                        tr {
                            td.number { (number) }
                            td { (row.place.entrant.player) }
                            @for cells in &row.rounds[rounds.clone()] {
                                td { @for cell in cells { (chart_cell(cell)) } }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn chart_cell(cell: &ChartCell) -> Markup {
    html! {
        div { b { (cell.brief) } " " (cell.scores) }
        @if let Some(so_far) = &cell.so_far { div { (so_far) } }
    }
}
