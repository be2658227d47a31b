//! What a column's title says by itself of whether the column is computed.

use crate::subjects::grades::formats::vocabulary as words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TitleKind {
    /// `Total`, `Semester grade`.
    Computed,
    /// `Quiz average`.
    Summing,
    /// `Q1 Grade`, `Final points`.
    Grade,
    /// `Mean Value Theorem`.
    SummingWord,
    Other,
}

impl TitleKind {
    pub fn of(title: &str) -> Self {
        if title == "%"
            || words::COMPUTED.has(title)
            || ["min", "max"].contains(&&*words::plain(title))
        {
            return Self::Computed;
        }
        let words = words::words_of(title);
        let (summing, others): (Vec<&String>, Vec<&String>) =
            words.iter().partition(|word| words::is_summing_word(word));
        let is_about_the_course = others.iter().all(|word| words::is_about_totals(word));
        // `Grade 2` is the second of several.
        let ends_in_grade =
            words.last().is_some_and(|last| last == "grade") && !title.ends_with(char::is_numeric);
        if is_about_the_course && (ends_in_grade || !summing.is_empty()) {
            return Self::Computed;
        }

        let ends_so = words
            .last()
            .is_some_and(|last| words::is_summing_word(last));
        // `Average quiz mark`, but not `Average Speed Lab`.
        let is_of_no_subject = |word: &&String| {
            word.len() <= 3 || words::WORK.has_plain(word) || words::is_about_totals(word)
        };
        let names_work = others.iter().any(|word| words::WORK.has_plain(word))
            && others.iter().all(is_of_no_subject);
        if ends_so || without_percent(title).is_some() {
            return Self::Summing;
        }
        match (summing.is_empty(), names_work) {
            (false, true) => Self::Summing,
            (false, false) => Self::SummingWord,
            _ if ends_in_grade || (is_about_the_course && words.len() > 1) => Self::Grade,
            _ => Self::Other,
        }
    }
}

/// `Quiz` for `Quiz %` or `Quiz (%)`.
pub fn without_percent(title: &str) -> Option<&str> {
    title.strip_suffix(" %").or(title.strip_suffix("(%)"))
}

/// `Quiz 2` and `Quiz 3`.
pub fn are_siblings(one: &str, other: &str) -> bool {
    other.ends_with(char::is_numeric) && stem(one) == stem(other)
}

/// `Quiz` or `Quizzes`, for `Quiz 2`.
pub fn names_the_series(title: &str, member: &str) -> bool {
    let ending = words::plain(title)
        .strip_prefix(&stem(member))
        .map(String::from);
    !title.is_empty()
        && member.ends_with(char::is_numeric)
        && matches!(ending.as_deref(), Some("" | "s" | "zes"))
}

fn stem(title: &str) -> String {
    words::plain(title.trim_end_matches(char::is_numeric))
}
