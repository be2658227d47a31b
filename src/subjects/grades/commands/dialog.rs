//! `gradebook`: add and look up, and keep a plain file up to date.

use super::dialog_start::{self, DialogCourse, DialogStart, GradebookArgs};
use super::scope::change_quietly;
use super::scoring;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::base::{interrupt, names};
use crate::cli::Session;
use crate::report::{Styled, Tone};
use crate::subjects::grades::book::{Book, load_marks};
use crate::subjects::grades::edit::scores::ScoreEdit;
use crate::subjects::grades::edit::{courses, roster};
use crate::subjects::grades::find;
use crate::subjects::grades::model::{Assignment, Course, Score, Span, Student, are_all_numbered};
use crate::subjects::grades::rules::{Basis, Marks, exact};
use crate::subjects::grades::syllabus::{self, Syllabus};
use crate::subjects::grades::wording::some_of;
use crate::subjects::grades::write_back::KeptFile;

struct Dialog<'a> {
    session: &'a mut Session,
    course: DialogCourse,
}

/// An empty answer to any question leaves the dialog.
enum AfterTurn {
    GoOn,
    Leave,
}

/// The answers to "Add".
struct NewGrade {
    typed_name: String,
    /// None for a new student.
    student: Option<Student>,
    /// None in a course of numbered grades.
    assignment: Option<Assignment>,
    typed_score: String,
}

pub fn run(session: &mut Session, args: GradebookArgs) -> Result<()> {
    let DialogStart { course, file } = dialog_start::open(session, args)?;
    let mut dialog = Dialog { session, course };
    let outcome = dialog.converse();

    // Every grade is already stored, so the file is brought up to date however the dialog ended.
    if let Some(file) = file {
        interrupt::clear();
        if let Some(course) = dialog.course.stored()
            && let Err(error) = write_back(dialog.session, course, &file)
        {
            dialog.session.warn(left_as_it_is(&file, course, &error));
        }
    }
    outcome
}

impl Dialog<'_> {
    fn converse(&mut self) -> Result<()> {
        let choices = ["Add", "Lookup"].map(String::from);
        while let Some(answer) = self.session.ask_offering("Add or Lookup? ", &choices)? {
            let turn = match answer.to_lowercase().replace([' ', '-'], "").as_str() {
                "" | "exit" | "quit" | "q" => break,
                "add" | "a" => self.add(),
                "lookup" | "l" => self.look_up(),
                _ => Err(Error::new("type Add or Lookup, or nothing to leave")),
            };
            match turn {
                Ok(AfterTurn::GoOn) => {}
                Ok(AfterTurn::Leave) => break,
                Err(error) => self.session.say_why(error)?,
            }
        }
        Ok(())
    }

    /// None for an empty answer.
    fn ask(&mut self, prompt: &str, choices: &[String]) -> Result<Option<String>> {
        let answer = self.session.ask_offering(prompt, choices)?;
        Ok(answer.filter(|answer| !answer.is_empty()))
    }

    /// Asks until the answer can be read.
    fn ask_until<T>(
        &mut self,
        prompt: &str,
        choices: &[String],
        read: impl Fn(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        while let Some(answer) = self.ask(prompt, choices)? {
            match read(&answer) {
                Ok(read) => return Ok(Some(read)),
                Err(error) => self.session.say_why(error)?,
            }
        }
        Ok(None)
    }

    fn ask_for_student(&mut self) -> Result<Option<String>> {
        let names = match self.course.stored() {
            Some(course) => self.session.read(|db| find::student_names(db, course))?,
            None => Vec::new(),
        };
        self.ask("Student name: ", &names)
    }

    fn ask_for_assignment(&mut self, syllabus: &Syllabus) -> Result<Option<Assignment>> {
        let all = &syllabus.assignments;
        let titles = syllabus::labels(&syllabus.calendar, all);
        let hint = format!("there are {}", some_of(&titles));
        self.ask_until("Assignment: ", &titles, |typed| {
            match syllabus.titled(typed)? {
                Some(assignment) => Ok(assignment.clone()),
                None => find::among_or_hint(all, typed, &hint).cloned(),
            }
        })
    }

    /// As it was typed, since a percent is worked out only when it is stored.
    fn ask_for_score(&mut self, assignment: Option<&Assignment>) -> Result<Option<String>> {
        let numbered = Assignment::titled("a grade");
        let marks = match self.course.stored() {
            Some(course) => self.session.read(|db| load_marks(db, course))?,
            None => Marks::default(),
        };
        self.ask_until("Grade: ", &[], |typed| {
            marks.read_score(assignment.unwrap_or(&numbered), typed)?;
            Ok(typed.to_owned())
        })
    }

    fn look_up(&mut self) -> Result<AfterTurn> {
        let Some(typed) = self.ask_for_student()? else {
            return Ok(AfterTurn::Leave);
        };
        let Some(course) = self.course.stored() else {
            return Err(names::unknown("student", &typed, Vec::<String>::new()));
        };
        let book = self.session.read(|db| {
            let course = find::course_again(db, course)?;
            let student = find::student(db, &course, &typed)?;
            Book::load(db, course, vec![student])
        })?;
        say_grades(self.session, &book)?;
        Ok(AfterTurn::GoOn)
    }

    fn add(&mut self) -> Result<AfterTurn> {
        let Some(grade) = self.ask_for_grade()? else {
            return Ok(AfterTurn::Leave);
        };
        self.store(&grade)?;
        Ok(AfterTurn::GoOn)
    }

    fn ask_for_grade(&mut self) -> Result<Option<NewGrade>> {
        let Some(typed_name) = self.ask_for_student()? else {
            return Ok(None);
        };
        let mut student = Ok(None);
        let mut syllabus = None;
        if let Some(course) = self.course.stored() {
            student = self
                .session
                .read(|db| find::student_if_any(db, course, &typed_name));
            syllabus = Some(self.session.read(|db| Syllabus::load(db, course, None))?);
        }

        let mut assignment = None;
        if let Some(syllabus) = syllabus.filter(|one| !are_all_numbered(&one.assignments)) {
            assignment = self.ask_for_assignment(&syllabus)?;
            if assignment.is_none() {
                return Ok(None);
            }
        }
        let Some(typed_score) = self.ask_for_score(assignment.as_ref())? else {
            return Ok(None);
        };
        // An ambiguous name is refused only now, so that a script's answers stay in step with the
        // questions.
        Ok(Some(NewGrade {
            typed_name,
            student: student?,
            assignment,
            typed_score,
        }))
    }

    /// Everything is found again, since another window may have changed it while we waited.
    fn store(&mut self, grade: &NewGrade) -> Result<()> {
        let mut stored_in = None;
        let (told, notices) = change_quietly(self.session, |tx, notices| {
            let course = match &self.course {
                DialogCourse::Stored(known) => find::course_again(tx, known)?,
                DialogCourse::Planned(name) => courses::named_or_new(tx, name)?,
            };
            stored_in = Some(course.clone());
            let student = match &grade.student {
                Some(known) => find::student_again(tx, known)?,
                None => roster::student_or_new(tx, &course, &grade.typed_name, notices)?,
            };
            let Some(known) = &grade.assignment else {
                return scoring::add_numbered(tx, &course, &student, &grade.typed_score, notices);
            };
            let assignment = find::assignment_again(tx, &course, known)?;
            let marks = load_marks(tx, &course)?;
            let edit = ScoreEdit::of(marks.read_score(&assignment, &grade.typed_score)?);
            scoring::set_score(tx, &course, &student, &assignment, &edit, notices)
        })?;
        if let Some(course) = stored_in {
            self.course = DialogCourse::Stored(course);
        }
        self.session.tell(Styled::new(Tone::Faint, told));
        self.session.notify(notices);
        Ok(())
    }
}

