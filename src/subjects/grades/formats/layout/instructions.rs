//! What the user says of a table's layout.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Basis, Layout, PassedOver, Role, RowRole};
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::files::{Grid, column_letters};

pub(super) const SKIP: Role = Role::Skip(PassedOver::Unwanted);

/// The roles that a user can give.
const ROLES: [Role; 12] = [
    Role::Name,
    Role::First,
    Role::Last,
    Role::Id,
    Role::Login,
    Role::Email,
    Role::Section,
    Role::Assignment,
    Role::Score,
    Role::Points,
    Role::Comment,
    SKIP,
];

/// Rows are numbered as a spreadsheet numbers them. It is shown as its flag.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Instruction {
    /// 0 if there is no header.
    HeaderRow(usize),
    PointsRow(usize),
    SkipRow(usize),
    KeepRow(usize),
    Column(ColumnInstruction),
    /// As `Column`, but for this import only.
    ColumnOnce(ColumnInstruction),
    Transpose,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ColumnInstruction {
    /// Its heading, its title or its letter.
    pub column: String,
    pub role: Role,
    /// What its scores are out of.
    pub points: Option<Decimal>,
}

impl ColumnInstruction {
    pub fn new(column: impl Into<String>, role: Role) -> Self {
        Self {
            column: column.into(),
            role,
            points: None,
        }
    }

    pub fn skipping(column: impl Into<String>) -> Self {
        Self::new(column, SKIP)
    }

    /// Such as `id` or `score/20`.
    fn role_text(&self) -> String {
        match self.points {
            Some(points) => format!("{}/{points}", self.role.word()),
            None => self.role.word().to_owned(),
        }
    }

    pub fn with_role_text(column: &str, text: &str) -> Result<Self> {
        let (word, points) = match text.split_once('/') {
            Some((word, points)) => (word, Some(points.parse::<Decimal>()?)),
            None => (text, None),
        };
        let Some(&role) = ROLES.iter().find(|role| role.word() == names::key(word)) else {
            let roles = names::listed(&ROLES.map(Role::word), "or");
            return Err(Error::new(format!(
                "\"{word}\" is not a role: give {roles}"
            )));
        };
        if points.is_some_and(|points| role != Role::Score || points < Decimal::ZERO) {
            return Err(Error::new("points go with a score, as in Quiz=score/20"));
        }
        Ok(Self {
            points,
            ..Self::new(column.trim(), role)
        })
    }

    pub(super) fn apply(&self, layout: &mut Layout, at: usize, basis: Basis) {
        let rivals: &[Role] = match self.role {
            Role::Name => &[Role::Name, Role::First, Role::Last],
            Role::First | Role::Last => &[self.role, Role::Name],
            role if role.is_about_the_student() => &[self.role],
            _ => &[],
        };
        for other in layout.places_where(|other| rivals.contains(&other.role)) {
            layout.columns[other].judge(Role::Skip(PassedOver::Facts), "");
        }
        let column = &mut layout.columns[at];
        column.decide(self.role, basis, "");
        column.work.points = self.points.or(column.work.points);
    }

    /// A heading comes before a title, and either before a letter.
    pub(super) fn find_in(&self, layout: &Layout) -> Result<usize> {
        let key = names::key(&self.column);
        let mut places = 0..layout.columns.len();
        let headed = places
            .clone()
            .find(|&at| names::key(&layout.columns[at].heading) == key);
        let titled = places
            .clone()
            .find(|&at| names::key(&layout.columns[at].work.title) == key);
        let lettered = places.find(|&at| column_letters(at).eq_ignore_ascii_case(&key));
        headed.or(titled).or(lettered).ok_or_else(|| {
            let headings = layout.columns.iter().map(|column| &column.heading);
            names::unknown("column", &self.column, headings.filter(|it| !it.is_empty()))
                .hint("a column can also be given by its letter, and --header-row N says where the headings are")
        })
    }
}

impl FromStr for ColumnInstruction {
    type Err = Error;

