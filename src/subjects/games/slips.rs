//! Results with no moves: a score slip typed as `Ann 312 Bo 287`, or a table of them.
//!
//! A table has a game a row, or a seat a row with a column that says which game, as `export game` writes it.
//! Columns are known by their headings or, without headings, by what they hold. A score goes with the player
//! whose heading has the same number or side, and otherwise they pair off from the left.

use super::record::{Game, Kind, LARGEST_SCORE, Origin, Seat};
use crate::base::dates::{self, DayOrder};
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::{Error, Notices, Result};
use crate::base::{interrupt, names};
use crate::files::{Likeness, Row, Source};

/// How far down the headings may be, under a title.
const TOP_ROWS: usize = 20;

fn score(text: &str) -> Result<i64> {
    let number = Decimal::parse(text, Mark::default())
        .ok()
        .map(|(number, _)| number.millionths());
    let whole = number
        .filter(|millionths| millionths % 1_000_000 == 0)
        .map(|millionths| millionths / 1_000_000);
    whole
        .filter(|score| score.abs() <= LARGEST_SCORE)
        .ok_or_else(|| match text {
            "" => Error::new("a score is missing"),
            _ => Error::new(format!("\"{text}\" is not a score")),
        })
}

fn seat(player: &str, points: &str) -> Result<Seat> {
    Ok(Seat {
        score: score(points)?,
        ..Seat::of(player)?
    })
}

/// Names, each of one word or more, and after each its score.
pub fn typed(words: &[String], kind: Kind) -> Result<Game> {
    let example = "give each name and then its score, as in `game record Ann 312 Bo 287`";
    let words: Vec<_> = words
        .iter()
        .map(|word| word.trim_end_matches(','))
        .collect();
    let seats = words
        .split_inclusive(|word| word.parse::<f64>().is_ok_and(f64::is_finite))
        .map(|words| match words {
            [name @ .., points] if points.parse::<f64>().is_ok() && !name.is_empty() => {
                seat(&name.join(" "), points)
            }
            [points] if score(points).is_ok() => Err(Error::new(format!(
                "the score {points} has no name before it"
            ))),
            _ => Err(Error::new(format!("{} has no score", words.join(" ")))),
        });
    seats
        .collect::<Result<_>>()
        .and_then(|seats| Game::new(kind, Origin::Slip, seats))
        .map_err(|error| error.hint(example))
}

/// Which player a heading is about, counting from 1.
fn side(heading: &str) -> u32 {
    let heading = heading.to_lowercase();
    let by_word = heading
        .split(|c: char| !c.is_alphabetic())
        .find_map(|word| match word {
            "b" | "two" | "second" | "opponent" | "opponents" | "opp" | "loser" | "losing"
            | "away" | "against" => Some(2),
            "c" | "three" | "third" => Some(3),
            "d" | "four" | "fourth" => Some(4),
            _ => None,
        });
    heading
        .chars()
        .find_map(|c| c.to_digit(10))
        .or(by_word)
        .unwrap_or(1)
}

#[derive(Debug, Default)]
struct Columns {
    players: Vec<usize>,
    scores: Vec<usize>,
    date: Option<usize>,
    event: Option<usize>,
    kind: Option<usize>,
    finished: Option<usize>,
    game: Option<usize>,
}

impl Columns {
    fn from_headings(row: &Row) -> Option<Self> {
        let mut columns = Self::default();
        for (column, heading) in row.cells().enumerate() {
            let heading = heading.to_lowercase();
            let words: Vec<_> = heading
                .split(|c: char| !c.is_alphabetic())
                .filter(|word| !word.is_empty())
                .collect();
            let has = |any: &[&str]| words.iter().any(|word| any.contains(word));
            let single = match () {
                () if has(&[
                    "best", "rating", "spread", "bingos", "total", "average", "margin",
                ]) =>
                {
                    continue;
                }
                () if has(&["score", "points", "pts", "s", "for", "against"]) => {
                    columns.scores.push(column);
                    continue;
                }
                () if has(&["date", "played", "day", "when"]) => &mut columns.date,
                () if has(&["event", "tournament", "competition", "league"]) => &mut columns.event,
                () if has(&["kind"]) => &mut columns.kind,
                () if has(&["finished"]) => &mut columns.finished,
                () if has(&["game", "match"]) => &mut columns.game,
                () if has(&[
                    "player", "p", "name", "opponent", "opp", "winner", "loser", "home", "away",
                    "first", "second",
                ]) =>
                {
                    columns.players.push(column);
                    continue;
                }
                () => continue,
            };
            single.get_or_insert(column);
        }
        // A Winner column beside both players only repeats one of them.
        if columns.players.len() > columns.scores.len() {
            columns
                .players
                .retain(|&column| !row.get(column).eq_ignore_ascii_case("winner"));
        }
        columns.players.sort_by_key(|&column| side(row.get(column)));
        columns.scores.sort_by_key(|&column| side(row.get(column)));
        let a_seat_a_row = columns.players.len() == 1 && columns.game.is_some();
        (columns.players.len() == columns.scores.len()
            && (columns.players.len() > 1 || a_seat_a_row))
            .then_some(columns)
    }

