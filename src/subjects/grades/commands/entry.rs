//! A line that gives a score, as `grade enter` and the grid take it: `ann 8 late 2d "no units"`.

use crate::base::dates::{self, Moment};
use crate::base::error::{Error, Result};
use crate::subjects::grades::edit::scores::{ScoreEdit, lateness_of};
use crate::subjects::grades::model::{Assignment, GivenScore, Score};
use crate::subjects::grades::rules::Marks;

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

pub struct EntryLine {
    /// Whatever stands before the score. With none, it is for whoever's turn it is.
    pub name: Option<String>,
    pub edit: ScoreEdit,
}

impl EntryLine {
    pub fn read(line: &str, assignment: &Assignment, marks: &Marks) -> Result<Self> {
        let mut edit = ScoreEdit::default();
        let (mut words, comment) = split_off_comment(line);
        edit.comment = comment.map(String::from);
        if let Some((position, lateness)) = find_lateness(&words)? {
            edit.late_seconds = Some(lateness.seconds(assignment)?);
            words.truncate(position);
        }

        // The score may be of several words, as `17 / 20` and some marks are.
        for start in 0..words.len() {
            if let Ok(given) = read_score(&words[start..].join(" "), assignment, marks) {
                edit.score = Some(given);
                words.truncate(start);
                break;
            }
        }
        let has_more = edit.comment.is_some() || edit.late_seconds.is_some();
        if edit.score.is_none()
            && let Some(last) = words.last()
            && (!has_more || last.contains(char::is_numeric))
        {
            read_score(last, assignment, marks)?;
        }
        let name = (!words.is_empty()).then(|| words.join(" "));
        Ok(Self { name, edit })
    }

    /// For a place that is already known, such as a cell.
    pub fn read_unnamed(line: &str, assignment: &Assignment, marks: &Marks) -> Result<ScoreEdit> {
        let Self { name, edit } = Self::read(line, assignment, marks)?;
        match name {
            Some(text) => Err(Error::new(format!("\"{text}\" is no part of a score"))),
            None => Ok(edit),
        }
    }
}

/// The other words, and the comment. Its quote need not be closed, and only a lateness may follow it.
fn split_off_comment(line: &str) -> (Vec<&str>, Option<&str>) {
    let Some((before, quoted)) = line.split_once(QUOTES) else {
        return (line.split_whitespace().collect(), None);
    };
    let mut words: Vec<&str> = before.split_whitespace().collect();
    if let Some((comment, after)) = quoted.rsplit_once(QUOTES) {
        let first_after = after.split_whitespace().next().map(str::to_lowercase);
        if matches!(first_after.as_deref(), None | Some("late" | "in")) {
            words.extend(after.split_whitespace());
            return (words, Some(comment));
        }
    }
    (words, Some(quoted.trim_end()))
}

/// Here `m` is short for missing, unless it is a mark.
fn read_score(typed: &str, assignment: &Assignment, marks: &Marks) -> Result<GivenScore> {
    if typed.eq_ignore_ascii_case("m") && marks.get(typed).is_none() {
        return Ok(Score::Missing.into());
    }
    // Two numbers are an id and a score, or a slip, and not one number with its thousands apart.
    if typed.contains(' ') && !typed.contains(['/', '%']) && marks.get(typed).is_none() {
        return Err(Error::new(format!("\"{typed}\" is not one score")));
    }
    marks.read_score(assignment, typed)
}

enum Lateness {
    By(i64),
    HandedIn(Moment),
}

impl Lateness {
    fn seconds(self, assignment: &Assignment) -> Result<i64> {
        match self {
            Self::By(seconds) => Ok(seconds),
            Self::HandedIn(moment) => lateness_of(assignment, moment),
        }
    }
}

/// Where `late 2d` or `in fri` starts, if the words end so.
fn find_lateness(words: &[&str]) -> Result<Option<(usize, Lateness)>> {
    for (position, word) in words.iter().enumerate() {
        let rest = words[position + 1..].join(" ");
        if word.eq_ignore_ascii_case("late")
            && let Ok(seconds) = dates::duration(&rest)
        {
            return Ok(Some((position, Lateness::By(seconds))));
        }
        if word.eq_ignore_ascii_case("in") {
            match dates::past_moment(&rest) {
                Ok(moment) => return Ok(Some((position, Lateness::HandedIn(moment)))),
                // Or `9/10` would be taken for the score.
                Err(error) if rest.contains('/') => return Err(error),
                Err(_) => {}
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded;

    fn read(line: &str) -> Result<String> {
        let EntryLine { name, edit } =
            EntryLine::read(line, &Assignment::titled("Quiz"), &Marks::default())?;
        let score = edit.score.map(|given| given.to_string());
        let late = edit.late_seconds.map(dates::duration_text);
        Ok([name, score, late, edit.comment]
            .map(Option::unwrap_or_default)
            .join("|"))
    }

    #[test]
    fn a_line_has_a_name_a_score_a_lateness_and_a_comment() {
        for (line, parts) in [
            ("8", "|8||"),
            ("17 / 100", "|17||"),
            (r#"ann lee 8 late 2d "no units""#, "ann lee|8|2d|no units"),
            ("O'Brien b+ “it's late 2d”", "O'Brien|B+||it's late 2d"),
            (r#"bo 8 "see me" late 1d"#, "bo|8|1d|see me"),
            (
                r#"bo 8 "say "why" next time"#,
                r#"bo|8||say "why" next time"#,
            ),
            ("Kate Late m", "Kate Late|missing||"),
            ("ann late 1d 2h", "ann||1d 2h|"),
            ("4012 100", "4012|100||"),
        ] {
            assert_eq!(read(line).unwrap(), parts);
        }
    }

    #[test]
    fn a_slip_in_the_score_is_never_taken_for_a_name() {
        for line in [
            "8o",
            "ann",
            "ann 8o late 2d",
            "ann 8 late soon",
            "ann 7 in 9/10",
        ] {
            assert!(read(line).is_err(), "{line}");
        }
    }

    proptest! {
        #![proptest_config(seeded::cases(300))]

        #[test]
        fn whatever_the_name_and_comment_the_score_is_the_number(
            name in "[g-z]{5,9}( [g-z]{5,9})?",
            score in 0..100_u8,
            comment in "[ -!#-~]{0,20}[a-z]",
        ) {
            let parts = read(&format!("{name} {score} \"{comment}\"")).unwrap();
            prop_assert_eq!(parts, format!("{name}|{score}||{comment}"));
        }
    }
}
