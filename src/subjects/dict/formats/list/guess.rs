//! Working out a list's divider from the top of its file.

use std::cmp::Reverse;

use super::divider::ListDivider;
use super::marks::{self, LAST_RESORT_MARKS, PUNCTUATION_MARKS, SURE_MARKS};
use super::record::{is_decoration, starts_a_comment};
use crate::base::error::Result;
use crate::files::Source;
use crate::subjects::words::formats::numbering::unnumbered;

const LINES_LOOKED_AT: usize = 1000;

/// None if the lines don't divide.
pub fn guess_divider(source: &Source, between_cards: Option<&str>) -> Result<Option<ListDivider>> {
    let head = source.head()?;
    if source.is_workbook() || names_its_separator(head) {
        let Some(separator) = source.separator()? else {
            return Ok(None);
        };
        let mark = separator.as_char().to_string();
        return Ok(Some(ListDivider::new(head, &mark, None)));
    }

    let sample = LineSample::of(head, between_cards);
    if between_cards.is_none()
        && let [only_line] = sample.lines[..]
        && let Some(divider) = divider_of_cards_in_line(head, only_line)
    {
        return Ok(Some(divider));
    }

    let Some(mark) = sample.likeliest_mark() else {
        return Ok(None);
    };
    let divider = ListDivider::new(head, mark, between_cards);
    Ok(Some(divider.fitted_to(&sample.lines)))
}

/// Excel's `sep=;`
fn names_its_separator(head: &str) -> bool {
    let start = head.get(.."sep=".len());
    start.is_some_and(|start| start.eq_ignore_ascii_case("sep="))
}

fn usual_marks() -> impl Iterator<Item = &'static str> {
    SURE_MARKS.into_iter().chain(PUNCTUATION_MARKS)
}

/// Quizlet can put a whole list on one line: `the,el;fox,zorro`. Of the marks that would do, the
/// one that comes first in the line stands within the pairs.
fn divider_of_cards_in_line(head: &str, line: &str) -> Option<ListDivider> {
    let mut candidates: Vec<&str> = usual_marks().collect();
    candidates.sort_by_cached_key(|mark| line.find(mark));
    for mark in candidates {
        if let Some(split) = marks::split_into_cards(line, mark) {
            return Some(ListDivider::new(head, mark, Some(split.between_cards)));
        }
    }
    None
}

struct LineSample<'a> {
    /// Trimmed, without comments, decoration, bullets or numbers.
    lines: Vec<&'a str>,
    /// Counted before trimming, since a spreadsheet's row with an empty last cell ends in its tab.
    lines_with_tabs: usize,
}

impl<'a> LineSample<'a> {
    fn of(head: &'a str, between_cards: Option<&str>) -> Self {
        let lines = head
            .split(between_cards.unwrap_or("\n"))
            .flat_map(str::lines)
            .take(LINES_LOOKED_AT)
            .map(str::trim)
            .filter(|line| !is_decoration(line) && !starts_a_comment(line))
            .map(unnumbered)
            .collect();
        let lines_with_tabs = head
            .lines()
            .filter(|line| unnumbered(line.trim_start()).contains('\t'))
            .count();
        Self {
            lines,
            lines_with_tabs,
        }
    }

    fn likeliest_mark(&self) -> Option<&'static str> {
        if self.lines.is_empty() {
            return None;
        }
        let highest_count = usual_marks().map(|mark| self.count_with(mark)).max()?;
        if highest_count * 2 >= self.lines.len() {
            return self.best_of_common_marks(highest_count);
        }

        for mark in LAST_RESORT_MARKS {
            let is_in_two_thirds = self.count_with(mark) * 3 >= self.lines.len() * 2;
            if is_in_two_thirds {
                return Some(mark);
            }
        }
        // Even a rare mark lets the reader name the first line that lacks it.
        if highest_count == 0 {
            return None;
        }
        usual_marks().find(|mark| self.count_with(mark) == highest_count)
    }

    /// The surest of the marks that are nearly as common as the commonest. Among punctuation, that
    /// is the one that most often comes first in its line.
    fn best_of_common_marks(&self, highest_count: usize) -> Option<&'static str> {
        let mut common: Vec<&str> = usual_marks().collect();
        common.retain(|mark| self.count_with(mark) * 10 >= highest_count * 8);
        if let Some(sure) = common.iter().find(|mark| SURE_MARKS.contains(mark)) {
            return Some(sure);
        }
        common
            .into_iter()
            .min_by_key(|mark| Reverse(self.count_led_by(mark)))
    }

    fn count_with(&self, mark: &str) -> usize {
        if mark == "\t" {
            return self.lines_with_tabs;
        }
        let lines = self.lines.iter();
        lines.filter(|line| has_mark(line, mark)).count()
    }

    fn count_led_by(&self, mark: &str) -> usize {
        self.lines
            .iter()
            .filter(|line| marks::find_mark(line, mark) == first_punctuation(line))
            .count()
    }
}

/// A mark of one byte, such as a space or a hyphen, counts only where the line divides at it. A
/// longer one must stand there in full, although the reader will forgive a slip.
fn has_mark(line: &str, mark: &str) -> bool {
    if mark.len() == 1 {
        marks::split_in_two(line, mark).is_some()
    } else {
        marks::find_mark(line, mark).is_some()
    }
}

fn first_punctuation(line: &str) -> Option<usize> {
    PUNCTUATION_MARKS
        .iter()
        .filter_map(|mark| marks::find_mark(line, mark))
        .min()
}
