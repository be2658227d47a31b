//! Tables with a row for each score, and tables with one untitled column of scores.

use foldhash::HashSet;

use super::values::{Values, count_different};
use super::{Layout, PassedOver, Role, Shape};
use crate::base::dates;
use crate::files::GridRow;
use crate::subjects::grades::formats::cells;
use crate::subjects::grades::formats::vocabulary::{self as words, Words};

/// A longer one is a question or a criterion, whatever words it has.
const MOST_WORDS_IN_A_HEADING: usize = 5;

pub fn find(sample: &[GridRow<'_>], layout: &mut Layout) {
    let mut search = LongSearch {
        keys: layout.key_places(),
        sample,
        layout,
    };
    let mut score = search.score_column();
    if !search.layout.has(Role::Assignment) {
        for at in search.title_columns(score) {
            search.layout.columns[at].judge(Role::Assignment, "");
        }
    }

    let is_long = search.layout.shape() == Shape::Long;
    if is_long && score.is_none() {
        score = search.only_varying_numbers();
    }
    let is_only_score = score.is_some_and(|score| search.is_only_score(score, is_long));
    if !is_long && !is_only_score {
        return;
    }
    search.layout.is_numbered = !is_long;
    if is_long && search.names_students_once() {
        search.layout.names_students_once = true;
        let note = "took each row with no student for the one named above it";
        search.layout.notes.push(note.into());
    }
    if let Some(score) = score.filter(|_| is_only_score) {
        if search.layout.columns[score].role == Role::Undecided {
            search.layout.columns[score].judge(Role::Score, "");
        }
        search.find_companions();
        search.pass_over_the_rest();
    }
}

struct LongSearch<'a, 'g> {
    sample: &'a [GridRow<'g>],
    layout: &'a mut Layout,
    keys: Vec<usize>,
}

