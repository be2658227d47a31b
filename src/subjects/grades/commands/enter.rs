//! `grade enter`: down the roster or through a pile of papers, a score a line, each saved as it is
//! typed.

use rusqlite::Connection;

use super::entry::EntryLine;
use super::flags::{StudentFilter, TermFlag};
use super::scope::{Scope, change_in_series};
use super::scoring;
use crate::base::dates::{self, Moment};
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::store::{self, ChangeId};
use crate::subjects::grades::book::load_marks;
use crate::subjects::grades::edit::scores::lateness_of;
use crate::subjects::grades::model::{Assignment, Course, GivenScore, ScorePlace, Student};
use crate::subjects::grades::rules::Marks;
use crate::subjects::grades::{find, sql};

/// `8 5` is more likely a slip for 8.5 than a score for the student whose id is 8.
const FEWEST_DIGITS_IN_AN_ID: usize = 4;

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
    /// When these papers came, such as fri or Sep 4; their lateness is worked out
    #[arg(long, value_name = "DATE", value_parser = dates::past_moment)]
    handed_in: Option<Moment>,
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
    session
        .tell(r#"For any student, type the start of their name first: ann 8 late 2d "no units"."#);

    let outcome = walk.ask_down_the_roster(session);
    session.tell(format!(
        "Saved {} for {what}.",
        counted(walk.saved, "score")
    ));
    if walk.saved_in_sitting > 1 && session.read(store::latest_change)? == walk.last_change {
        session.tell(format!(
            "One `undo` takes back {}.",
            counted(walk.saved_in_sitting, "score")
        ));
    }
    outcome
}

struct RosterWalk {
    course: Course,
    assignment: Assignment,
    /// Those who are asked about, in turn.
    students: Vec<Student>,
    /// Those who may be named.
    class: Vec<Student>,
    handed_in: Option<Moment>,
    /// Whose turn it is.
    position: usize,
    saved: usize,
    /// How many of those are one step to undo.
    saved_in_sitting: usize,
    began_after: ChangeId,
    /// The latest change, as we last saw it. One from another window ends the step.
    last_change: ChangeId,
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
        if let Some(moment) = args.handed_in {
            lateness_of(&assignment, moment)?;
        }
        let class = filter.enrolled(db, &course)?;
        let mut students = Vec::new();
        for student in class.iter().cloned() {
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
            saved_in_sitting: 0,
            began_after: store::latest_change(db)?,
            last_change: store::latest_change(db)?,
            class,
            handed_in: args.handed_in,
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
                    let line = EntryLine::read(&answer, &self.assignment, &self.marks);
                    let named = line.ok().and_then(|line| line.name);
                    return Err(error.within(named.unwrap_or(name)));
                }
                session.say_why(error)?;
            }
        }
        Ok(())
    }

    fn distinct_name(&self, student: &Student) -> String {
        let name = &student.person.name;
        let mut others = self.class.iter().filter(|other| other.id != student.id);
        if others.any(|other| other.person.name == *name) {
            return student.person.label();
        }
        name.clone()
    }

    fn act_on(&mut self, session: &mut Session, answer: &str) -> Result<()> {
        if answer.contains(['\n', '\r']) {
            return self.save_pasted(session, answer);
        }
        if self.is_spelled_as_a_mark(answer) {
            return self.save(session, answer);
        }
        self.check_small_letter(answer)?;
        match answer.to_lowercase().as_str() {
            "" => self.position += 1,
            "b" | "back" => self.position = self.position.saturating_sub(1),
            jump if jump.starts_with('/') => self.position = self.position_of(&jump[1..])?,
            _ => self.save(session, answer)?,
        }
        Ok(())
    }

    /// Each line must name its student, as a blank one among bare scores would shift the rest.
    fn save_pasted(&mut self, session: &mut Session, pasted: &str) -> Result<()> {
        let lines = pasted
            .split(['\n', '\r'])
            .filter(|line| !line.trim().is_empty());
        for typed in lines.clone() {
            self.check_pasted(typed)
                .map_err(|error| error.within("nothing was pasted"))?;
        }
        for typed in lines {
            self.save(session, typed)?;
        }
        Ok(())
    }

    fn check_pasted(&self, typed: &str) -> Result<()> {
        match EntryLine::read(typed, &self.assignment, &self.marks)?.name {
            Some(name) => self.named(&name).map(|_| ()),
            None => Err(Error::new(format!("\"{typed}\" names no student"))
                .hint("`grade sheet` takes a column of bare scores")),
        }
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

    /// Any part of a name will do for a jump, if nothing closer fits.
    fn position_of(&self, typed: &str) -> Result<usize> {
        find::by_part_of_name(&self.students, typed).or_else(|error| {
            let part = names::key(typed);
            let mut holders = (0..self.students.len())
                .filter(|&one| names::key(&self.students[one].person.name).contains(&part));
            holders
                .next()
                .filter(|_| holders.next().is_none())
                .ok_or(error)
        })
    }

    fn named(&self, typed: &str) -> Result<&Student> {
        if typed.len() < FEWEST_DIGITS_IN_AN_ID && typed.starts_with(char::is_numeric) {
            return Err(
                Error::new("that is two numbers").hint("give one score, or a name and a score")
            );
        }
        Ok(&self.class[find::by_part_of_name(&self.class, typed)?])
    }

    /// A sitting is one step to undo. A script of bare scores keeps a step for each, as it may
    /// count on that.
    fn is_a_sitting(&self, session: &Session, line: &EntryLine) -> bool {
        session.is_attended() || self.saved_in_sitting > 0 || line.name.is_some()
    }

    /// Another window may have changed the student or the assignment while the prompt waited.
    fn save(&mut self, session: &mut Session, typed: &str) -> Result<()> {
        let line = EntryLine::read(typed, &self.assignment, &self.marks)?;
        let is_a_sitting = self.is_a_sitting(session, &line);
        let series = is_a_sitting.then(|| format!("scores after {}", self.began_after));
        if session.read(store::latest_change)? != self.last_change {
            self.saved_in_sitting = 0;
        }
        let known = match &line.name {
            Some(name) => self.named(name)?,
            None => &self.students[self.position],
        };

        let (told, notices) = change_in_series(session, series, |tx, notices| {
            let assignment = find::assignment_again(tx, &self.course, &self.assignment)
                .map_err(|error| error.hint("q stops"))?;
            let student = find::student_again(tx, known)?;
            let mut edit =
                EntryLine::read(typed, &assignment, &load_marks(tx, &self.course)?)?.edit;
            if let Some(moment) = self.handed_in
                && edit.late_seconds.is_none()
                && edit
                    .score
                    .is_some_and(|given| given.score.number().is_some())
            {
                edit.late_seconds = Some(lateness_of(&assignment, moment)?);
            }
            let done = scoring::set_score(tx, &self.course, &student, &assignment, &edit, notices)?;
            Ok(match self.saved_in_sitting {
                0 => done,
                earlier => done.logged_with(&format!(", after {earlier} more in one sitting")),
            })
        })?;

        if line.name.is_some() {
            session.tell(told);
        } else {
            self.position += 1;
        }
        session.notify(notices);
        self.last_change = session.read(store::latest_change)?;
        self.saved += 1;
        self.saved_in_sitting += usize::from(is_a_sitting);
        Ok(())
    }
}

fn score_of(db: &Connection, student: &Student, assignment: &Assignment) -> Result<GivenScore> {
    let stored = sql::scores::at(db, ScorePlace::new(student.id, assignment.id))?;
    Ok(stored.work.given())
}
