//! A layout in words: the few lines that every import gives, its doubts, and a line for each column.

use super::instructions::SKIP;
use super::model::LaidRow;
use super::{Basis, Instruction, Layout, PassedOver, Role, RowRole, Shape};
use crate::base::names::{self, counted};
use crate::files::{Grid, GridRow, column_letters};
use crate::subjects::grades::formats::cells;
use crate::subjects::grades::wording::some_of;

/// A decision that the user should confirm.
#[derive(Debug, Clone)]
pub struct Doubt {
    /// Such as "took Max on row 2 for the points possible, as hardly anybody exceeds it".
    pub taken: String,
    pub confirming: Instruction,
    pub otherwise: Instruction,
}

impl Doubt {
    /// For a script, which cannot be asked.
    pub fn warning(&self) -> String {
        let effect = match &self.otherwise {
            Instruction::KeepRow(_) => "reads it as a student",
            Instruction::PointsRow(_) => "reads it as the points possible",
            Instruction::Column(told) if told.role == Role::Score => "reads it as scores",
            _ => "passes over it",
        };
        format!("{}; `{}` {effect}", self.taken, self.otherwise)
    }
}

/// One column, for a preview.
pub struct ColumnAccount {
    pub letter: String,
    pub heading: String,
    pub read_as: String,
    pub why: String,
    /// The cells of the first few students.
    pub first_cells: Vec<String>,
}

const KINDS_PASSED_OVER: [(PassedOver, &str); 7] = [
    (PassedOver::Computed, "computed columns"),
    (PassedOver::Override, "overrides of the final grade"),
    (PassedOver::Questions, "the parts of that score"),
    (PassedOver::Letters, "columns of letters"),
    (PassedOver::Words, "columns of words"),
    (PassedOver::Facts, "columns that are not scores"),
    (PassedOver::Unwanted, "columns"),
];

impl Layout {
    /// What was read, and what was passed over. A doubt is left to [`Self::doubts`].
    pub fn summary(&self, grid: &Grid, students: usize) -> Vec<String> {
        let mut lines = vec![format!(
            "{}: {}",
            counted(students, "student"),
            self.students_text()
        )];
        if let Some(header) = self.header.filter(|&header| header > 0) {
            lines[0] += &format!("; headings on row {}", grid.row(header).number);
        }
        lines.push(self.scores_text(grid));
        for (kind, what) in KINDS_PASSED_OVER {
            let places =
                self.places_where(|it| it.role == Role::Skip(kind) && it.basis != Basis::Doubtful);
            let mut named: Vec<String> = places
                .iter()
                .map(|&at| self.column_with_reason(at))
                .collect();
            named.dedup();
            if !named.is_empty() {
                lines.push(format!("passed over {what}: {}", some_of(&named)));
            }
        }
        let mut rows = Vec::new();
        for (&index, laid) in &self.rows {
            let is_unread = matches!(laid.role, RowRole::Title | RowRole::Summary | RowRole::Skip);
            if is_unread && laid.basis != Basis::Doubtful {
                rows.push(format!(
                    "{} ({})",
                    self.row_name(grid.row(index)),
                    row_reason(laid)
                ));
            }
        }
        if !rows.is_empty() {
            lines.push(format!("passed over {}", some_of(&rows)));
        }
        lines
    }

    fn students_text(&self) -> String {
        let roles = [
            (Role::Name, "names"),
            (Role::First, "first names"),
            (Role::Last, "last names"),
            (Role::Id, "ids"),
            (Role::Login, "logins"),
            (Role::Email, "emails"),
            (Role::Section, "sections"),
        ];
        let mut parts = Vec::new();
        for (role, what) in roles {
            if let Some(at) = self.place_of(role) {
                parts.push(format!("{what} from {}", self.column_title(at)));
            }
        }
        parts.join(", ")
    }

    fn scores_text(&self, grid: &Grid) -> String {
        let scores = self.places_of(Role::Score);
        if scores.is_empty() {
            return "it has no column of scores, so it is a roster".into();
        }
        let named: Vec<String> = scores
            .iter()
            .map(|&at| self.score_with_points(at))
            .collect();
        let mut text = format!("scores from {}", some_of(&named));
        if self.shape() == Shape::Long {
            let titles = self.places_of(Role::Assignment);
            let titles: Vec<String> = titles.iter().map(|&at| self.column_title(at)).collect();
            text += &format!(", for the work named in {}", names::listed(&titles, "and"));
        }
        match self.places_of(Role::Points)[..] {
            [] => {}
            [only] => text += &format!("; points from {}", self.column_title(only)),
            _ => text += "; points from the column beside each",
        }
        if let Some(index) = self.first_row_of(RowRole::Points) {
            text += &format!("; points from {}", self.row_name(grid.row(index)));
        }
        text
    }

    fn score_with_points(&self, at: usize) -> String {
        match self.columns[at].work.points {
            Some(points) => format!("{} /{points}", self.column_title(at)),
            None => self.column_title(at),
        }
    }

    fn column_reason(&self, at: usize) -> &str {
        let column = &self.columns[at];
        told_reason(column.basis).unwrap_or(&column.why)
    }