    fn from_contents(row: &Row) -> Option<Self> {
        let mut columns = Self::default();
        let is_date = |cell| {
            [DayOrder::DayFirst, DayOrder::MonthFirst]
                .iter()
                .any(|&order| dates::moment(cell, order).is_ok())
        };
        for (column, cell) in row.cells().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            if score(cell).is_ok() {
                columns.scores.push(column);
            } else if is_date(cell) {
                columns.date = Some(column);
            } else {
                columns.players.push(column);
            }
        }
        if columns.players.len() == columns.scores.len() + 1 {
            let unscored = columns
                .players
                .iter()
                .position(|column| !columns.scores.contains(&(column + 1)))?;
            columns.event = Some(columns.players.remove(unscored));
        }
        (columns.players.len() == columns.scores.len() && columns.players.len() > 1)
            .then_some(columns)
    }

    fn seats(&self, row: &Row) -> Result<Vec<Seat>> {
        let cells = self
            .players
            .iter()
            .zip(&self.scores)
            .map(|(&player, &score)| (row.get(player), row.get(score)));
        cells
            .filter(|&cells| cells != ("", ""))
            .map(|(player, score)| seat(player, score))
            .collect()
    }
}

/// The columns, the line on which results start, and how sure we are that this is a table of results.
fn layout(source: &Source) -> Result<Option<(Columns, usize, Likeness)>> {
    let Some(separator) = source.separator()? else {
        return Ok(None);
    };
    let top = source.first_rows(separator, TOP_ROWS)?;
    let headed = top.iter().find_map(|row| {
        Some((
            Columns::from_headings(row)?,
            row.line + 1,
            Likeness::Certain,
        ))
    });
    Ok(headed.or_else(|| {
        let first = top.iter().position(|row| row.filled_width() > 1)?;
        let columns = Columns::from_contents(&top[first])?;
        let all_fit = top[first..].iter().all(|row| columns.seats(row).is_ok());
        Some((
            columns,
            top[first].line,
            if all_fit {
                Likeness::Likely
            } else {
                Likeness::Possible
            },
        ))
    }))
}

pub fn likeness(source: &Source) -> Result<Likeness> {
    Ok(layout(source)?.map_or(Likeness::Unlike, |(_, _, likeness)| likeness))
}

