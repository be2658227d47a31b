//! What a student's report card says. It goes by the work so far: nothing that is still to come, or
//! still to be marked, counts as a zero.

use super::book::Book;
use super::explain::{self, ExplainedScore};
use super::model::{AssignmentId, Score, Span, StudentRecord, TermId, Work};
use super::rules::{Basis, Deadlines, Grade, Grading};
use crate::base::decimal::Decimal;

/// Beyond this, a card for several periods lists only the latest one's scores.
const MOST_SCORES_OF_SEVERAL_PERIODS: usize = 40;
const MOST_POINTS_IN_A_CHART: usize = 40;

/// The students to write cards for.
pub struct CardBatch {
    pub book: Book,
    /// The work that anybody in the course has a score for. The rest may still be on the teacher's desk.
    pub marked: Vec<AssignmentId>,
}

pub struct Card<'a> {
    pub record: &'a StudentRecord,
    pub grade: Grade<'a>,
    /// Nothing more can come into the grade.
    pub is_settled: bool,
    pub override_reason: Option<&'a str>,
    /// Empty unless the span is made of several terms.
    pub terms: Vec<TermLine<'a>>,
    pub workings: Vec<String>,
    /// Each with the term that it is about, unless that is the card's own.
    pub comments: Vec<(Option<&'a str>, &'a str)>,
    /// Indexes of assignments.
    pub owed: Vec<usize>,
    /// What the grade becomes if the overdue work is never done, where that is lower.
    pub grade_without_owed: Option<Decimal>,
    pub scores: Vec<ExplainedScore>,
    /// The period that `scores` keep to, if they are not all of the span's.
    pub scores_of: Option<&'a str>,
    pub progress: Vec<PeriodProgress<'a>>,
}

pub struct TermLine<'a> {
    pub name: &'a str,
    pub is_period: bool,
    /// For each category. Empty unless it is a period.
    pub categories: Vec<Option<Decimal>>,
    pub grade: Grade<'a>,
}

/// A period's grade, as each piece of its work came in.
pub struct PeriodProgress<'a> {
    pub name: Option<&'a str>,
    pub percents: Vec<Decimal>,
}

impl<'a> Card<'a> {
    pub fn of(batch: &'a CardBatch, record: &'a StudentRecord, deadlines: &Deadlines<'_>) -> Self {
        let book = &batch.book;
        let Book { policy, span, .. } = book;
        let grading = book.grading(record);
        let mut owed = book.shown();
        owed.retain(|&index| {
            let assignment = &policy.assignments[index];
            let is_awaited =
                batch.marked.contains(&assignment.id) && !policy.calendar.is_closed(assignment);
            record.is_missing(index) || (is_awaited && deadlines.is_owed(record, index))
        });

        let so_far = with_ungraded_as(record, |_| Score::Excused);
        let explanation = explain::explain(book, &so_far);
        let terms = term_lines(&grading, *span);
        let mut card = Self {
            record,
            grade: grading.grade(*span, Basis::Current),
            is_settled: is_settled(&grading, *span),
            override_reason: grading.overridden(*span).map(|one| one.reason.as_str()),
            workings: if terms.is_empty() {
                explanation.workings
            } else {
                explain::means(&book.grading(&so_far), *span)
            },
            terms,
            comments: grading.comments_in(*span),
            grade_without_owed: grade_without(book, &grading, &owed),
            owed,
            scores: explanation.scores,
            scores_of: None,
            progress: progress(book, record),
        };
        card.keep_to_latest_period(book);
        card
    }

    fn keep_to_latest_period(&mut self, book: &'a Book) {
        if self.terms.is_empty() || self.scores.len() <= MOST_SCORES_OF_SEVERAL_PERIODS {
            return;
        }
        let mut indexes = self.scores.iter().map(|score| score.index);
        let latest = indexes.rfind(|&index| {
            !self.record.work[index].score.is_ungraded() && book.policy.period(index).is_some()
        });
        if let Some(latest) = latest {
            self.scores
                .retain(|score| book.policy.period(score.index) == book.policy.period(latest));
            self.scores_of = book.policy.period_name(latest);
        }
    }
}

fn with_ungraded_as(record: &StudentRecord, stand_in: impl Fn(usize) -> Score) -> StudentRecord {
    let mut changed = record.clone();
    for (index, work) in changed.work.iter_mut().enumerate() {
        if work.score.is_ungraded() {
            work.score = stand_in(index);
        }
    }
    changed
}

fn is_settled(grading: &Grading<'_>, span: Span) -> bool {
    match grading.policy.term_for(span) {
        Some(term) => term.is_closed(),
        None => grading.count_ungraded(span) == 0,
    }
}

fn grade_without(book: &Book, grading: &Grading<'_>, owed: &[usize]) -> Option<Decimal> {
    let never_done = with_ungraded_as(grading.record, |index| match owed.contains(&index) {
        true => Score::Missing,
        false => Score::Ungraded,
    });
    let percent = book
        .grading(&never_done)
        .percent(book.span, Basis::Current)?;
    (Some(percent) < grading.percent(book.span, Basis::Current)).then_some(percent)
}

fn term_lines<'a>(grading: &Grading<'a>, span: Span) -> Vec<TermLine<'a>> {
    let policy = grading.policy;
    let Some(whole) = policy.term_for(span).filter(|term| !term.is_period()) else {
        return Vec::new();
    };
    let mut lines = Vec::new();
    for term in policy.calendar.terms_in(Span::Term(whole.id)) {
        let mut categories = Vec::new();
        if term.is_period() {
            categories = grading.category_percents(Some(term.id));
        }
        lines.push(TermLine {
            name: &term.name,
            is_period: term.is_period(),
            categories,
            grade: grading.grade(Span::Term(term.id), Basis::Current),
        });
    }
    lines.retain(|line| line.grade.letter.is_some());
    lines
}

fn progress<'a>(book: &'a Book, record: &StudentRecord) -> Vec<PeriodProgress<'a>> {
    let policy = &book.policy;
    let periods: Vec<Option<TermId>> = match policy.term_for(book.span) {
        Some(term) => policy
            .calendar
            .periods_in(term.id)
            .iter()
            .copied()
            .map(Some)
            .collect(),
        None => vec![None],
    };
    let most_points = (MOST_POINTS_IN_A_CHART / periods.len()).max(1);
    let mut all = Vec::new();
    for period in periods {
        let percents = running_grades(book, record, period, most_points);
        if !percents.is_empty() {
            let name = period.map(|id| policy.calendar.name(id));
            all.push(PeriodProgress { name, percents });
        }
    }
    all
}

/// The work is taken in order of due date, or as it was added where any of it is undated.
fn running_grades(
    book: &Book,
    record: &StudentRecord,
    period: Option<TermId>,
    most: usize,
) -> Vec<Decimal> {
    let assignments = &book.policy.assignments;
    let mut counted = book
        .policy
        .assignments_in(period.map_or(Span::Course, Span::Term));
    counted.retain(|&index| !matches!(record.work[index].score, Score::Ungraded | Score::Excused));
    if counted
        .iter()
        .all(|&index| assignments[index].due.is_some())
    {
        counted.sort_by_key(|&index| assignments[index].due.map(|due| due.deadline()));
    }

    let mut so_far = record.clone();
    so_far.work.fill(Work::default());
    let mut percents = Vec::new();
    for batch in counted.chunks(counted.len().div_ceil(most).max(1)) {
        for &index in batch {
            so_far.work[index] = record.work[index];
        }
        percents.extend(book.grading(&so_far).standing(period).current.percent);
    }
    percents
}