    fn column_with_reason(&self, at: usize) -> String {
        match self.column_reason(at) {
            "" => self.column_title(at),
            why => format!(
                "{} ({})",
                self.column_title(at),
                why.trim_start_matches("it is ")
            ),
        }
    }

    /// `"Average" on row 9`.
    fn row_name(&self, row: GridRow<'_>) -> String {
        let mut words: Vec<&str> = row.filled().take(3).collect();
        let is_brief = words.len() <= 2 && words[0].contains(char::is_alphabetic);
        words.dedup();
        let label = if is_brief && !words.last().is_some_and(|last| cells::is_figure(last)) {
            words.join(" ")
        } else {
            self.label(row)
        };
        match names::tidy(&label).as_str() {
            "" => format!("row {}", row.number),
            label => format!("\"{label:.40}\" on row {}", row.number),
        }
    }

    pub fn doubts(&self, grid: &Grid) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        let first_student = self.student_rows(grid).next();
        for (&index, laid) in &self.rows {
            if laid.basis == Basis::Doubtful {
                let may_be_points =
                    Some(index) <= first_student && self.first_row_of(RowRole::Points).is_none();
                doubts.push(self.row_doubt(grid.row(index), laid, may_be_points));
            }
        }
        for at in self.places_where(|column| column.basis == Basis::Doubtful) {
            doubts.push(self.column_doubt(at));
        }
        doubts
    }

    fn row_doubt(&self, row: GridRow<'_>, laid: &LaidRow, may_be_points: bool) -> Doubt {
        let name = self.row_name(row);
        let why = &laid.why;
        let keep = Instruction::KeepRow(row.number);
        let skip = Instruction::SkipRow(row.number);
        let points = Instruction::PointsRow(row.number);
        let may_be_points = may_be_points && row.filled().any(cells::is_figure);
        let is_nameless = self.label(row).is_empty();
        let (taken, confirming, otherwise) = match laid.role {
            RowRole::Student => {
                let otherwise = if may_be_points { points } else { skip };
                (
                    format!("took {name} for a student, but {why}"),
                    keep,
                    otherwise,
                )
            }
            RowRole::Points => {
                let otherwise = if is_nameless { skip } else { keep };
                (
                    format!("took {name} for the points possible, as {why}"),
                    points,
                    otherwise,
                )
            }
            _ => {
                let otherwise = if is_nameless { points } else { keep };
                (format!("passed over {name}, as {why}"), skip, otherwise)
            }
        };
        Doubt {
            taken,
            confirming,
            otherwise,
        }
    }

    fn column_doubt(&self, at: usize) -> Doubt {
        let column = &self.columns[at];
        let title = self.column_title(at);
        let why = &column.why;
        let told = |role| self.giving(at, role);
        let (taken, confirming, otherwise) = match column.role {
            Role::Score => (
                format!("read {title} as scores, but {why}"),
                Role::Score,
                SKIP,
            ),
            Role::Skip(_) => (format!("passed over {title}, as {why}"), SKIP, Role::Score),
            Role::Points => (
                format!("took {title} for the points possible, as {why}"),
                Role::Points,
                SKIP,
            ),
            role => (
                format!("took {title} for each student's {}, as {why}", role.word()),
                role,
                Role::Score,
            ),
        };
        Doubt {
            taken,
            confirming: told(confirming),
            otherwise: told(otherwise),
        }
    }

    /// Every column that has a heading or a value.
    pub fn column_accounts(&self, grid: &Grid, rows_shown: usize) -> Vec<ColumnAccount> {
        let first_rows: Vec<usize> = self.student_rows(grid).take(rows_shown).collect();
        let mut accounts = Vec::new();
        for at in self.places_where(|column| column.role != Role::Skip(PassedOver::Nothing)) {
            let column = &self.columns[at];
            let read_as = match (column.role, column.work.points) {
                (Role::Score, Some(points)) => format!("score/{points}"),
                (role, _) => role.word().to_owned(),
            };
            let why = match (self.column_reason(at), column.role) {
                ("", Role::Skip(kind)) => kind.reason(),
                (why, _) => why,
            };
            let cells = first_rows.iter().map(|&index| grid.row(index).get(at));
            accounts.push(ColumnAccount {
                letter: column_letters(at),
                heading: column.heading.clone(),
                read_as,
                why: why.to_owned(),
                first_cells: cells.map(String::from).collect(),
            });
        }
        accounts
    }
}

impl PassedOver {
    fn reason(self) -> &'static str {
        match self {
            Self::Computed => "it is computed",
            Self::Override => "it overrides the final grade",
            Self::Questions => "it is part of a score",
            Self::Letters => "it holds letters",
            Self::Words => "it holds words",
            Self::Facts | Self::Unwanted | Self::Nothing => "it holds no scores",
        }
    }
}

fn told_reason(basis: Basis) -> Option<&'static str> {
    match basis {
        Basis::Told => Some("as told"),
        Basis::Remembered => Some("as told before"),
        Basis::Judged | Basis::Doubtful | Basis::Known => None,
    }
}

fn row_reason(row: &LaidRow) -> &str {
    match (told_reason(row.basis), row.why.as_str(), row.role) {
        (Some(told), ..) => told,
        (None, "", RowRole::Title) => "a title",
        (None, "", _) => "figures for the class",
        (None, why, _) => why.trim_start_matches("it is "),
    }
}