/// Each game with its line.
pub fn read(source: &Source, notices: &mut Notices) -> Result<Vec<(usize, Game)>> {
    let (Some((columns, first_line, _)), Some(separator)) = (layout(source)?, source.separator()?)
    else {
        let error =
            Error::new("it is neither a GCG record nor a table of results").in_file(source.name());
        return Err(
            error.hint("results have headings like `date,event,player 1,score 1,player 2,score 2`")
        );
    };
    let (mut reader, mut rows) = (source.rows(separator)?, Vec::new());
    while let Some(row) = reader.next_row()? {
        let label = row.first_filled().trim_end_matches(':').to_lowercase();
        if row.line >= first_line && ["total", "totals", "average"].contains(&&*label) {
            notices.note(format!(
                "{}, line {}: passed over the \"{label}\" row",
                source.name(),
                row.line
            ));
        } else if row.line >= first_line && Columns::from_headings(row).is_none() {
            rows.push(row.clone());
        }
    }
    if rows.is_empty() {
        return Err(Error::new("it has headings but no results").in_file(source.name()));
    }
    let cell = |row: &Row, column: Option<usize>| {
        column
            .map(|column| names::tidy(row.get(column)))
            .filter(|cell| !cell.is_empty())
    };
    let order = DayOrder::of(rows.iter().filter_map(|row| Some(row.get(columns.date?))));
    let mut games = Vec::new();
    for group in rows.chunk_by(|one, next| {
        columns.players.len() == 1 && cell(one, columns.game) == cell(next, columns.game)
    }) {
        interrupt::check()?;
        let first = &group[0];
        let at = |row: &Row, error: Error| error.in_file(source.name()).at_line(row.line);
        let seats = group
            .iter()
            .map(|row| columns.seats(row).map_err(|error| at(row, error)));
        let seats = seats.collect::<Result<Vec<_>>>()?.concat();
        let unfinished = cell(first, columns.finished)
            .is_some_and(|cell| ["0", "false", "no"].contains(&&*cell.to_lowercase()));
        if unfinished || seats.is_empty() {
            notices.note(format!(
                "{}, line {}: no finished game is there, so it is left out",
                source.name(),
                first.line
            ));
            continue;
        }
        let game = || -> Result<Game> {
            let kind = cell(first, columns.kind).map_or(Ok(Kind::Board), |kind| kind.parse())?;
            let date = cell(first, columns.date)
                .map(|date| dates::moment(&date, order))
                .transpose()?;
            let (played_on, event) = (
                date.map(|moment| moment.date.to_string()),
                cell(first, columns.event),
            );
            Ok(Game {
                played_on,
                event,
                ..Game::new(kind, Origin::Slip, seats)?
            })
        };
        games.push((first.line, game().map_err(|error| at(first, error))?));
    }
    Ok(games)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(text: &str) -> Result<Vec<String>> {
        let games = read(
            &Source::from_bytes("club.csv", text),
            &mut Notices::default(),
        )?;
        let said = games.into_iter().map(|(_, game)| {
            let seats = game
                .seats
                .iter()
                .map(|seat| format!("{} {}", seat.player, seat.score));
            game.played_on
                .clone()
                .into_iter()
                .chain(game.event.clone())
                .chain(seats)
                .collect::<Vec<_>>()
                .join("|")
        });
        Ok(said.collect())
    }

    #[test]
    fn the_same_result_is_read_from_any_usual_layout() {
        for text in [
            "Date,Event,Player 1,Score 1,Player 2,Score 2\n2026-03-25,Spring,Ann Lee,312,Bo,287\n",
            "Club night\n\nwinner;loser;winner score;loser score;event;date\nAnn Lee;Bo;312,0;287;Spring;25.03.2026\n",
            "Score B,Player A,Event,Player B,Score A,Date\n287,Ann Lee,Spring,Bo,312,2026-03-25\nTotal,,,,312\n",
            "2026-03-25\tSpring\tAnn Lee\t312\tBo\t287\n",
            "game_id,played_on,seat,player,score,event\n7,2026-03-25,1,Ann Lee,312,Spring\n7,2026-03-25,2,Bo,287,Spring\n",
            "round,date,event,player,score,opponent,opponent's score,winner\n1,3/25/2026,Spring,Ann Lee,312,Bo,287,Ann Lee\n",
        ] {
            assert_eq!(
                results(text).unwrap(),
                ["2026-03-25|Spring|Ann Lee 312|Bo 287"],
                "{text}"
            );
        }
    }

    #[test]
    fn a_bad_row_is_refused_with_its_line() {
        let why = |row: &str| {
            results(&format!("p1,s1,p2,s2\nAnn,1,Bo,2\n{row}\n"))
                .unwrap_err()
                .to_string()
        };
        assert_eq!(
            why("Ann,3l2,Bo,2"),
            "club.csv, line 3: \"3l2\" is not a score"
        );
        assert_eq!(
            why("Ann,1,ann,2"),
            "club.csv, line 3: ann is named twice in one game"
        );
        assert_eq!(why("Ann,1,Bo,"), "club.csv, line 3: a score is missing");
    }

    #[test]
    fn a_typed_name_may_have_several_words() {
        let slip = |text: &str| {
            typed(
                &text.split(' ').map(String::from).collect::<Vec<_>>(),
                Kind::Board,
            )
        };
        let seats = slip("Ann Lee 312, Nan -6").unwrap().seats;
        assert_eq!(
            (&*seats[0].player, &*seats[1].player, seats[1].score),
            ("Ann Lee", "Nan", -6)
        );
        assert!(
            ["Ann 312 Bo", "312 287", "Ann 312", "Ann 1.5 Bo 2"]
                .iter()
                .all(|text| slip(text).is_err())
        );
    }

    #[test]
    fn no_table_panics() {
        let pieces = [
            "player,score,game\n",
            "Ann,",
            "Bo,",
            "3,",
            "\n",
            ",",
            "\"",
            "2026-01-01,",
            "-",
            "é",
            "99999999999",
        ];
        for text in crate::subjects::words::jumbles(&pieces, 1000) {
            assert!(
                results(&text)
                    .unwrap_or_default()
                    .iter()
                    .all(|game| game.contains('|'))
            );
        }
    }
}
