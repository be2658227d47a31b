//! Judging one column: by how it is worked out, what it is like, its title and its place, in that order.

use crate::subjects::grades::formats::layout::arithmetic::{Formula, Series};
use crate::subjects::grades::formats::layout::titles::{self, TitleKind};
use crate::subjects::grades::formats::layout::workings::{Candidate, Working};
use crate::subjects::grades::formats::layout::{
    Basis, CourseKnowledge, Layout, PassedOver, Role, RowRole, resemblance,
};
use crate::subjects::grades::formats::vocabulary as words;

/// How far back a column's siblings, or what it is like, are looked for.
const MOST_NEIGHBOURS: usize = 30;

/// How many telling rows it takes to call a column computed when its heading does not: beside its
/// sources, and elsewhere or when it is headed as work.
pub const ENOUGH_BESIDE: usize = 3;
const ENOUGH_ANYWHERE: usize = 5;

/// With so many, there is no doubt left.
const PLENTY: usize = 8;

pub const COMPUTED: Role = Role::Skip(PassedOver::Computed);

pub struct Verdict {
    pub role: Role,
    pub basis: Basis,
    pub why: String,
}

fn sure(role: Role, why: impl Into<String>) -> Option<Verdict> {
    Some(Verdict {
        role,
        basis: Basis::Judged,
        why: why.into(),
    })
}

fn doubtful(role: Role, why: impl Into<String>) -> Option<Verdict> {
    Some(Verdict {
        role,
        basis: Basis::Doubtful,
        why: why.into(),
    })
}

/// One of the candidates, when those before it have been judged.
pub struct ColumnTrial<'a> {
    pub layout: &'a Layout,
    pub course: &'a CourseKnowledge<'a>,
    pub candidates: &'a [Candidate],
    pub index: usize,
}

