//! How much a file looks like a typed gradebook.

use super::is_remark;
use super::line::Line;
use crate::base::error::Result;
use crate::files::{Likeness, Source};
use crate::subjects::grades::formats::{cells, vocabulary as words};

const MOST_LINES: usize = 60;
const MOST_BYTES: usize = 2000;
const MOST_WORDS_IN_A_NAME: usize = 5;

pub fn likeness(source: &Source) -> Result<Likeness> {
    let mut lines = Vec::new();
    for text in source
        .head()?
        .lines()
        .filter(|it| !is_remark(it))
        .take(MOST_LINES)
    {
        lines.push(Line::new(0, text.get(..MOST_BYTES).unwrap_or(text)));
    }
    let count = |test: fn(&Line) -> bool| lines.iter().filter(|line| test(line)).count();

    if lines.len() > 2 && count(is_last_and_first_name) == lines.len() {
        return Ok(Likeness::Possible);
    }

    let scored = count(is_scored);
    // One sentence may well end in "missing".
    let has_digits = count(|line| is_scored(line) && line.text.contains(char::is_numeric)) > 0;
    if (scored < 2 && !has_digits) || scored * 2 < lines.len() || count(Line::has_name) == 0 {
        return Ok(Likeness::Unlike);
    }
    if count(|line| words::TURTLE.has(line.name())) * 3 > lines.len() {
        return Ok(Likeness::Unlike);
    }

    let names_above = lines
        .windows(2)
        .filter(|pair| !pair[0].has_scores() && is_scored(&pair[1]));
    let nearly_all_fit = (scored + names_above.count() + 2) * 10 >= lines.len() * 9;
    let are_letters = count(|line| line.name().chars().count() == 1) * 2 > lines.len();
    let is_like_games = count(has_two_names_and_high_scores) * 2 > lines.len();
    if nearly_all_fit && !are_letters && !is_like_games {
        return Ok(Likeness::Likely);
    }
    Ok(Likeness::Possible)
}

/// `Lee, Ada`, as in a class list.
fn is_last_and_first_name(line: &Line) -> bool {
    let has_capitals = line
        .fields
        .iter()
        .all(|it| line.at(it).starts_with(char::is_uppercase));
    line.fields.len() == 2 && has_capitals && !line.has_scores() && line.text.contains(", ")
}

/// `Ann,Bo,350,410` or `Ann,350,Bo,410`.
fn has_two_names_and_high_scores(line: &Line) -> bool {
    let has_two_names = line.fields.len() > 1 || !line.score_texts().all(cells::could_be_a_score);
    let high_scores = line.score_texts().filter(|it| cells::is_a_games_score(it));
    has_two_names && high_scores.count() == 2
}

fn is_scored(line: &Line) -> bool {
    let sound = line
        .score_texts()
        .filter(|it| it.is_empty() || cells::could_be_a_score(it));
    sound.count() * 2 >= line.scores.len()
        && line.score_texts().any(cells::is_grade)
        && line.name().split(' ').count() <= MOST_WORDS_IN_A_NAME
}
