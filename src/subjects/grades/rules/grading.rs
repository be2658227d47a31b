//! One student's grades: for each period, for each term that is made of others, and for the course.

use std::cell::OnceCell;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::adjustment::{self, Adjustment, Adjustments};
use super::exact::{self, MILLION};
use super::{Basis, Policy, Total};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{
    Override, Remark, Score, Span, StudentRecord, Term, TermId, TermKind, TermPart,
};

/// Works out only what is asked for, and each period once.
pub struct Grading<'a> {
    pub policy: &'a Policy,
    pub record: &'a StudentRecord,
    adjustments: Adjustments,
    /// For each of the calendar's terms, and last for all work pooled.
    standings: Vec<OnceCell<Standing>>,
    /// Open periods with nothing in them yet, and the percent that they are supposed to come to.
    supposed: Option<(&'a [TermId], Decimal)>,
}

/// The two totals of one period's work, or of all work pooled.
#[derive(Debug, Clone)]
pub struct Standing {
    pub current: Total,
    /// The final grade.
    pub at_end: Total,
}

impl Standing {
    pub fn total(&self, basis: Basis) -> &Total {
        match basis {
            Basis::Current => &self.current,
            Basis::Final => &self.at_end,
        }
    }
}

/// As it is reported.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grade<'a> {
    pub percent: Option<Decimal>,
    pub letter: Option<&'a str>,
}

impl<'a> Grading<'a> {
    pub fn new(policy: &'a Policy, record: &'a StudentRecord) -> Self {
        Self {
            policy,
            record,
            adjustments: adjustment::all(policy, record),
            standings: vec![OnceCell::new(); policy.calendar.terms().len() + 1],
            supposed: None,
        }
    }

    pub(super) fn supposing(mut self, periods: &'a [TermId], percent: Decimal) -> Self {
        self.supposed = Some((periods, percent));
        self
    }

    pub fn adjustment(&self, assignment: usize) -> Option<&Adjustment> {
        self.adjustments[assignment].as_deref()
    }

    /// What a score counts for, to the nearest millionth.
    pub fn adjusted(&self, assignment: usize) -> Score {
        let raw = self.record.work[assignment].score;
        match self.adjustment(assignment) {
            Some(adjustment) if !raw.is_ungraded() => {
                Score::Graded(exact::to_decimal(&adjustment.counted))
            }
            _ => raw,
        }
    }

    pub fn slip_days_used(&self) -> i64 {
        let adjustments = self.adjustments.iter().flatten();
        adjustments
            .filter_map(|adjustment| adjustment.first.lateness)
            .map(|lateness| lateness.slip_days)
            .sum()
    }

    /// Under today's policy, even if the period is closed. With no period, all work is pooled.
    pub fn standing(&self, period: Option<TermId>) -> &Standing {
        let calendar = &self.policy.calendar;
        let position = period.and_then(|id| calendar.position(id));
        self.standings[position.unwrap_or(calendar.terms().len())].get_or_init(|| {
            let work = &self.record.work;
            let at_end = Total::of(self.policy, work, &self.adjustments, period, Basis::Final);
            let current = if work.iter().any(|work| work.score.is_ungraded()) {
                Total::of(self.policy, work, &self.adjustments, period, Basis::Current)
            } else {
                at_end.clone()
            };
            Standing { current, at_end }
        })
    }

    /// The current percent of each category, in a period or in all work pooled.
    pub fn category_percents(&self, period: Option<TermId>) -> Vec<Option<Decimal>> {
        let totals = self.standing(period).current.groups.iter();
        let of_categories = totals.take(self.policy.categories().count());
        of_categories
            .map(|total| total.ratio.as_ref().map(exact::percent))
            .collect()
    }

    /// The standings that a span's grade is made from.
    pub fn standings_in(&self, span: Span) -> Vec<&Standing> {
        let Some(term) = self.policy.term_for(span) else {
            return vec![self.standing(None)];
        };
        let periods = self.policy.calendar.periods_in(term.id).iter();
        periods.map(|&period| self.standing(Some(period))).collect()
    }

    /// To two places. None if nothing counts yet.
    pub fn percent(&self, span: Span, basis: Basis) -> Option<Decimal> {
        let Some(term) = self.policy.term_for(span) else {
            return self.standing(None).total(basis).percent;
        };
        if term.is_closed() {
            return self.record.closed_grade(term.id)?.percent;
        }
        self.percent_if_open(term, basis)
    }

