//! What stands above the students: titles, and a header. Taking a student for a title would lose their scores, so a
//! line that could be either is refused.

use super::line::{Line, is_hard};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::subjects::grades::formats::sheet::Sheet;
use crate::subjects::grades::formats::{cells, vocabulary as words};
use crate::subjects::grades::model::filled;
use crate::subjects::grades::wording::some_of;

const MOST_TITLES: usize = 8;

/// Removes the title lines and the header, and gives the header.
pub fn take(lines: &mut Vec<Line>, stem: &str, sheet: &mut Sheet) -> Result<Option<Line>> {
    let mut count = 0;
    while count < lines.len().min(MOST_TITLES)
        && !is_header(&lines[count])
        && is_title(&lines[count..], stem)?
    {
        count += 1;
    }
    let titles: Vec<String> = lines
        .drain(..count)
        .map(|line| format!("\"{:.40}\"", line.text.trim()))
        .collect();
    sheet
        .notes
        .extend((count > 0).then(|| format!("took {} for a title", some_of(&titles))));
    Ok(lines
        .first()
        .is_some_and(is_header)
        .then(|| lines.remove(0)))
}

fn tokens(line: &Line) -> impl Iterator<Item = &str> + Clone {
    line.scores
        .iter()
        .map(|span| line.at(span))
        .filter(|token| !token.is_empty())
}

/// `Name Quiz 1 Quiz 2` is one, and so is `Name 1 2`; `Student 4 50 90` and `Name: Moe` are not.
fn is_header(line: &Line) -> bool {
    let parts = || {
        line.text
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
    };
    let is_label = line.name_span().start > line.text.find(char::is_alphanumeric).unwrap_or(0)
        && line.id.is_none();
    let has_titles = parts().skip(1).any(|word| {
        words::SCORE.has(word)
            || words::is_work(word)
            || word.ends_with(|c: char| c.is_ascii_digit())
    });
    let counts = tokens(line)
        .zip(1..)
        .all(|(token, number)| token.parse() == Ok(number));
    let is_counted = parts()
        .next()
        .is_some_and(|first| words::COUNTED_NOUN.has(first))
        && line.name().ends_with(|c: char| c.is_ascii_digit())
        && parts().nth(1).is_some_and(cells::is_number);
    let may_lead = |word: &&str| {
        !words::NAME.has(word)
            && (words::is_identity(word)
                || words::OTHER_FACTS.has(word)
                || word.eq_ignore_ascii_case("full"))
    };
    let starts_so = parts()
        .find(|word| !may_lead(word))
        .is_some_and(|word| words::NAME.has(word));
    let has_scores = tokens(line).all(cells::is_score) && !counts;
    starts_so && !has_scores && !is_counted && (!is_label || has_titles)
}

/// Whether the first line is a title, though it may end in a number: `CSCI 150`, `Grades, Fall 2026`.
fn is_title(lines: &[Line], stem: &str) -> Result<bool> {
    let [line, next, rest @ ..] = lines else {
        return Ok(false);
    };
    let has_headline = words::HEADLINE.is_in(&line.text);
    let Some(first) = tokens(line).next() else {
        let has_scores_below =
            next.fields.is_empty() || (words::is_work(next.name()) && !next.scores.is_empty());
        return Ok(!has_scores_below
            && (!is_hard(line.lead().trim_end_matches(['"', '\t'])) || has_headline));
    };
    let (whole, is_alone) = (first.parse::<usize>().ok(), tokens(line).count() == 1);
    if line.fields.is_empty() {
        // Some programs start a file with its number of students.
        return Ok(
            is_alone && whole == Some(lines.iter().filter(|it| !it.fields.is_empty()).count())
        );
    }
    let is_year = |token: &str| {
        token.get(..4).is_some_and(|year| {
            year.parse()
                .is_ok_and(|year: u32| (1990..2100).contains(&year))
        })
    };
    let has_year = tokens(line).any(is_year)
        && !tokens(next).any(|token| token.len() > 3 && token.parse::<u32>().is_ok());
    let mut name_words = line
        .name()
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty());
    let is_all_headline = name_words.all(|word| words::HEADLINE.has(word) || words::WORK.has(word))
        && !words::is_work(next.name());
    let has_words = tokens(line).any(|token| !cells::is_score(token));
    let is_named_for_the_file = words::plain(&line.text) == words::plain(stem);
    if is_header(next)
        || is_named_for_the_file
        || is_all_headline
        || (has_headline && has_words)
        || (has_year && (is_alone || has_headline || has_words))
    {
        return Ok(true);
    }
    if !is_alone || is_hard(line.lead()) || whole.is_none_or(|number| number <= 100) {
        return Ok(false);
    }
    let is_a_code =
        !line.name().contains(char::is_lowercase) && next.name().contains(char::is_lowercase);
    let stands_apart = next.number > line.number + 1
        && rest
            .first()
            .is_some_and(|third| third.number == next.number + 1);
    if is_a_code || stands_apart || is_hard(next.lead()) {
        return Ok(true);
    }
    if lines[1..].iter().all(|other| other.scores.len() > 1) {
        let doubt = Error::new(format!(
            "\"{:.40}\" could be a title or a student",
            line.text.trim()
        ))
        .at_line(line.number);
        return Err(doubt.hint("start a title with #, or put a colon after each name"));
    }
    Ok(false)
}

/// The titles that a header gives, unless it only says `Name Grades`. An id column among them is taken out of the scores.
pub fn titles_in(header: &Line, lines: &mut [Line]) -> Result<Option<Vec<String>>> {
    let text = header.text.trim();
    let mut parts: Vec<String> =
        match text.contains([',', ';', '|', '\t', ':']) || text.contains("  ") {
            true => text
                .split([',', ';', '|', '\t', ':'])
                .flat_map(|part| part.split("  "))
                .filter_map(filled)
                .collect(),
            false => Vec::new(),
        };
    let widest = lines
        .iter()
        .map(|line| line.scores.len())
        .max()
        .unwrap_or(0);
    if parts.len() <= widest {
        parts.clear();
        for word in text
            .split(|c: char| c.is_whitespace() || ",;|:".contains(c))
            .filter(|word| !word.is_empty())
        {
            match parts.last_mut() {
                Some(last)
                    if word.parse::<u32>().is_ok()
                        && last.ends_with(char::is_alphabetic)
                        && !words::NAME.has(last) =>
                {
                    *last += &format!(" {word}")
                }
                _ => parts.push(word.to_owned()),
            }
        }
    }
    let is_identity = |part: &&String| words::is_identity(part) || *part == "#";
    let titles = parts.split_off(parts.iter().take_while(is_identity).count());
    if parts.last().is_some_and(|last| words::SCHOOL_ID.has(last)) {
        lines
            .iter_mut()
            .filter(|line| !line.scores.is_empty() && line.fields.len() == 1)
            .for_each(|line| line.id = Some(line.scores.remove(0)));
    }
    if titles.is_empty()
        || (titles.len() == 1
            && (words::SCORE.has(&titles[0]) || titles[0].eq_ignore_ascii_case("points")))
    {
        return Ok(None);
    }
    match lines
        .iter()
        .find(|line| !line.scores.is_empty() && line.scores.len() != titles.len())
    {
        Some(line) => {
            let cause = format!(
                "it has {}, and the header names {}",
                names::counted(line.scores.len(), "score"),
                titles.len()
            );
            Err(Error::new(cause)
                .at_line(line.number)
                .hint("write - for a blank, or divide the columns with commas or tabs"))
        }
        None => Ok(Some(titles)),
    }
}