impl<'g> LongSearch<'_, 'g> {
    fn values(&self, at: usize) -> Values<'g> {
        Values::of(self.sample, at)
    }

    fn heading(&self, at: usize) -> &str {
        &self.layout.columns[at].heading
    }

    fn open(&self, test: impl Fn(usize, &str) -> bool) -> Vec<usize> {
        let mut places = self.layout.undecided();
        places.retain(|&at| test(at, self.heading(at)));
        places
    }

    fn first_open(&self, test: impl Fn(usize, &str) -> bool) -> Option<usize> {
        self.open(test).first().copied()
    }

    /// The one that is headed `Score` or the like. `Grade` may be a letter or a year, so it is last.
    fn score_column(&self) -> Option<usize> {
        match self.layout.places_of(Role::Score)[..] {
            [] => {}
            [told]
                if self.layout.shape() == Shape::Long || words::SCORE.has(self.heading(told)) =>
            {
                return Some(told);
            }
            _ => return None,
        }
        let mut headed = self.open(|at, heading| {
            let is_points = ["points", "pts", "note"].contains(&&*words::plain(heading));
            words::SCORE.has(heading) || (is_points && self.values(at).has_figures())
        });
        headed.sort_by_key(|&at| {
            let heading = self.heading(at);
            let is_weak = !words::SCORE.has(heading) || words::has_word(heading, "grade");
            (!self.values(at).has_figures(), is_weak)
        });
        match headed[..] {
            [first, second, ..]
                if !words::SCORE.has(self.heading(first)) && self.is_maximum_for(first, second) =>
            {
                Some(second)
            }
            _ => headed.first().copied(),
        }
    }

    /// The one column of numbers, apart from any that could be the points possible.
    fn only_varying_numbers(&self) -> Option<usize> {
        let mut numeric = self.other_scores(usize::MAX);
        if numeric.len() > 1 {
            numeric.retain(|&at| !self.is_one_for_each_title(at));
        }
        match numeric[..] {
            [only] if !self.layout.has(Role::Score) => Some(only),
            _ => None,
        }
    }

    /// As a pivot table does: each student is named on the first of their rows, and on no other.
    fn names_students_once(&self) -> bool {
        let is_named = |row: &GridRow<'_>| self.keys.iter().any(|&at| !row.get(at).is_empty());
        let named: Vec<GridRow<'_>> = self.sample.iter().copied().filter(is_named).collect();
        self.sample.first().is_some_and(is_named)
            && named.len() * 3 <= self.sample.len() * 2
            && count_different(&named, &self.keys) == named.len()
    }

    /// `Points` may be what the work is out of, beside a `Grade` that is the score.
    fn is_maximum_for(&self, at: usize, other: usize) -> bool {
        let is_exceeded =
            |row: &GridRow<'_>| cells::figure(row.get(other)) > cells::figure(row.get(at));
        let scores = self.values(other);
        scores.are_figures()
            && self.values(at).distinct() < scores.distinct()
            && !self.sample.iter().any(is_exceeded)
    }

    /// How many different rows there are, going by the student and these columns.
    fn count_different(&self, columns: &[usize]) -> usize {
        count_different(self.sample, &[&self.keys, columns].concat())
    }

    fn tell_rows_apart(&self, columns: &[usize]) -> bool {
        self.count_different(columns) * 20 >= self.sample.len() * 19
    }

    /// The one or two columns that say what work a row is about, if the table has a row for each.
    fn title_columns(&self, score: Option<usize>) -> Vec<usize> {
        let students_repeat = self.count_different(&[]) * 3 <= self.sample.len() * 2;
        let headed = self.headed_title(score);
        if !students_repeat || self.sample.len() < 2 {
            let is_titled = |&title: &usize| match score {
                Some(score) => self.is_title_of_only_score(title, score),
                None => false,
            };
            return headed.filter(is_titled).into_iter().collect();
        }

        let candidates = self.title_candidates(score);
        let firsts = match headed {
            Some(headed) => vec![headed],
            None => candidates.clone(),
        };
        if let Some(&only) = firsts.iter().find(|&&at| self.tell_rows_apart(&[at])) {
            return vec![only];
        }
        for &first in &firsts {
            let mut seconds = candidates.iter();
            if let Some(&second) = seconds.find(|&&at| self.tell_rows_apart(&[first, at])) {
                return vec![first, second];
            }
        }
        headed.into_iter().collect()
    }

    fn headed_title(&self, score: Option<usize>) -> Option<usize> {
        let are_words = |at: usize| {
            let values = self.values(at);
            values.is_well_filled()
                && !values.mostly(cells::could_be_a_score)
                && !values.are_long_numbers()
        };
        let exact = self.first_open(|at, heading| Some(at) != score && words::TITLE.has(heading));
        let mut loose = self.open(|at, heading| {
            let is_brief = heading.split_whitespace().count() <= MOST_WORDS_IN_A_HEADING;
            let is_about_work =
                is_brief && (words::TITLE.is_in(heading) || words::WORK.is_in(heading));
            is_about_work && are_words(at) && !self.values(at).mostly(cells::is_date)
        });
        loose.retain(|&at| !words::CATEGORY.is_in(self.heading(at)));
        loose.sort_by_key(|&at| self.values(at).are_codes());
        let worded = exact.filter(|&at| are_words(at));
        worded.or(loose.first().copied()).or(exact)
    }

    /// For a file that has each student once, where only the headings can show that it is long.
    fn is_title_of_only_score(&self, title: usize, score: usize) -> bool {
        let titles = self.values(title);
        if !titles.are_figures() {
            return self.is_only_score(score, true);
        }
        titles.distinct() == 1 && self.other_scores(score) == [title]
    }

    /// Columns whose values come again and again, words before numbers.
    fn title_candidates(&self, score: Option<usize>) -> Vec<usize> {
        const MOST_TRIED: usize = 8;
        let numeric = self.open(|at, _| self.values(at).are_figures());
        let mut candidates = self.open(|at, heading| {
            let values = self.values(at);
            let recurs = (2..values.len()).contains(&values.distinct());
            if Some(at) == score || !recurs || !values.is_well_filled() {
                return false;
            }
            if !numeric.contains(&at) {
                return !values.all(cells::is_a_letter_grade) && !words::STATUS.has(heading);
            }
            let is_numbering = words::NUMBERING.is_in(heading) || words::LABEL.is_in(heading);
            values.are_whole() && numeric.len() > 1 && (is_numbering || self.is_round_robin(at))
        });
        candidates.sort_by_key(|&at| {
            (
                numeric.contains(&at),
                self.values(at).mostly(cells::is_date),
            )
        });
        candidates.truncate(MOST_TRIED);
        candidates
    }

    /// Whether nearly every student has each of the column's values.
    fn is_round_robin(&self, at: usize) -> bool {
        self.count_different(&[]) * self.values(at).distinct() * 3 <= self.sample.len() * 4
    }

    fn other_scores(&self, score: usize) -> Vec<usize> {
        self.open(|at, heading| {
            let values = self.values(at);
            if at != score && values.has_figures() && self.layout.columns[at].work.points.is_some()
            {
                return true;
            }
            at != score
                && values.are_figures()
                && !values.counts_rows()
                && !values.are_long_numbers()
                && !words::is_fact(heading)
                && !words::COMPUTED.has(heading)
                && !(words::is_points_heading(heading) && self.is_one_for_each_title(at))
        })
    }

    /// Beside titles, other numbers are scores only if they are headed as work.
    fn is_only_score(&self, score: usize, is_long: bool) -> bool {
        let others = self.other_scores(score);
        if is_long {
            let is_work = |&at: &usize| words::is_work(self.heading(at));
            return !others.iter().any(is_work) || self.layout.has(Role::Score);
        }
        let values = self.values(score);
        let is_roster = !values.has_figures() && !self.sample.is_empty();
        let has_empty_work = self
            .first_open(|_, heading| words::is_work(heading))
            .is_some();
        others.is_empty() && !has_empty_work && (!is_roster || values.is_empty())
    }

    fn find_companions(&mut self) {
        let is_long = self.layout.shape() == Shape::Long;
        let points = self.first_open(|at, heading| {
            let is_plain = ["points", "pts", "total"].contains(&&*words::plain(heading));
            let is_so = words::is_points_heading(heading) || (is_plain && is_long);
            // A slip in a column that is plainly headed is refused later, at its line.
            words::POINTS.has(heading) || (is_so && self.is_one_for_each_title(at))
        });
        self.claim(points, Role::Points);
        if is_long
            && !self.layout.has(Role::Points)
            && let Some(at) = self.first_open(|at, _| self.tops_the_scores(at))
        {
            let why = "it is the same for all who did the work, and nobody exceeds it";
            self.layout.columns[at].doubt(Role::Points, why);
        }
        let late = self.first_open(|at, heading| words::LATE.has(heading) && self.are_times(at));
        self.claim(late, Role::Late);
        self.claim(self.first_open(|_, heading| heading == "mark"), Role::Mark);
        self.claim_headed(words::STATUS, Role::Status);
        self.claim_headed(words::COMMENT, Role::Comment);
        if is_long {
            let category = self.first_open(|_, heading| words::CATEGORY.is_in(heading));
            self.claim(category, Role::Category);
            let due = self.first_open(|_, it| words::DUE.has(it) || words::has_word(it, "due"));
            self.claim(due, Role::Due);
        }
        let course = self.first_open(|_, heading| words::plain(heading) == "course");
        self.claim(course, Role::Course);
    }

    /// Points possible are the same for all who did the work, where a total or a bonus is not.
    fn is_one_for_each_title(&self, at: usize) -> bool {
        let titles = self.layout.places_of(Role::Assignment);
        let mut seen = HashSet::default();
        let mut pairs = HashSet::default();
        for row in self.sample.iter().filter(|row| !row.get(at).is_empty()) {
            let title: Vec<&str> = titles.iter().map(|&at| row.get(at)).collect();
            pairs.insert((title.clone(), row.get(at)));
            seen.insert(title);
        }
        pairs.len() == seen.len()
    }

    fn tops_the_scores(&self, at: usize) -> bool {
        let score = self.layout.place_of(Role::Score).unwrap_or_default();
        let is_exceeded =
            |row: &GridRow<'_>| cells::figure(row.get(score)) > cells::figure(row.get(at));
        self.other_scores(score).contains(&at)
            && self.count_different(&[]) > 1
            && self.is_one_for_each_title(at)
            && !self.sample.iter().any(is_exceeded)
    }

    fn are_times(&self, at: usize) -> bool {
        let is_in_seconds = words::plain(self.heading(at)) == "lateseconds";
        is_in_seconds || !self.values(at).any(|cell| dates::duration(cell).is_err())
    }

    fn claim_headed(&mut self, words: Words, role: Role) {
        self.claim(self.first_open(|_, heading| words.has(heading)), role);
    }

    fn claim(&mut self, place: Option<usize>, role: Role) {
        if let Some(at) = place.filter(|_| !self.layout.has(role)) {
            self.layout.columns[at].judge(role, "");
        }
    }

    fn pass_over_the_rest(&mut self) {
        let score = self.layout.place_of(Role::Score).unwrap_or_default();
        let doubtful = self.other_scores(score);
        for at in self.layout.undecided() {
            let is_empty = self.values(at).is_empty();
            let column = &mut self.layout.columns[at];
            if is_empty && column.heading.is_empty() {
                column.judge(Role::Skip(PassedOver::Nothing), "");
            } else if words::is_computed(&column.heading) {
                column.judge(Role::Skip(PassedOver::Computed), "");
            } else if doubtful.contains(&at) && column.heading != "counted" {
                column.doubt(
                    Role::Skip(PassedOver::Facts),
                    "each row has its score already",
                );
            } else {
                column.judge(Role::Skip(PassedOver::Facts), "");
            }
        }
    }
}
