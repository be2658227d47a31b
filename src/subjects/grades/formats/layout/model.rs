//! A table's layout as a value.

use std::collections::BTreeMap;

use crate::base::names;
use crate::files::{Grid, GridRow, column_letters};
use crate::subjects::grades::formats::sheet::{SheetColumn, System};
use crate::subjects::grades::formats::vocabulary as words;
use crate::subjects::grades::model::{Category, Person, filled};

#[derive(Debug, Clone, Default)]
pub struct Layout {
    pub system: System,
    /// It is a sheet that we exported, in which a student may be called anything.
    pub is_own_sheet: bool,
    /// The index of the row that holds the students' headings. None if there is no header.
    pub header: Option<usize>,
    pub columns: Vec<LaidColumn>,
    /// By index in the grid. A row that is not here is plainly a student's.
    pub rows: BTreeMap<usize, LaidRow>,
    /// The scores have no titles, so each student's are numbered from 1.
    pub is_numbered: bool,
    /// A student has a row for each attempt at the one assignment.
    pub lists_attempts: bool,
    /// In a long table, a row with no student is about the one above.
    pub names_students_once: bool,
    /// A column, and the word in it that marks a student as suspended or unavailable.
    pub inactive: Option<(usize, &'static str)>,
    pub categories: Vec<Category>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A row for each student.
    Wide,
    /// A row for each student and assignment.
    Long,
}

#[derive(Debug, Clone, Default)]
pub struct LaidColumn {
    pub heading: String,
    pub role: Role,
    pub basis: Basis,
    /// A clause, such as "it is the sum of Quiz and Lab". Empty where the role speaks for itself.
    pub why: String,
    /// What is known of the assignment, should it prove to hold scores.
    pub work: SheetColumn,
    /// Its numbers are percents even with no sign.
    pub shows_percents: bool,
    /// The column of scores that it gives points, comments or the like for, if not the nearest.
    pub belongs_to: Option<usize>,
    /// A file for its system must repeat it.
    pub is_echoed: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    #[default]
    Undecided,
    Name,
    First,
    Last,
    Id,
    Login,
    Email,
    Section,
    #[strum(serialize = "Canvas id")]
    CanvasId,
    /// The title of the work that a row is about.
    Assignment,
    Category,
    Due,
    Course,
    Score,
    Points,
    Percent,
    Mark,
    Status,
    Late,
    Comment,
    Skip(PassedOver),
}

/// What a column that is not read holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PassedOver {
    Computed,
    /// A final grade that was set by hand in the system that wrote the file.
    Override,
    /// Parts of a score that is read whole.
    Questions,
    Letters,
    Words,
    /// Numbers or other facts that are not scores.
    Facts,
    /// Whatever the user said to skip.
    Unwanted,
    Nothing,
}

/// What a decision rests on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Basis {
    #[default]
    Judged,
    /// Judged, and the user should confirm it.
    Doubtful,
    /// The system that wrote the file always has it so.
    Known,
    Told,
    /// Told at an earlier import.
    Remembered,
}

#[derive(Debug, Clone)]
pub struct LaidRow {
    pub role: RowRole,
    pub basis: Basis,
    pub why: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum RowRole {
    Student,
    Title,
    Header,
    Points,
    Category,
    Due,
    Weight,
    /// Figures for the whole class.
    Summary,
    /// Anything else that is not read.
    Skip,
}

impl Role {
    /// Those that tell one student from another, the surest first.
    pub const KEYS: [Self; 7] = [
        Self::CanvasId,
        Self::Id,
        Self::Login,
        Self::Email,
        Self::Name,
        Self::First,
        Self::Last,
    ];

    pub fn word(self) -> &'static str {
        self.into()
    }

    pub fn is_key(self) -> bool {
        Self::KEYS.contains(&self)
    }

    pub fn is_about_the_student(self) -> bool {
        self.is_key() || self == Self::Section
    }
}

impl Basis {
    /// Whether a later pass may overrule it.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Judged | Self::Doubtful)
    }
}

