//! `grade enter`: down the roster, a score a line, each saved as it is typed.

use super::scope::{self, Scope, Who};
use super::scoring;
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::subjects::grades::edit::scores;
use crate::subjects::grades::model::{Assignment, Course, Score, Student};
use crate::subjects::grades::sql::scores::Place;
use crate::subjects::grades::{find, sql};

#[derive(clap::Args)]
pub struct EnterArgs {
    /// Its title
    assignment: String,
    /// Only this section
    #[arg(long, value_name = "SECTION")]
    section: Option<String>,
    /// Only students with no score yet
    #[arg(long)]
    ungraded: bool,
    /// Go by last name, not in the order of the roster
    #[arg(long)]
    alphabetical: bool,
}

pub fn run(scope: &mut Scope<'_>, args: EnterArgs) -> Result<()> {
    let who = Who {
        section: args.section,
        ..Who::default()
    };
    let (course, assignment, mut students) = scope.read(|db, course| {
        let (assignment, mut students) =
            (find::assignment(db, &course, &args.assignment)?, Vec::new());
        for student in who.enrolled(db, &course)? {
            if !args.ungraded || score_of(db, &student, &assignment)? == Score::Ungraded {
                students.push(student);
            }
        }
        Ok((course, assignment, students))
    })?;
    if args.alphabetical {
        students.sort_by_cached_key(|it| {
            names::without_accents(&names::key(&it.person.sortable_name()))
        });
    }
    let session = &mut *scope.session;
    session.tell(format!(
        "{} in {}, out of {}. Type a score, ex, or m for missing.",
        assignment.title, course.name, assignment.points
    ));
    session.tell("Enter skips, b goes back, /NAME jumps, and q stops.");
    let mut saved = 0;
    let outcome = walk(session, &course, &assignment, &students, &mut saved);
    session.tell(format!(
        "Saved {} for {} in {}.",
        counted(saved, "score"),
        assignment.title,
        course.name
    ));
    outcome
}

fn score_of(
    db: &rusqlite::Connection,
    student: &Student,
    assignment: &Assignment,
) -> Result<Score> {
    Ok(sql::scores::at(
        db,
        Place {
            student: student.id,
            assignment: assignment.id,
        },
    )?
    .work
    .score)
}

fn walk(
    session: &mut Session,
    course: &Course,
    assignment: &Assignment,
    students: &[Student],
    saved: &mut usize,
) -> Result<()> {
    let jumps: Vec<String> = students
        .iter()
        .map(|it| format!("/{}", it.person.name))
        .collect();
    let mut at = 0;
    while let Some(student) = students.get(at) {
        let has_namesake = students
            .iter()
            .any(|other| other.id != student.id && other.person.name == student.person.name);
        let name = if has_namesake {
            student.person.label()
        } else {
            student.person.name.clone()
        };
        let prompt = match session.read(|db| score_of(db, student, assignment))? {
            Score::Ungraded => format!("{name}: "),
            score => format!("{name} [{score}]: "),
        };
        let Some(answer) = session.ask_offering(&prompt, &jumps)? else {
            break;
        };
        let next = match &*answer.to_lowercase() {
            "" => Ok(at + 1),
            "q" | "quit" | "exit" => break,
            "b" | "back" => Ok(at.saturating_sub(1)),
            jump if jump.starts_with('/') => jump_to(students, &jump[1..]),
            typed => save(
                session,
                course,
                student,
                assignment,
                if typed == "m" { "missing" } else { &answer },
            )
            .map(|()| {
                *saved += 1;
                at + 1
            }),
        };
        match next {
            Ok(next) => at = next,
            // Piped scores would each slip to the wrong student after a refused one.
            Err(error) if !session.is_attended() => return Err(error.within(name)),
            Err(error) => session.say_why(error)?,
        }
    }
    Ok(())
}

fn jump_to(students: &[Student], typed: &str) -> Result<usize> {
    let (is_called, part) = (find::answers_to(typed), names::key(typed));
    let exact: Vec<usize> = (0..students.len())
        .filter(|&at| is_called(&students[at].person))
        .collect();
    let partial = || {
        (0..students.len())
            .filter(|&at| names::key(&students[at].person.name).contains(&part))
            .collect()
    };
    match &(if exact.is_empty() { partial() } else { exact })[..] {
        [only] => Ok(*only),
        [] => Err(names::unknown(
            "student",
            typed,
            students.iter().map(|it| &it.person.name),
        )),
        several => {
            let labels: Vec<String> = several
                .iter()
                .map(|&at| students[at].person.label())
                .collect();
            Err(Error::new(format!(
                "that fits {}",
                crate::subjects::grades::wording::some_of(&labels)
            )))
        }
    }
}

fn save(
    session: &mut Session,
    course: &Course,
    student: &Student,
    assignment: &Assignment,
    typed: &str,
) -> Result<()> {
    let (_, notices) = scope::transact(session, |tx, notices| {
        let assignment = sql::assignments::all(tx, course.id)?
            .into_iter()
            .find(|it| it.id == assignment.id);
        let assignment = assignment
            .ok_or_else(|| Error::new("the assignment has just been removed").hint("q stops"))?;
        scoring::set(
            tx,
            course,
            &scores::still_there(tx, student)?,
            &assignment,
            assignment.read_score(typed)?.into(),
            notices,
        )
    })?;
    session.notify(notices);
    Ok(())
}
