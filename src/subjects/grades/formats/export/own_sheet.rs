//! Our own wide sheet, which imports again as it was.

use super::{Grid, GridField};
use crate::subjects::grades::book::{Book, ScoreForm};
use crate::subjects::grades::formats::systems::OUT_OF;
use crate::subjects::grades::model::{Person, Score, StudentRecord, Work};
use crate::subjects::grades::rules::{Basis, Policy};
use crate::subjects::grades::syllabus;

/// A heading, and how to get what stands under it.
type IdentityColumn = (&'static str, fn(&Person) -> Option<&str>);

/// Each is left out if nobody has it.
const DETAILS: [IdentityColumn; 4] = [
    ("ID", |person| person.school_id.as_deref()),
    ("Login", |person| person.login.as_deref()),
    ("Email", |person| person.email.as_deref()),
    ("Section", |person| person.section.as_deref()),
];

/// These end a sheet of adjusted scores. An import passes over them.
const GRADE_HEADINGS: [&str; 4] = [
    "Current score",
    "Current letter",
    "Final percent",
    "Final letter",
];

/// `shown` are indexes into the book's assignments.
pub fn grid(book: &Book, shown: &[usize], form: ScoreForm) -> Grid {
    let identity = identity_columns(book);
    let mut headings: Vec<String> = identity
        .iter()
        .map(|(heading, _)| heading.to_string())
        .collect();
    let labels = syllabus::labels(&book.policy.calendar, &book.policy.assignments);
    headings.extend(shown.iter().map(|&index| labels[index].clone()));
    if form == ScoreForm::Adjusted {
        headings.extend(GRADE_HEADINGS.map(String::from));
    }

    let mut grid = Grid::headed(headings);
    describe_assignments(&mut grid, &book.policy, shown, identity.len());
    for record in &book.records {
        let mut row = Vec::with_capacity(grid.headings.len());
        for (_, value_of) in &identity {
            row.push(GridField::text_if_any(value_of(&record.student.person)));
        }
        let scores = book.scores(record, form);
        for &index in shown {
            row.push(score_field(scores[index], record.work[index]));
        }
        if form == ScoreForm::Adjusted {
            add_grades(&mut row, book, record);
        }
        grid.push(row);
    }
    grid
}

fn identity_columns(book: &Book) -> Vec<IdentityColumn> {
    let mut columns: Vec<IdentityColumn> = vec![("Student", |person| Some(&person.name))];
    for (heading, value_of) in DETAILS {
        let mut people = book.records.iter().map(|record| &record.student.person);
        if people.any(|person| value_of(person).is_some()) {
            columns.push((heading, value_of));
        }
    }
    columns
}

/// A row each for the points, categories and due dates, unless it would be blank.
fn describe_assignments(grid: &mut Grid, policy: &Policy, shown: &[usize], label_width: usize) {
    let mut points = Vec::new();
    let mut categories = Vec::new();
    let mut due_dates = Vec::new();
    for &index in shown {
        let assignment = &policy.assignments[index];
        points.push(GridField::Number(assignment.points));
        categories.push(GridField::text_if_any(policy.category_name(assignment)));
        due_dates.push(GridField::text_if_any(assignment.due_text().as_deref()));
    }
    for (label, fields) in [
        (OUT_OF, points),
        ("(category)", categories),
        ("(due)", due_dates),
    ] {
        if fields.iter().any(|field| *field != GridField::Blank) {
            grid.push_labelled(label, label_width, fields);
        }
    }
}

/// A mark stays a mark, unless the score has been adjusted.
fn score_field(score: Score, raw: Work) -> GridField {
    if let Some(mark) = raw.mark.filter(|_| score == raw.score) {
        return GridField::text(mark.as_str());
    }
    match score {
        Score::Ungraded => GridField::Blank,
        Score::Graded(number) => GridField::Number(number),
        Score::Missing => GridField::text("missing"),
        Score::Excused => GridField::text("EX"),
    }
}

fn add_grades(row: &mut Vec<GridField>, book: &Book, record: &StudentRecord) {
    let grading = book.grading(record);
    for basis in [Basis::Current, Basis::Final] {
        let grade = grading.grade(book.span, basis);
        row.push(GridField::percent_if_any(grade.percent));
        row.push(GridField::text_if_any(grade.letter));
    }
}