impl LaidColumn {
    pub fn headed(heading: &str) -> Self {
        let heading = names::tidy(heading);
        Self {
            work: SheetColumn::titled(&heading),
            heading,
            ..Self::default()
        }
    }

    pub fn decide(&mut self, role: Role, basis: Basis, why: impl Into<String>) {
        self.role = role;
        self.basis = basis;
        self.why = why.into();
    }

    pub fn know(&mut self, role: Role) {
        self.decide(role, Basis::Known, "");
    }

    pub fn judge(&mut self, role: Role, why: impl Into<String>) {
        self.decide(role, Basis::Judged, why);
    }

    pub fn doubt(&mut self, role: Role, why: impl Into<String>) {
        self.decide(role, Basis::Doubtful, why);
    }
}

impl Layout {
    /// With this row for its header, and any above it for titles.
    pub fn headed_by(grid: &Grid, header: usize) -> Self {
        let mut layout = Self {
            header: Some(header),
            columns: grid.row(header).cells().map(LaidColumn::headed).collect(),
            ..Self::default()
        };
        for index in 0..header {
            layout.set_row(index, RowRole::Title, Basis::Judged, "");
        }
        layout.set_row(header, RowRole::Header, Basis::Judged, "");
        layout
    }

    pub fn set_row(&mut self, index: usize, role: RowRole, basis: Basis, why: impl Into<String>) {
        let why = why.into();
        self.rows.insert(index, LaidRow { role, basis, why });
    }

    pub fn row_role(&self, index: usize) -> RowRole {
        self.rows
            .get(&index)
            .map_or(RowRole::Student, |row| row.role)
    }

    pub fn is_row_open(&self, index: usize) -> bool {
        self.rows.get(&index).is_none_or(|row| row.basis.is_open())
    }

    pub fn first_row_of(&self, role: RowRole) -> Option<usize> {
        let found = self.rows.iter().find(|(_, row)| row.role == role);
        found.map(|(&index, _)| index)
    }

    /// The indexes of the rows that are taken, so far, for students'.
    pub fn student_rows(&self, grid: &Grid) -> impl DoubleEndedIterator<Item = usize> {
        (0..grid.len()).filter(|&index| self.row_role(index) == RowRole::Student)
    }

    pub fn shape(&self) -> Shape {
        if self.has(Role::Assignment) {
            Shape::Long
        } else {
            Shape::Wide
        }
    }

    pub fn places_of(&self, role: Role) -> Vec<usize> {
        self.places_where(|column| column.role == role)
    }

    pub fn places_where(&self, test: impl Fn(&LaidColumn) -> bool) -> Vec<usize> {
        let places = 0..self.columns.len();
        places.filter(|&at| test(&self.columns[at])).collect()
    }