impl ColumnTrial<'_> {
    /// None leaves it as scores.
    pub fn verdict(&self, working: Option<Working>) -> Option<Verdict> {
        if self.twin().is_some_and(|twin| self.repeats(twin)) {
            return sure(COMPUTED, "it repeats an earlier column");
        }
        working
            .and_then(|working| self.by_working(&working))
            .or_else(|| self.by_resemblance())
            .or_else(|| self.by_title())
            .or_else(|| self.by_place())
    }

    fn own(&self) -> &Candidate {
        &self.candidates[self.index]
    }

    fn title_of(&self, candidate: &Candidate) -> &str {
        &self.layout.columns[candidate.at].work.title
    }

    fn title(&self) -> &str {
        self.title_of(self.own())
    }

    fn has_points(&self) -> bool {
        self.layout.columns[self.own().at].work.points.is_some()
    }

    /// The nearest first.
    fn earlier_scores(&self) -> impl Iterator<Item = &Candidate> + Clone {
        let earlier = self.candidates[..self.index].iter().rev();
        earlier.filter(|it| !it.is_computed).take(MOST_NEIGHBOURS)
    }

    fn twin(&self) -> Option<&Candidate> {
        let mut earlier = self.candidates[..self.index].iter();
        earlier.find(|it| !it.is_computed && self.title_of(it) == self.title())
    }

    /// As it is, or in percent.
    fn repeats(&self, other: &Candidate) -> bool {
        let is_copy = |factor: f64| self.own().series.is_copy_of(&other.series, factor);
        let points = self.layout.columns[other.at].work.points;
        is_copy(1.0) || points.is_some_and(|points| is_copy(100.0 / points.to_f64()))
    }

    fn is_in_a_series(&self) -> bool {
        let mut earlier = self.earlier_scores();
        earlier.any(|it| titles::are_siblings(self.title_of(it), self.title()))
    }

    /// `Quiz`, just after `Quiz 1` and `Quiz 2`.
    fn sums_up_a_series(&self) -> bool {
        let is_member = |it: &&Candidate| titles::names_the_series(self.title(), self.title_of(it));
        self.earlier_scores().take_while(is_member).count() > 1
    }

    /// `Mean homework`, after `Week 1 homework` and `Week 2 homework`.
    fn sums_up_namesakes(&self) -> bool {
        let mut subject = words::words_of(self.title());
        subject.retain(|word| !words::is_summing_word(word));
        let has_it = |it: &&Candidate| {
            subject
                .iter()
                .all(|word| words::has_word(self.title_of(it), word))
        };
        self.earlier_scores().filter(has_it).count() > 1
    }

    fn is_titled_as_scores(&self) -> bool {
        let title = self.title();
        title.contains(char::is_numeric) || words::WORK.is_in(title) || words::SCORE.is_in(title)
    }

    /// The other columns that are, or may prove to be, scores.
    fn neighbours(&self) -> Vec<&Series> {
        let later = self.candidates[self.index + 1..]
            .iter()
            .take(MOST_NEIGHBOURS);
        let others = self
            .earlier_scores()
            .chain(later.filter(|it| it.kind == TitleKind::Other));
        others.map(|it| &it.series).collect()
    }

    /// Counts of lessons or absences, say. Where nothing shows that they are no scores, they are kept.
    fn by_place(&self) -> Option<Verdict> {
        if self.is_plainly_work()
            || self.is_titled_as_scores()
            || self.own().series.filled().next().is_none()
        {
            return None;
        }
        if self.index == 0 && resemblance::is_like_groups(&self.own().series, &self.neighbours()) {
            let why = "its few small numbers are like those of periods or groups";
            return doubtful(Role::Skip(PassedOver::Facts), why);
        }
        if self.index == 0 && resemblance::dwarfs(&self.own().series, &self.neighbours()) {
            return doubtful(Role::Score, "it is on another scale than all the rest");
        }
        let (earlier, later) = self.candidates.split_at(self.index);
        let total = earlier
            .last()
            .filter(|it| it.is_computed && it.kind == TitleKind::Computed)?;
        if later.iter().any(|it| it.kind != TitleKind::Other) || self.earlier_scores().count() < 3 {
            return None;
        }
        doubtful(
            Role::Score,
            format!("it comes after {}", self.title_of(total)),
        )
    }

    fn by_working(&self, working: &Working) -> Option<Verdict> {
        let why = self.explain(working);
        let evidence = working.fit.evidence;
        let kind = self.own().kind;
        let is_hinted = kind != TitleKind::Other
            || self.twin().is_some()
            || self.title().is_empty()
            || self.sums_up_a_series();
        // One word, as in `Mean Value Theorem`, is little of a hint.
        let least = if kind == TitleKind::SummingWord {
            ENOUGH_BESIDE
        } else {
            2
        };
        if is_hinted && (evidence >= least || kind == TitleKind::Computed) {
            return sure(COMPUTED, why);
        }
        if working.fit.formula == Formula::NearlyWeighted {
            return doubtful(COMPUTED, why).filter(|_| !self.is_plainly_work());
        }

        // A good student's quiz out of 10 rounds to much the same as their other work would.
        let is_last = self.index + 1 == self.candidates.len();
        if working.fit.formula == Formula::Scaled && self.own().series.is_coarse() && !is_last {
            return None;
        }

        let could_be_work = words::is_work(self.title()) || working.sources.len() == 1;
        if evidence >= PLENTY && !could_be_work && !self.is_in_a_series() {
            return sure(COMPUTED, why);
        }
        let is_hard_to_meet = !could_be_work || working.sources.len() > 3;
        let enough = if working.is_beside && is_hard_to_meet {
            ENOUGH_BESIDE
        } else {
            ENOUGH_ANYWHERE
        };
        if evidence < enough {
            return None;
        }
        // `Quiz 3` is a quiz, even if it happens to be the mean of the first two.
        if self.is_in_a_series() {
            return doubtful(Role::Score, why);
        }
        doubtful(COMPUTED, why)
    }

    fn is_plainly_work(&self) -> bool {
        // `Final` may be the exam or the grade.
        let names_work =
            |word: &String| words::WORK.has_plain(word) && !words::is_about_totals(word);
        let is_titled_so = words::words_of(self.title()).iter().any(names_work)
            && self.own().kind == TitleKind::Other;
        is_titled_so
            || self.has_points()
            || self.is_in_a_series()
            || self.course.has_assignment(self.title())
    }

    fn by_resemblance(&self) -> Option<Verdict> {
        if self.own().kind == TitleKind::Computed || self.is_plainly_work() {
            return None;
        }
        if let Some(why) = self.what_it_is_like() {
            return match self.own().kind {
                TitleKind::Summing => sure(COMPUTED, why),
                _ => doubtful(COMPUTED, why),
            };
        }
        if !self.is_titled_as_scores()
            && resemblance::is_like_ages(&self.own().series, &self.neighbours())
        {
            let why = "its numbers are like ages, and unlike the scores";
            return doubtful(Role::Skip(PassedOver::Facts), why);
        }
        None
    }

    fn what_it_is_like(&self) -> Option<String> {
        let own = &self.own().series;
        let scores: Vec<&Series> = self.earlier_scores().map(|it| &it.series).collect();
        let mut totals = self.candidates[..self.index]
            .iter()
            .rev()
            .take(MOST_NEIGHBOURS);
        if let Some(total) = totals.find(|it| it.is_computed && resemblance::goes_by(own, &it.series))
            // In a made-up class, every column may go by every other.
            && !scores.iter().all(|other| resemblance::goes_by(own, other))
        {
            let total = self.layout.column_title(total.at);
            return Some(format!("it goes by {total}, as a grade or a rank does"));
        }
        let later = &self.candidates[self.index + 1..];
        if later.is_empty() && resemblance::is_the_sum_so_far(own, &scores) {
            return Some("it is the sum of the earlier columns".into());
        }
        let is_near_the_end = later
            .iter()
            .filter(|it| it.kind == TitleKind::Other)
            .count()
            < 2;
        if is_near_the_end && resemblance::is_like_a_mean(own, &scores) {
            return Some("it is like an average of the earlier columns".into());
        }
        None
    }

    fn by_title(&self) -> Option<Verdict> {
        const UNSHOWN: &str = "its heading says so, though its numbers do not show it";
        let has_sources = self.earlier_scores().count() > 1;
        let has_points = self.has_points();
        let others_have_points = self.layout.first_row_of(RowRole::Points).is_some();
        match self.own().kind {
            TitleKind::Computed if has_points && has_sources => doubtful(COMPUTED, UNSHOWN),
            TitleKind::Computed => sure(COMPUTED, ""),
            TitleKind::Summing if has_sources => doubtful(COMPUTED, UNSHOWN),
            TitleKind::SummingWord if self.sums_up_namesakes() => doubtful(COMPUTED, UNSHOWN),
            TitleKind::Summing | TitleKind::Grade if others_have_points && !has_points => {
                sure(COMPUTED, "it has no points")
            }
            TitleKind::Summing | TitleKind::SummingWord if !has_points => {
                doubtful(Role::Score, "it is headed like a total")
            }
            _ if self.sums_up_a_series()
                && !has_points
                && !self.course.has_assignment(self.title()) =>
            {
                doubtful(
                    COMPUTED,
                    "it is headed like a total of the columns before it",
                )
            }
            _ => None,
        }
    }

    fn explain(&self, working: &Working) -> String {
        let title = |index: &usize| self.layout.column_title(self.candidates[*index].at);
        let sources = match &working.sources[..] {
            [] => "earlier columns".to_owned(),
            [only] => return format!("it is {} on another scale", title(only)),
            [first, second] => format!("{} and {}", title(first), title(second)),
            [first, .., last] => format!("{} to {}", title(first), title(last)),
        };
        match working.fit.formula {
            Formula::Sum => format!("it is the sum of {sources}"),
            Formula::Mean | Formula::MeanOfAll => format!("it is the mean of {sources}"),
            Formula::SumLessLowest => format!("it is the sum of {sources}, less the lowest"),
            Formula::MeanLessLowest => format!("it is the mean of {sources}, less the lowest"),
            Formula::Scaled => format!("it is the sum of {sources} on another scale"),
            Formula::Difference => format!("it is the difference between {sources}"),
            Formula::Greatest => format!("it is the best of {sources}"),
            Formula::Weighted => format!("it is a weighted total of {sources}"),
            Formula::NearlyWeighted => format!("it is very nearly a weighted total of {sources}"),
        }
    }
}
