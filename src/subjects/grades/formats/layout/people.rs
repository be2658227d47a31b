//! Which columns say who each student is.

use super::values::{Values, count_different, is_a_long_number, is_digits};
use super::{Layout, PassedOver, Role};
use crate::files::GridRow;
use crate::subjects::grades::formats::cells;
use crate::subjects::grades::formats::vocabulary::{self as words, Words};

/// Numbers from here up are taken for ids even if they stand after some scores.
const LEAST_SURE_ID: f64 = 100_000.0;

/// In a large class first names repeat, but there are more of them than of towns or subjects.
const MANY_NAMES: usize = 40;

pub fn find(sample: &[GridRow<'_>], layout: &mut Layout) {
    let places = layout.undecided().into_iter();
    let open = places.map(|at| (at, Values::of(sample, at))).collect();
    let mut search = PeopleSearch {
        sample,
        layout,
        open,
    };
    search.find_email();
    search.find_names_by_heading();
    search.find_rest_of_name();
    search.find_by_heading(Role::Login, words::LOGIN);
    search.find_id_by_heading();
    search.find_section();
    search.find_names_by_values();
    search.find_id_by_values();
    // In a row for each score, names may show only beside their ids.
    search.find_names_by_values();
    search.find_last_resort();
}

struct PeopleSearch<'a, 'g> {
    sample: &'a [GridRow<'g>],
    layout: &'a mut Layout,
    /// The columns that are still undecided.
    open: Vec<(usize, Values<'g>)>,
}

impl<'g> PeopleSearch<'_, 'g> {
    /// The first open column whose heading and values pass. One with points and numbers is work,
    /// whatever it is called.
    fn first(&self, test: impl Fn(usize, &str, &Values<'g>) -> bool) -> Option<usize> {
        let found = self.open.iter().find(|(at, values)| {
            let column = &self.layout.columns[*at];
            let is_work = column.work.points.is_some() && values.are_figures();
            !is_work && test(*at, &column.heading, values)
        });
        found.map(|(at, _)| *at)
    }

    fn claim(&mut self, at: usize, role: Role, why: &str) {
        self.layout.columns[at].judge(role, why);
        self.open.retain(|(other, _)| *other != at);
    }

    fn has_names(&self) -> bool {
        let roles = [Role::Name, Role::First, Role::Last];
        roles.into_iter().any(|role| self.layout.has(role))
    }

    /// Where the scores seem to start. Names and ids come before them.
    fn first_score(&self) -> usize {
        let are_scores = |values: &Values<'_>| {
            let is_a_fact =
                values.counts_rows() || values.are_long_numbers() || values.groups_rows();
            values.are_figures() && !is_a_fact
        };
        let found = self.open.iter().find(|(_, values)| are_scores(values));
        found.map_or(usize::MAX, |(at, _)| *at)
    }

    /// Whether it has one value for each student, however many rows each of them has.
    fn matches_keys(&self, at: usize, values: &Values<'_>) -> bool {
        let keys = self.layout.key_places();
        let students = count_different(self.sample, &keys);
        !keys.is_empty()
            && students > 1
            && values.distinct() == students
            && count_different(self.sample, &[&keys[..], &[at]].concat()) == students
    }

    fn find_by_heading(&mut self, role: Role, words: Words) {
        if !self.layout.has(role)
            && let Some(at) = self.first(|_, heading, _| words.has(heading))
        {
            self.claim(at, role, "");
        }
    }

    fn find_email(&mut self) {
        self.find_by_heading(Role::Email, words::EMAIL);
        // A login may well be an address. A teacher's or a parent's is not the student's.
        let found = self.first(|_, heading, values| {
            values.are_emails()
                && values.are_distinct()
                && !words::LOGIN.has(heading)
                && !words::SCHOOL_ID.has(heading)
                && !words::OTHER_PEOPLE.is_in(heading)
        });
        if let Some(at) = found.filter(|_| !self.layout.has(Role::Email)) {
            self.claim(at, Role::Email, "it holds addresses");
        }
    }

    fn find_names_by_heading(&mut self) {
        if self.layout.has(Role::Name) {
            return;
        }
        let name = self.names_headed(Role::Name);
        let first = self.names_headed(Role::First);
        let last = self.names_headed(Role::Last);
        let (first, last) = match (name, first, last) {
            (_, Some(first), Some(last)) => (first, last),
            // `Name, Vorname` and `Nombre, Apellidos`.
            (Some(name), Some(first), None) if !self.is_part_of(first, name) => (first, name),
            (Some(name), None, Some(last)) if !self.is_part_of(last, name) => (name, last),
            _ => {
                if let Some(at) = name.or(first).or(last) {
                    self.claim_names(at, Role::Name);
                }
                return;
            }
        };
        self.claim_names(first, Role::First);
        self.claim_names(last, Role::Last);
    }

    /// `Name` may head two columns, as a merged cell does, or a name may have been split at its comma.
    fn find_rest_of_name(&mut self) {
        let Some(at) = self
            .layout
            .place_of(Role::Name)
            .filter(|&at| self.layout.columns[at].basis.is_open())
        else {
            return;
        };
        let names = Values::of(self.sample, at);
        let is_split = names.mostly(|name| name.ends_with(','));
        let own_heading = &self.layout.columns[at].heading;
        let rest = self.first(|other, heading, values| {
            let is_headed_so = is_split || heading.is_empty() || heading == own_heading;
            other == at + 1
                && is_headed_so
                && values.are_names()
                && values.distinct() * 2 > values.len()
        });
        if let Some(rest) = rest.filter(|&rest| !self.is_part_of(rest, at)) {
            let (first, last) = if is_split { (rest, at) } else { (at, rest) };
            self.claim(first, Role::First, "the name takes two columns");
            self.claim(last, Role::Last, "the name takes two columns");
        }
    }

    /// Leaves alone a column that the user has given its role.
    fn claim_names(&mut self, at: usize, role: Role) {
        if self.layout.columns[at].role == Role::Undecided {
            self.claim(at, role, "");
        }
    }

    fn names_headed(&self, role: Role) -> Option<usize> {
        let words = match role {
            Role::First => words::FIRST_NAME,
            Role::Last => words::LAST_NAME,
            _ => words::NAME,
        };
        let is_exact =
            |heading: &str, values: &Values<'_>| words.has(heading) && !values.are_figures();
        // `Student #` may stand before `Name`.
        let worded =
            self.first(|_, heading, values| is_exact(heading, values) && !values.are_codes());
        let exact = worded.or_else(|| self.first(|_, heading, values| is_exact(heading, values)));
        self.layout.place_of(role).or(exact).or_else(|| {
            self.first(|_, heading, values| {
                let are_ids = role == Role::Name && values.are_codes();
                part_of_name_in(heading) == Some(role) && values.are_names() && !are_ids
            })
        })
    }

    fn is_part_of(&self, part: usize, whole: usize) -> bool {
        let holds_it = |row: &&GridRow<'_>| row.get(whole).contains(row.get(part));
        self.sample.iter().filter(holds_it).count() * 2 > self.sample.len()
    }

    fn find_id_by_heading(&mut self) {
        if self.layout.has(Role::Id) {
            return;
        }
        let not_counting =
            self.first(|_, heading, values| words::SCHOOL_ID.has(heading) && !values.counts_rows());
        let Some(at) = not_counting.or(self.first(|_, heading, _| words::SCHOOL_ID.has(heading)))
        else {
            return;
        };
        if not_counting.is_none() && self.names_repeat() {
            self.claim(at, Role::Skip(PassedOver::Facts), "it counts the rows");
        } else {
            self.claim(at, Role::Id, "");
        }
    }

    fn names_repeat(&self) -> bool {
        let Some(at) = self.layout.place_of(Role::Name) else {
            return false;
        };
        let names = Values::of(self.sample, at);
        names.len() >= 4 && names.distinct() * 2 <= names.len()
    }

    /// `Group` may also be the title of some work.
    fn find_section(&mut self) {
        const MOST_PERIODS: f64 = 12.0;
        let first_score = self.first_score();
        let found = self.first(|at, heading, values| {
            let are_scores = at > first_score && values.greatest() > MOST_PERIODS;
            words::SECTION.has(heading) && !(are_scores && values.greatest() <= 100.0)
        });
        if let Some(at) = found.filter(|_| !self.layout.has(Role::Section)) {
            self.claim(at, Role::Section, "");
        }
    }

    fn find_names_by_values(&mut self) {
        if self.has_names() {
            return;
        }
        let has_keys = !self.layout.key_places().is_empty();
        let first_score = self.first_score();
        let could_be_names = |heading: &str, values: &Values<'_>| {
            values.are_names() && !values.are_codes() && !words::is_about_other_things(heading)
        };
        let distinct = self.first(|at, heading, values| {
            could_be_names(heading, values)
                && (values.distinct() * 4 >= values.len() * 3 || self.matches_keys(at, values))
                && !values.all(cells::is_a_letter_grade)
                && (!has_keys
                    || at < first_score
                        && values.len() > 1
                        && values.mostly(|cell| cell.len() > 2 && !is_an_abbreviation(cell)))
        });
        // In a row for each score the names repeat.
        let first_words = self.first(|_, _, values| !values.are_figures());
        let leading = self.first(|at, heading, values| {
            Some(at) == first_words
                && at < first_score.max(2)
                && !has_keys
                && could_be_names(heading, values)
                && values.distinct() > 1
        });
        let Some(at) = distinct.or(leading.filter(|_| self.likeliest_id().is_none())) else {
            return;
        };

        let is_one_word = |cell: &str| !cell.contains(' ');
        let second = self.first(|other, heading, values| {
            other == at + 1
                && could_be_names(heading, values)
                && (values.distinct() * 4 >= values.len() * 3 || values.distinct() >= MANY_NAMES)
                && values.mostly(|cell| is_one_word(cell) && cell.chars().count() > 2)
        });
        match second.filter(|_| Values::of(self.sample, at).mostly(is_one_word)) {
            Some(second) => {
                self.claim(at, Role::First, "it and the next hold a name each");
                self.claim(second, Role::Last, "it and the one before hold a name each");
            }
            None => self.claim(at, Role::Name, "it holds words that differ from row to row"),
        }
    }

    fn find_id_by_values(&mut self) {
        // `Student` over numbers, which is all that there is to call them by.
        let numbered = self.first(|at, heading, _| at == 0 && words::NAME.has(heading));
        if let Some(at) = numbered.filter(|_| !self.has_names()) {
            return self.claim(at, Role::Name, "");
        }
        let called_students = self.first(|_, heading, values| {
            words::NAME.is_in(heading) && (values.any(is_a_long_number) || values.are_codes())
        });
        if !self.layout.has(Role::Id)
            && let Some(at) = called_students
                .filter(|_| self.layout.key_places().is_empty())
                .or(self.likeliest_id())
        {
            self.claim(
                at,
                Role::Id,
                "each student has their own, and they are not like scores",
            );
        }
    }

    fn find_last_resort(&mut self) {
        let found = self.first(|at, heading, values| {
            let could_be_ids = values.are_whole() && values.are_distinct() || values.are_codes();
            at == 0 && could_be_ids && !words::is_work(heading)
        });
        if let Some(at) = found.filter(|_| self.layout.key_places().is_empty()) {
            self.layout.columns[at].doubt(Role::Id, "nothing else tells the students apart");
        }
    }

    fn likeliest_id(&self) -> Option<usize> {
        let first_score = self.first_score();
        let names = self.layout.key_places().first().copied().unwrap_or(0);
        self.first(|at, heading, values| {
            let leads_repeats =
                at == 0 && values.distinct() > 1 && self.layout.key_places().is_empty();
            let is_one_each = values.distinct() == values.len() || self.matches_keys(at, values);
            if !values.is_well_filled() || values.counts_rows() || !(is_one_each || leads_repeats) {
                return false;
            }
            if words::is_about_other_things(heading) || words::is_work(heading) {
                return false;
            }
            let is_headed_so =
                words::NUMBERING.is_in(heading) || (words::NAME.has(heading) && at <= names);
            // `Number Sense` or `Code Review`, beside names.
            let could_be_scores = self.has_names()
                && values.are_figures()
                && values.greatest() <= 100.0
                && !values.are_long_numbers();
            if is_headed_so && at <= first_score && !could_be_scores {
                return values.are_whole() || values.are_codes();
            }
            // Before the names, three digits are enough.
            let is_long = |cell: &str| is_digits(cell) && cell.len() >= 3;
            ((at < first_score || values.least() >= LEAST_SURE_ID) && values.are_long_numbers())
                || (at < first_score
                    && values.are_codes()
                    && (at == 0 || values.mostly(|cell| cell.len() > 3)))
                || (at < names && values.all(is_long))
        })
    }
}

/// `Mrs.`, but not `Ann B.`
fn is_an_abbreviation(text: &str) -> bool {
    text.ends_with('.') && !text.contains(' ')
}

/// What a longer heading, such as `Student first name`, says that its column holds.
fn part_of_name_in(heading: &str) -> Option<Role> {
    if words::is_about_other_things(heading) || words::NUMBERING.is_in(heading) {
        return None;
    }
    let says_name = words::NAME.is_in(heading);
    // By themselves `first` and `last` may be about attempts or logins.
    let is_loose = ["first", "last"]
        .iter()
        .any(|word| words::has_word(heading, word));
    match (
        words::FIRST_NAME.is_in(heading),
        words::LAST_NAME.is_in(heading),
    ) {
        (true, true) => Some(Role::Name),
        _ if is_loose && !says_name => None,
        // `Nombre y apellidos`.
        (true, false) | (false, true) if says_name && !is_loose => Some(Role::Name),
        (true, false) => Some(Role::First),
        (false, true) => Some(Role::Last),
        (false, false) => says_name.then_some(Role::Name),
    }
}
