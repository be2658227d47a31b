//! The marks that a course knows, and reading a score as a person types it.

use super::Scale;
use crate::base::decimal::{Decimal, Mark, NumberFault};
use crate::base::error::{Error, Result};
use crate::base::names::{self, quoted};
use crate::subjects::grades::model::{
    Amount, Assignment, GivenScore, HUNDRED, MarkValue, Score, ScoreMark, mark_key,
};

#[derive(Debug, Clone)]
pub struct Marks {
    own: Vec<ScoreMark>,
    /// Those of the scale's letters that no mark of the teacher's hides.
    letters: Vec<ScoreMark>,
}

impl Default for Marks {
    fn default() -> Self {
        Self::new(Vec::new(), &Scale::default())
    }
}

impl Marks {
    pub fn new(own: Vec<ScoreMark>, scale: &Scale) -> Self {
        let mut letters = letter_marks(scale);
        letters.retain(|letter| find(&own, letter.text.as_str()).is_none());
        Self { own, letters }
    }

    /// Those that the teacher has set.
    pub fn own(&self) -> &[ScoreMark] {
        &self.own
    }

    pub fn letters(&self) -> &[ScoreMark] {
        &self.letters
    }

    pub fn get(&self, text: &str) -> Option<&ScoreMark> {
        find(&self.own, text).or_else(|| find(&self.letters, text))
    }

    pub fn is_letter(&self, text: &str) -> bool {
        find(&self.letters, text).is_some()
    }

    /// `18.5`, `85%`, `17/20`, a state or a mark.
    pub fn read_score(&self, assignment: &Assignment, typed: &str) -> Result<GivenScore> {
        let Assignment { title, points, .. } = assignment;
        if let Some(mark) = self.get(typed) {
            return Ok(mark.given(*points));
        }
        if let Some(state) = Score::of_word(typed.trim()) {
            return Ok(state.into());
        }
        let Some((earned, possible)) = typed.split_once('/') else {
            return Ok(Score::Graded(self.read_amount(typed)?.of(*points)).into());
        };
        if possible.parse::<Decimal>()? != *points {
            let cause = format!("{title} is out of {points}, not {}", possible.trim());
            return Err(Error::new(cause));
        }
        Ok(Score::Graded(earned.parse()?).into())
    }

    /// Text that is no usable number may have been meant as a state or a mark.
    fn read_amount(&self, typed: &str) -> Result<Amount> {
        let figure = typed.trim().strip_suffix('%').unwrap_or(typed);
        match Decimal::parse(figure, Mark::Unknown) {
            Err(NumberFault::NotANumber) if could_be_a_mark(typed) => Err(self.unknown(typed)),
            Err(fault @ (NumberFault::NotANumber | NumberFault::TooLarge)) => Err(fault
                .about(figure)
                .hint("give a number, or excused, missing or ungraded")),
            _ => typed.parse(),
        }
    }

    fn unknown(&self, typed: &str) -> Error {
        let mut choices = vec!["a number".to_owned()];
        if !self.letters.is_empty() {
            choices.push("a letter of the scale".into());
        }
        choices.extend(self.own.iter().map(|mark| mark.text.to_string()));
        choices.extend(["excused", "missing", "ungraded"].map(String::from));

        let setting = quoted(&format!("{}=PERCENT", typed.trim()));
        Error::new(format!("\"{typed}\" is not a number or a mark"))
            .hint(format!("give {}", names::listed(&choices, "or")))
            .hint(format!("`mark set {setting}` makes it a mark"))
    }
}

/// Text that starts as a number does is a number, or a slip in one.
pub fn could_be_a_mark(text: &str) -> bool {
    let unsigned = text.trim().trim_start_matches(['+', '-', '.', ',']);
    !text.trim().is_empty() && !unsigned.starts_with(char::is_numeric)
}

fn find<'a>(marks: &'a [ScoreMark], text: &str) -> Option<&'a ScoreMark> {
    if !could_be_a_mark(text) {
        return None;
    }
    let key = mark_key(text);
    marks
        .iter()
        .find(|mark| mark_key(mark.text.as_str()) == key)
}

/// Each letter is the middle of its range, and the top range ends at 100.
fn letter_marks(scale: &Scale) -> Vec<ScoreMark> {
    let mut marks = Vec::new();
    let mut range_end = HUNDRED;
    for step in scale.steps() {
        let highest = range_end.max(step.lowest).millionths();
        let middle = Decimal::from_millionths(step.lowest.millionths().midpoint(highest));
        if could_be_a_mark(&step.letter)
            && let Ok(mark) = ScoreMark::new(&step.letter, MarkValue::Percent(middle))
        {
            marks.push(mark);
        }
        range_end = step.lowest;
    }
    marks
}

#[cfg(test)]
mod tests {
    use super::*;

    fn out_of_20(marks: &Marks, typed: &str) -> String {
        let quiz = Assignment {
            points: Decimal::whole(20),
            ..Assignment::titled("Quiz")
        };
        let given = marks.read_score(&quiz, typed).unwrap();
        format!("{given} is {}", given.score)
    }

    #[test]
    fn a_letter_is_the_middle_of_its_range() {
        let marks = Marks::default();
        assert_eq!(out_of_20(&marks, "A"), "A is 19.4");
        assert_eq!(out_of_20(&marks, "b+"), "B+ is 17.7");
        assert_eq!(out_of_20(&marks, "C−"), "C- is 14.4");
        assert_eq!(out_of_20(&marks, "F"), "F is 6.1");
    }

    #[test]
    fn a_teachers_mark_hides_a_letter_or_a_short_word_for_a_state() {
        let own = [("F", 50), ("ex", 100), ("✓", 85)].map(|(text, percent)| {
            ScoreMark::new(text, MarkValue::Percent(Decimal::whole(percent))).unwrap()
        });
        let marks = Marks::new(own.to_vec(), &Scale::default());
        assert_eq!(out_of_20(&marks, "f"), "F is 10");
        assert_eq!(out_of_20(&marks, "EX"), "ex is 20");
        assert_eq!(out_of_20(&marks, "✔\u{fe0f}"), "✓ is 17");
    }

    #[test]
    fn a_number_is_points_even_where_the_scales_letters_are_numbers() {
        let marks = Marks::new(Vec::new(), &Scale::read("1=90 2=75 6=0").unwrap());
        assert_eq!(out_of_20(&marks, "2"), "2 is 2");
    }
}