    /// What a term would come to now. Any closed parts of it give what they stored.
    pub fn percent_if_open(&self, term: &Term, basis: Basis) -> Option<Decimal> {
        if let Some((periods, percent)) = self.supposed
            && periods.contains(&term.id)
        {
            return Some(percent);
        }
        match &term.kind {
            TermKind::Period(_) => self.standing(Some(term.id)).total(basis).percent,
            TermKind::Combined(parts) => weighted_mean(&self.graded_parts(parts, basis)),
        }
    }

    /// The weight and the percent of each part that has a grade.
    pub fn graded_parts(&self, parts: &[TermPart], basis: Basis) -> Vec<(Decimal, Decimal)> {
        let graded = parts.iter().filter_map(|part| {
            let percent = self.percent(Span::Term(part.term), basis)?;
            Some((part.weight, percent))
        });
        graded.collect()
    }

    pub fn grade(&self, span: Span, basis: Basis) -> Grade<'a> {
        let percent = self.percent(span, basis);
        let letter = if let Some(term) = self.closed_term(span) {
            let stored = self.record.closed_grade(term.id);
            stored.and_then(|grade| grade.letter.as_deref())
        } else if let Some(overridden) = self.overridden(span) {
            Some(overridden.letter.as_str())
        } else {
            percent.map(|percent| self.policy.scale.letter(percent))
        };
        Grade { percent, letter }
    }

    /// The term whose stored grade a span has, if that term is closed.
    pub fn closed_term(&self, span: Span) -> Option<&'a Term> {
        self.policy.term_for(span).filter(|term| term.is_closed())
    }

    pub fn overridden(&self, span: Span) -> Option<&'a Override> {
        let mut remarks = self.remarks(span).into_iter().flatten();
        let overridden = remarks.find_map(|remark| remark.overridden.as_ref())?;
        // An override of the course may be younger than what a term of it has stored.
        if let Some(term) = self.closed_term(span)
            && self.record.closed_grade(term.id)?.letter.as_ref() != Some(&overridden.letter)
        {
            return None;
        }
        Some(overridden)
    }

    pub fn comment(&self, span: Span) -> Option<&'a str> {
        let mut remarks = self.remarks(span).into_iter().flatten();
        remarks.find_map(|remark| remark.comment.as_deref())
    }

    /// Those on the terms of a span, each with the term's name, and last the span's own.
    pub fn comments_in(&self, span: Span) -> Vec<(Option<&'a str>, &'a str)> {
        let whole = self.policy.term_for(span);
        let mut comments = Vec::new();
        for term in self.policy.calendar.terms_in(span) {
            if Some(term) != whole
                && let Some(comment) = self.comment(Span::Term(term.id))
            {
                comments.push((Some(term.name.as_str()), comment));
            }
        }
        comments.extend(self.comment(span).map(|comment| (None, comment)));
        comments
    }

    /// The course and the term that gives it its grade share their remarks, the span's own first.
    fn remarks(&self, span: Span) -> [Option<&'a Remark>; 2] {
        let on_course = Some(&self.record.student.remark);
        let whole = self.policy.term_for(Span::Course).map(|term| term.id);
        match span {
            Span::Course => [on_course, whole.and_then(|id| self.record.term_remark(id))],
            Span::Term(id) if Some(id) == whole => [self.record.term_remark(id), on_course],
            Span::Term(id) => [self.record.term_remark(id), None],
        }
    }

    /// How many assignments that can still move a span's grade have no score.
    pub fn count_ungraded(&self, span: Span) -> usize {
        let open = self.policy.open_work(span).into_iter();
        open.filter(|&index| self.record.work[index].score.is_ungraded())
            .count()
    }
}

/// Of pairs of a weight and a percent, to two places.
fn weighted_mean(parts: &[(Decimal, Decimal)]) -> Option<Decimal> {
    let mut weighted_sum = BigInt::zero();
    let mut total_weight = BigInt::zero();
    for (weight, percent) in parts {
        weighted_sum += i128::from(weight.millionths()) * i128::from(percent.millionths());
        total_weight += weight.millionths();
    }
    if !total_weight.is_positive() {
        return None;
    }
    let mean = exact::quotient(weighted_sum, total_weight * MILLION);
    Some(exact::rounded(&mean, 2))
}