    pub fn place_of(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|column| column.role == role)
    }

    pub fn has(&self, role: Role) -> bool {
        self.place_of(role).is_some()
    }

    pub fn undecided(&self) -> Vec<usize> {
        self.places_of(Role::Undecided)
    }

    pub fn key_places(&self) -> Vec<usize> {
        self.places_where(|column| column.role.is_key())
    }

    /// The columns that a file for its system must repeat.
    pub fn echoed(&self) -> Vec<usize> {
        self.places_where(|column| column.is_echoed)
    }

    /// For a system's reader: whatever is still undecided is not read.
    pub fn pass_over_the_rest(&mut self) {
        for at in self.undecided() {
            let column = &mut self.columns[at];
            let is_blank = column.heading.is_empty();
            column.know(Role::Skip(if is_blank {
                PassedOver::Nothing
            } else {
                PassedOver::Facts
            }));
        }
    }

    /// For a system's reader: takes the usual headings for a student, among the undecided columns.
    pub fn know_usual_headings(&mut self) {
        let usual = [
            (Role::First, words::FIRST_NAME),
            (Role::Last, words::LAST_NAME),
            (Role::Name, words::NAME),
            (Role::Id, words::SCHOOL_ID),
            (Role::Login, words::LOGIN),
            (Role::Email, words::EMAIL),
            (Role::Section, words::SECTION),
        ];
        for (role, headings) in usual {
            // `Nom` beside `Prénom` is the last name, and `Nombre` beside `Apellidos` the first.
            let role = match (role, self.has(Role::First), self.has(Role::Last)) {
                (Role::Name, true, true) => continue,
                (Role::Name, true, false) => Role::Last,
                (Role::Name, false, true) => Role::First,
                _ => role,
            };
            let mut open = self.undecided().into_iter();
            if let Some(at) = open.find(|&at| headings.has(&self.columns[at].heading))
                && !self.has(role)
            {
                self.columns[at].know(role);
            }
        }
    }

    /// For a system that always has this role at this place, whatever its heading's language.
    pub fn know_place(&mut self, at: usize, role: Role) {
        let is_named = self.has(Role::Name) && matches!(role, Role::First | Role::Last);
        if !self.has(role) && !is_named && self.undecided().contains(&at) {
            self.columns[at].know(role);
        }
    }

    /// The first column with this heading, whatever its case and punctuation.
    pub fn place_headed(&self, heading: &str) -> Option<usize> {
        let wanted = words::plain(heading);
        let is_it = |text: &str| text.len() < heading.len() + 8 && words::plain(text) == wanted;
        self.columns
            .iter()
            .position(|column| is_it(&column.heading))
    }

    /// For a system's reader: the column with this heading, if there is one, has this role.
    pub fn know_headed(&mut self, heading: &str, role: Role) {
        if let Some(at) = self.place_headed(heading) {
            self.columns[at].know(role);
        }
    }

    /// The column of scores that a column of points, comments or the like goes with.
    pub fn owner_of(&self, at: usize) -> Option<usize> {
        let is_score = |&other: &usize| self.columns[other].role == Role::Score;
        match self.columns[at].belongs_to {
            Some(owner) => Some(owner).filter(is_score),
            None => (0..at).rfind(is_score).or(self.place_of(Role::Score)),
        }
    }

    /// Its heading, or its letter if that would not tell it from the others.
    pub fn column_name(&self, at: usize) -> String {
        let heading = &self.columns[at].heading;
        let mut alike = self
            .columns
            .iter()
            .filter(|other| other.heading == *heading);
        if heading.is_empty() || alike.nth(1).is_some() {
            return column_letters(at);
        }
        heading.clone()
    }

    /// As a message calls it.
    pub fn column_title(&self, at: usize) -> String {
        match self.columns[at].work.title.as_str() {
            "" => format!("column {}", column_letters(at)),
            title => title.to_owned(),
        }
    }

    /// What a row has where a student's has their name and ids, or else its first words.
    pub fn label(&self, row: GridRow<'_>) -> String {
        let mut parts: Vec<&str> = self.key_places().iter().map(|&at| row.get(at)).collect();
        parts.retain(|part| !part.is_empty());
        // A merged cell comes once for each column.
        parts.dedup();
        if parts.is_empty() && row.first_filled().contains(char::is_alphabetic) {
            return row.first_filled().to_owned();
        }
        parts.join(" ")
    }

    /// The name is empty only if the row has nothing at all to go by.
    pub fn person(&self, row: GridRow<'_>) -> Person {
        let cell = |role: Role| self.place_of(role).map_or("", |at| row.get(at));
        let handle = |role: Role| match self.system {
            // Brightspace puts a # before ids to keep their zeros.
            System::Brightspace => filled(cell(role).trim_start_matches('#')),
            _ => filled(cell(role)),
        };
        let mut person = if self.has(Role::Name) {
            Person::named(cell(Role::Name))
        } else {
            Person::of_parts(cell(Role::First), cell(Role::Last).trim_end_matches(','))
        };
        person.school_id = handle(Role::Id);
        person.login = handle(Role::Login);
        person.email = handle(Role::Email);
        person.section = filled(cell(Role::Section));
        if person.name.is_empty() {
            person.name = person.surest_handle().to_owned();
        }
        person
    }

    pub fn add_category(&mut self, category: Category) {
        let key = names::key(&category.name);
        let mut known = self.categories.iter();
        if !known.any(|other| names::key(&other.name) == key) {
            self.categories.push(category);
        }
    }
}