    /// `HEADING=ROLE`. The heading may itself hold an equals sign.
    fn from_str(text: &str) -> Result<Self> {
        match text.rsplit_once('=') {
            Some((column, role)) => Self::with_role_text(column, role),
            None => Err(Error::new("write HEADING=ROLE, such as Pupil=name")),
        }
    }
}

impl FromStr for Instruction {
    type Err = Error;

    /// As its flag is written, with or without the dashes. For a column, `HEADING=ROLE` will do.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim_start_matches("--");
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let row = match word {
            "header-row" => Self::HeaderRow,
            "points-row" => Self::PointsRow,
            "skip-row" => Self::SkipRow,
            "keep-row" => Self::KeepRow,
            "column" => return rest.trim_matches('"').parse().map(Self::Column),
            _ => return text.parse().map(Self::Column),
        };
        match rest.trim().parse() {
            Ok(number) => Ok(row(number)),
            Err(_) => Err(Error::new(format!("{word} needs a row's number"))),
        }
    }
}

impl Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HeaderRow(number) => write!(f, "--header-row {number}"),
            Self::PointsRow(number) => write!(f, "--points-row {number}"),
            Self::SkipRow(number) => write!(f, "--skip-row {number}"),
            Self::KeepRow(number) => write!(f, "--keep-row {number}"),
            Self::Column(told) | Self::ColumnOnce(told) => {
                let text = format!("{}={}", told.column, told.role_text());
                // A shell would take brackets and the like for its own.
                if text
                    .chars()
                    .all(|c| c.is_alphanumeric() || "=/._-".contains(c))
                {
                    write!(f, "--column {text}")
                } else {
                    write!(f, "--column \"{}\"", text.replace('"', "\"\""))
                }
            }
            Self::Transpose => f.write_str("--transpose"),
        }
    }
}

impl Instruction {
    /// The number of the row that it is about, and that row's role.
    pub(super) fn row(&self) -> Option<(usize, RowRole)> {
        match *self {
            Self::HeaderRow(0) => None,
            Self::HeaderRow(number) => Some((number, RowRole::Header)),
            Self::PointsRow(number) => Some((number, RowRole::Points)),
            Self::SkipRow(number) => Some((number, RowRole::Skip)),
            Self::KeepRow(number) => Some((number, RowRole::Student)),
            _ => None,
        }
    }

    fn column(&self) -> Option<&ColumnInstruction> {
        match self {
            Self::Column(told) | Self::ColumnOnce(told) => Some(told),
            _ => None,
        }
    }

    /// The index of the row with this number, or a refusal of this flag.
    pub fn index_in(&self, grid: &Grid, number: usize) -> Result<usize> {
        grid.index_of(number).ok_or_else(|| {
            Error::new(format!(
                "`{self}` names a row that is empty, or past the end"
            ))
            .hint("rows are numbered as a spreadsheet numbers them; --dry-run shows the first")
        })
    }
}

pub(super) fn apply_to_rows(told: &[Instruction], grid: &Grid, layout: &mut Layout) -> Result<()> {
    for instruction in told {
        let Some((number, role)) = instruction.row() else {
            continue;
        };
        let index = instruction.index_in(grid, number)?;
        if Some(index) == layout.header && role != RowRole::Header {
            let cause = format!("`{instruction}` names the header");
            return Err(Error::new(cause).hint("--header-row N names another"));
        }
        if role == RowRole::Points
            && let Some(other) = layout.first_row_of(role)
        {
            layout.set_row(other, RowRole::Skip, Basis::Told, "");
        }
        layout.set_row(index, role, Basis::Told, "");
    }
    Ok(())
}

pub(super) fn apply_to_columns(told: &[Instruction], layout: &mut Layout) -> Result<()> {
    for column in told.iter().filter_map(Instruction::column) {
        let at = column.find_in(layout)?;
        column.apply(layout, at, Basis::Told);
    }
    Ok(())
}

/// Last of all, since what the user says comes before any points that the file gives.
pub(super) fn apply_points(told: &[Instruction], layout: &mut Layout) -> Result<()> {
    for column in told.iter().filter_map(Instruction::column) {
        if column.points.is_some() {
            let at = column.find_in(layout)?;
            layout.columns[at].work.points = column.points;
        }
    }
    Ok(())
}