/// The plain average that the exercises ask for, and the course grade if that differs.
fn say_grades(session: &mut Session, book: &Book) -> Result<()> {
    let record = &book.records[0];
    let scores: Vec<Decimal> = record
        .work
        .iter()
        .filter_map(|work| number_to_average(work.score))
        .collect();
    let listed: Vec<String> = scores.iter().map(ToString::to_string).collect();
    session.say(format!("Grades: [{}]", listed.join(", ")))?;

    // As Python shows a float, but to no more than two places: 70.0, 83.33.
    let average = exact::mean(&scores).map(|mean| exact::rounded(&mean, 2));
    let shown = match average {
        Some(average) => format!("{average:.1}"),
        None => "none yet".to_owned(),
    };
    session.say(Styled::from("Average: ").followed_by(Tone::Strong, shown))?;

    if let Some(percent) = book.grading(record).percent(Span::Course, Basis::Current)
        && Some(percent) != average
    {
        let letter = book.policy.scale.letter(percent);
        session.say(format!("Course grade so far: {percent:.2}% ({letter})"))?;
    }
    Ok(())
}

fn number_to_average(score: Score) -> Option<Decimal> {
    match score {
        Score::Missing => Some(Decimal::ZERO),
        other => other.number(),
    }
}

fn write_back(session: &mut Session, course: &Course, file: &KeptFile) -> Result<()> {
    let source = file.open(session.ledger())?;
    let revision = session.read(|db| file.revise(db, &find::course_again(db, course)?, &source))?;
    let Some(revision) = revision else {
        return Ok(());
    };
    file.save(session.store()?, course.id, &revision)?;

    let path = file.path.display();
    session.tell(format!("Saved the grades in {path}."));
    if !revision.put_back.is_empty() {
        session.warn(format!(
            "{path} lacked scores of {} that the course holds, so they were put back; \
             to take one out, use `grade set STUDENT ASSIGNMENT ungraded` or `student remove`",
            some_of(&revision.put_back)
        ));
    }
    Ok(())
}

fn left_as_it_is(file: &KeptFile, course: &Course, error: &Error) -> String {
    let mut why = error.cause().to_owned();
    for hint in error.hints() {
        why += &format!("; {hint}");
    }
    let path = file.path.display();
    format!(
        "{path} was left as it is: {why}. The grades are safe in {}.",
        course.label
    )
}
