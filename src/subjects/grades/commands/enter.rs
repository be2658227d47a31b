//! `grade enter`: down the roster, a score a line, each saved as it is typed.

use rusqlite::Connection;

use super::flags::{StudentFilter, TermFlag};
use super::scope::{Scope, change_quietly};
use super::scoring;
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::subjects::grades::book::load_marks;
use crate::subjects::grades::edit::scores::ScoreEdit;
use crate::subjects::grades::find::{self, TypedStudent};
use crate::subjects::grades::model::{Assignment, Course, GivenScore, ScorePlace, Student};
use crate::subjects::grades::rules::Marks;
use crate::subjects::grades::sql;
use crate::subjects::grades::wording::some_of;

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
    #[command(flatten)]
    term: TermFlag,
}

pub fn run(scope: &mut Scope<'_>, args: &EnterArgs) -> Result<()> {
    let mut walk = scope.read(|db, course| RosterWalk::load(db, course, args))?;
    let session = &mut *scope.session;
    let what = format!("{} in {}", walk.assignment.title, walk.course.label);
    session.tell(format!(
        "{what}, out of {}. Type a score, a mark, ex, or m for missing.",
        walk.assignment.points
    ));
    session.tell("Enter skips, b goes back, /NAME jumps, and q stops.");

    let outcome = walk.ask_down_the_roster(session);
    session.tell(format!(
        "Saved {} for {what}.",
        counted(walk.saved, "score")
    ));
    outcome
}

struct RosterWalk {
    course: Course,
    assignment: Assignment,
    students: Vec<Student>,
    /// Whose turn it is.
    position: usize,
    saved: usize,
    marks: Marks,
    small_letters: Option<SmallLetters>,
}

/// `b` goes back, and is also the letter B. Once small letters have meant one of those things they
/// never mean the other, or scores would slip to the wrong students.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SmallLetters {
    Keys,
    Grades,
}

impl RosterWalk {
    fn load(db: &Connection, course: Course, args: &EnterArgs) -> Result<Self> {
        let assignment = args
            .term
            .syllabus(db, &course)?
            .one_open(&args.assignment)?;
        let filter = StudentFilter::by_section(args.section.as_deref());
        let mut students = Vec::new();
        for student in filter.enrolled(db, &course)? {
            if !args.ungraded || score_of(db, &student, &assignment)?.score.is_ungraded() {
                students.push(student);
            }
        }
        if args.alphabetical {
            students.sort_by_cached_key(|student| {
                names::without_accents(&names::key(&student.person.sortable_name()))
            });
        }
        Ok(Self {
            marks: load_marks(db, &course)?,
            small_letters: None,
            course,
            assignment,
            students,
            position: 0,
            saved: 0,
        })
    }

    fn ask_down_the_roster(&mut self, session: &mut Session) -> Result<()> {
        let jumps: Vec<String> = self
            .students
            .iter()
            .map(|student| format!("/{}", student.person.name))
            .collect();
        while let Some(student) = self.students.get(self.position) {
            let name = self.distinct_name(student);
            let prompt = match session.read(|db| score_of(db, student, &self.assignment))? {
                blank if blank.is_blank() => format!("{name}: "),
                given => format!("{name} [{given}]: "),
            };
            let Some(answer) = session.ask_offering(&prompt, &jumps)? else {
                break;
            };
            let means_stop = matches!(answer.to_lowercase().as_str(), "q" | "quit" | "exit");
            if means_stop && !self.is_spelled_as_a_mark(&answer) {
                break;
            }
            if let Err(error) = self.act_on(session, &answer) {
                // Piped scores would each slip to the wrong student after a refused one.
                if !session.is_attended() {
                    return Err(error.within(name));
                }
                session.say_why(error)?;
            }
        }
        Ok(())
    }

    fn distinct_name(&self, student: &Student) -> String {
        let name = &student.person.name;
        let mut others = self.students.iter().filter(|other| other.id != student.id);
        if others.any(|other| other.person.name == *name) {
            return student.person.label();
        }
        name.clone()
    }

    fn act_on(&mut self, session: &mut Session, answer: &str) -> Result<()> {
        if self.is_spelled_as_a_mark(answer) {
            return self.save(session, answer);
        }
        self.check_small_letter(answer)?;
        match answer.to_lowercase().as_str() {
            "" => self.position += 1,
            "b" | "back" => self.position = self.position.saturating_sub(1),
            "m" if self.marks.get(answer).is_none() => self.save(session, "missing")?,
            jump if jump.starts_with('/') => self.position = self.position_of(&jump[1..])?,
            _ => self.save(session, answer)?,
        }
        Ok(())
    }

    fn is_spelled_as_a_mark(&self, answer: &str) -> bool {
        let mark = self.marks.get(answer);
        mark.is_some_and(|mark| mark.text.as_str() == answer)
    }

    fn check_small_letter(&mut self, answer: &str) -> Result<()> {
        if self.marks.get("b").is_none() || !self.marks.is_letter(answer) {
            return Ok(());
        }
        let meaning = match answer {
            "b" => SmallLetters::Keys,
            _ if answer.starts_with(char::is_lowercase) => SmallLetters::Grades,
            _ => return Ok(()),
        };
        if *self.small_letters.get_or_insert(meaning) == meaning {
            return Ok(());
        }
        Err(
            Error::new("a small b goes back, so letters must be typed as capitals")
                .hint("type B for the grade, or back to go back"),
        )
    }

    /// Part of a name will do, if nobody is called exactly that.
    fn position_of(&self, typed: &str) -> Result<usize> {
        let students = &self.students;
        let whole = TypedStudent::new(typed);
        let mut fitting = positions_where(students, |student| whole.means(&student.person));
        if fitting.is_empty() {
            let part = names::key(typed);
            fitting = positions_where(students, |student| {
                names::key(&student.person.name).contains(&part)
            });
        }
        match fitting[..] {
            [only] => Ok(only),
            [] => {
                let all = students.iter().map(|student| &student.person.name);
                Err(names::unknown("student", typed, all))
            }
            _ => {
                let labels: Vec<String> = fitting
                    .iter()
                    .map(|&position| students[position].person.label())
                    .collect();
                Err(Error::new(format!("that fits {}", some_of(&labels))))
            }
        }
    }

    /// Another window may have changed the student or the assignment while the prompt waited.
    fn save(&mut self, session: &mut Session, typed: &str) -> Result<()> {
        let (_, notices) = change_quietly(session, |tx, notices| {
            let assignment = &find::assignment_again(tx, &self.course, &self.assignment)
                .map_err(|error| error.hint("q stops"))?;
            let student = find::student_again(tx, &self.students[self.position])?;
            let edit = ScoreEdit::of(load_marks(tx, &self.course)?.read_score(assignment, typed)?);
            scoring::set_score(tx, &self.course, &student, assignment, &edit, notices)
        })?;
        session.notify(notices);
        self.saved += 1;
        self.position += 1;
        Ok(())
    }
}

fn score_of(db: &Connection, student: &Student, assignment: &Assignment) -> Result<GivenScore> {
    let stored = sql::scores::at(db, ScorePlace::new(student.id, assignment.id))?;
    Ok(stored.work.given())
}

fn positions_where(students: &[Student], fits: impl Fn(&Student) -> bool) -> Vec<usize> {
    (0..students.len())
        .filter(|&position| fits(&students[position]))
        .collect()
}
