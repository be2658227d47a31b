//! A list of players and their ratings, headed `Name,Rating`. 0 or nothing means unrated.

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::files::{BadLines, Likeness, Row, Source};
use crate::subjects::games::model::event::{RATINGS, is_nobody};

const TOP_ROWS: usize = 20;
/// Ratings out of five or a hundred are a teacher's marks.
const LOWEST_TELLING_RATING: i64 = 101;

pub struct RatedName {
    pub name: String,
    pub rating: Option<i64>,
}

struct RatingColumns {
    name: usize,
    rating: usize,
}

impl RatingColumns {
    /// A list may also have addresses and the like, but nothing that could be a score.
    fn headed_by(row: &Row) -> Option<Self> {
        let headings: Vec<String> = row.cells().map(names::key).collect();
        let is_usual = |heading: &String| {
            ["", "name", "player", "rating", "email", "number", "club"].contains(&heading.as_str())
        };
        if !headings.iter().all(is_usual) {
            return None;
        }
        Some(Self {
            name: headings
                .iter()
                .position(|heading| heading == "name" || heading == "player")?,
            rating: headings.iter().position(|heading| heading == "rating")?,
        })
    }

    fn read(&self, row: &Row) -> Result<RatedName> {
        let rating = match row.get(self.rating) {
            "" | "0" => None,
            text => {
                let rating = text.parse().ok().filter(|rating| RATINGS.contains(rating));
                Some(rating.ok_or_else(|| {
                    Error::new(format!(
                        "\"{text}\" is not a rating from 0 to {}",
                        RATINGS.end()
                    ))
                })?)
            }
        };
        Ok(RatedName {
            name: names::given("player", row.get(self.name))?,
            rating,
        })
    }
}

pub fn likeness(source: &Source) -> Result<Likeness> {
    let Some(separator) = source.separator()? else {
        return Ok(Likeness::Unlike);
    };
    let top = source.first_rows(separator, TOP_ROWS)?;
    let Some(columns) = top.first().and_then(RatingColumns::headed_by) else {
        return Ok(Likeness::Unlike);
    };
    let ratings = top[1..]
        .iter()
        .filter_map(|row| columns.read(row).ok()?.rating);
    if ratings
        .max()
        .is_some_and(|highest| highest >= LOWEST_TELLING_RATING)
    {
        Ok(Likeness::Certain)
    } else {
        Ok(Likeness::Possible)
    }
}

pub fn read(source: &Source, bad: &mut BadLines) -> Result<Vec<RatedName>> {
    let not_a_list = || Error::new("it is not headed `Name,Rating`").in_file(source.name());
    let mut rows = source.rows(source.separator()?.ok_or_else(not_a_list)?)?;
    let columns = rows
        .next_row()?
        .and_then(RatingColumns::headed_by)
        .ok_or_else(not_a_list)?;
    let mut list = Vec::new();
    while let Some(row) = rows.next_row()? {
        let rated = columns
            .read(row)
            .map_err(|error| error.in_file(source.name()).at_line(row.line));
        list.extend(bad.sift(rated)?);
    }
    list.retain(|rated| !is_nobody(&rated.name));
    if list.is_empty() {
        return Err(Error::new("it lists no player").in_file(source.name()));
    }
    Ok(list)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::subjects::words::jumbles;

    #[test]
    fn marks_out_of_a_hundred_are_not_taken_for_ratings() {
        for (rating, expected) in [(95, Likeness::Possible), (950, Likeness::Certain)] {
            let source =
                Source::from_bytes("list.csv", format!("Name,Rating\nAnn,{rating}\nBo,0\n"));
            assert_eq!(likeness(&source).unwrap(), expected);
        }
    }

    #[test]
    fn no_list_panics_or_gives_an_impossible_rating() {
        let pieces = [
            "Ann", "é", ",", ",", "\n", "\n", "0", "1200", "-", "\"", "Bye",
        ];
        for text in jumbles(&pieces, 1000) {
            let source = Source::from_bytes("list.csv", format!("Name,Rating\nBo,900\n{text}"));
            for rated in read(&source, &mut BadLines::skipped()).unwrap_or_default() {
                assert!(rated.rating.is_none_or(|rating| RATINGS.contains(&rating)));
            }
        }
    }
}
