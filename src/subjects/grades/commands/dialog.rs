//! `gradebook`: add and look up, and keep a plain file up to date.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::importing::DialogImporter;
use super::scope::{self, Scope};
use super::scoring;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::cli::import::ImportOptions;
use crate::cli::import::import_for_dialog;
use crate::files::{Reading, Source};
use crate::report::{Draft, Styled, Tone};
use crate::store::{self, FileRole};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::edit::{courses, scores};
use crate::subjects::grades::find::{self, CourseChoice};
use crate::subjects::grades::import::full_path;
use crate::subjects::grades::model::{Assignment, Course, Score};
use crate::subjects::grades::rules::exact;
use crate::subjects::grades::{sql, write_back};

#[derive(clap::Args)]
pub struct GradebookArgs {
    /// A course, or a file of grades, which may be new (default: the course in use)
    #[arg(value_name = "COURSE|FILE")]
    file: Option<String>,
    /// The course that the file belongs to
    #[arg(long, value_name = "COURSE")]
    course: Option<String>,
    /// The name of a new course for the file (default: the file's name)
    #[arg(long, requires = "file", conflicts_with = "course")]
    name: Option<String>,
    #[command(flatten)]
    reading: ReadingFlags,
}

/// The file that the dialog keeps, as it was when the dialog began.
struct Kept {
    path: PathBuf,
    /// None if there was no file yet.
    bytes: Option<Vec<u8>>,
    reading: Reading,
}

struct Dialog<'a> {
    session: &'a mut Session,
    /// None until the first grade makes it.
    course: Option<Course>,
    new_name: String,
}

pub fn run(session: &mut Session, args: GradebookArgs) -> Result<()> {
    let mut dialog = Dialog {
        session,
        course: None,
        new_name: courses::FIRST_COURSE.into(),
    };
    let kept = dialog.open(args)?;
    let outcome = dialog.converse();
    // Every grade is already stored, so the file is brought up to date however the dialog ended.
    if let Some(kept) = kept {
        crate::base::interrupt::clear();
        if let Err(error) = dialog.write_back(&kept) {
            let (file, course) = (
                kept.path.display(),
                dialog.course.as_ref().map_or("", |it| &it.name),
            );
            let hints: String = error
                .hints()
                .iter()
                .map(|hint| format!("; {hint}"))
                .collect();
            dialog.session.warn(format!(
                "{file} was left as it is: {}{hints}. The grades are safe in {course}.",
                error.cause()
            ));
        }
    }
    outcome
}

/// Python's way with a float, as in the course's transcript, but rounded to two places: 70.0, 83.33.
fn average(scores: &[Decimal]) -> Option<Decimal> {
    exact::mean(scores).map(|mean| exact::rounded(&mean, 2))
}

impl Dialog<'_> {
    fn open(&mut self, args: GradebookArgs) -> Result<Option<Kept>> {
        let mut scope = Scope::new(self.session, args.course.clone());
        let Some(typed) = args.file else {
            self.course = scope.read_if_any(|_, course| Ok(course))?;
            return Ok(None);
        };
        let (path, stored) = (
            PathBuf::from(&typed),
            self.session.read(|db| Ok(find::course(db, &typed)))?,
        );
        let mut kept = Kept {
            path: path.clone(),
            bytes: None,
            reading: args.reading.reading(),
        };
        match stored {
            Ok(course) if !path.is_file() || path.extension().is_none() => {
                self.course = Some(course);
                return Ok(None);
            }
            _ if path.exists() => {
                let before =
                    Source::open(&path, &kept.reading, self.session.ledger()).and_then(|_| {
                        Ok(path.is_file().then(|| std::fs::read(&path)).transpose()?)
                    })?;
                let options = ImportOptions {
                    name: args.name,
                    reading: args.reading,
                    ..ImportOptions::default()
                };
                let importer = DialogImporter {
                    course: args.course,
                };
                let name = import_for_dialog(self.session, &importer, &path, &options)?.name;
                self.course = Some(self.session.read(|db| find::course(db, &name))?);
                return Ok(before.map(|bytes| Kept {
                    bytes: Some(bytes),
                    ..kept
                }));
            }
            Err(unknown)
                if path.extension().is_none()
                    && path.components().count() == 1
                    && !unknown.hints().is_empty() =>
            {
                return Err(
                    unknown.hint(format!("a new file needs an extension, as in {typed}.txt"))
                );
            }
            _ => kept.bytes = None,
        }
        // Find out now, not after an hour's typing, that the file cannot be made.
        drop(self.session.draft(&path)?);
        self.new_name = names::given(
            "course",
            &args
                .name
                .unwrap_or_else(|| Source::from_bytes(&typed, "").stem()),
        )?;
        let choice = CourseChoice {
            named: args.course.clone(),
            held: None,
        };
        self.course = self.session.read(|db| match args.course {
            Some(_) => choice.existing(db),
            None => Ok(find::course(db, &self.new_name).ok()),
        })?;
        let course = self
            .course
            .as_ref()
            .map_or(&self.new_name, |course| &course.name);
        self.session.tell(format!(
            "{} is a new file, for the course {course}.",
            path.display()
        ));
        Ok(Some(kept))
    }

    fn converse(&mut self) -> Result<()> {
        let choices = ["Add", "Lookup"].map(String::from);
        while let Some(answer) = self.session.ask_offering("Add or Lookup? ", &choices)? {
            let turn = match &*answer.to_lowercase().replace([' ', '-'], "") {
                "" | "exit" | "quit" | "q" => break,
                "add" | "a" => self.add(),
                "lookup" | "l" => self.look_up(),
                _ => Err(Error::new("type Add or Lookup, or nothing to leave")),
            };
            match turn {
                Ok(Some(())) => {}
                Ok(None) => break,
                Err(error) => self.session.say_why(error)?,
            }
        }
        Ok(())
    }

    /// None for an empty answer, which leaves the dialog.
    fn ask(&mut self, prompt: &str, choices: &[String]) -> Result<Option<String>> {
        Ok(self
            .session
            .ask_offering(prompt, choices)?
            .filter(|answer| !answer.is_empty()))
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
        let names = self.session.read(|db| {
            self.course
                .iter()
                .map(|course| find::student_names(db, course))
                .collect::<Result<Vec<_>>>()
        })?;
        self.ask("Student name: ", &names.concat())
    }

    /// The course as it is now: another window may have renamed or removed it.
    fn course_in(db: &rusqlite::Connection, known: &Course) -> Result<Course> {
        let found = sql::courses::all(db)?
            .into_iter()
            .find(|course| course.id == known.id);
        found.ok_or_else(|| Error::new(format!("the course {} has been removed", known.name)))
    }

    fn look_up(&mut self) -> Result<Option<()>> {
        let Some(typed) = self.ask_for_student()? else {
            return Ok(None);
        };
        let book = self.session.read(|db| {
            let course = Self::course_in(
                db,
                self.course
                    .as_ref()
                    .ok_or_else(|| names::unknown("student", &typed, [""; 0]))?,
            )?;
            let student = find::student(db, &course, &typed)?;
            Book::of(db, course, vec![student])
        })?;
        let record = &book.records[0];
        let counts = |score: Score| {
            if score == Score::Missing {
                Some(Decimal::ZERO)
            } else {
                score.number()
            }
        };
        let scores: Vec<Decimal> = record
            .work
            .iter()
            .filter_map(|work| counts(work.score))
            .collect();
        let listed: Vec<String> = scores.iter().map(ToString::to_string).collect();
        self.session
            .say(format!("Grades: [{}]", listed.join(", ")))?;
        let shown = average(&scores).map_or("none yet".into(), |average| format!("{average:.1}"));
        self.session
            .say(Styled::from("Average: ").then(Tone::Strong, shown))?;
        if let Some(percent) = book
            .standing(record)
            .current
            .percent
            .filter(|&percent| Some(percent) != average(&scores))
        {
            self.session.say(format!(
                "Course grade so far: {percent:.2}% ({})",
                book.policy.scale.letter(percent)
            ))?;
        }
        Ok(Some(()))
    }

    fn add(&mut self) -> Result<Option<()>> {
        let Some(typed) = self.ask_for_student()? else {
            return Ok(None);
        };
        let (known, assignments) = self.session.read(|db| match &self.course {
            Some(course) => Ok((
                find::student_if_any(db, course, &typed),
                sql::assignments::all(db, course.id)?,
            )),
            None => Ok((Ok(None), Vec::new())),
        })?;
        let mut chosen = None;
        if !scores::is_numbered(&assignments) {
            let titles: Vec<String> = assignments.iter().map(|it| it.title.clone()).collect();
            let list = format!(
                "there are {}",
                crate::subjects::grades::wording::some_of(&titles)
            );
            let find = |title: &str| {
                find::assignment_among(&assignments, title).map_err(|it| {
                    if it.hints().is_empty() {
                        it.hint(&list)
                    } else {
                        it
                    }
                })
            };
            let Some(assignment) = self.ask_until("Assignment: ", &titles, find)? else {
                return Ok(None);
            };
            chosen = Some(assignment);
        }
        let model = chosen
            .clone()
            .unwrap_or_else(|| Assignment::titled("a grade"));
        let Some(score) = self.ask_until("Grade: ", &[], |typed| {
            model.read_score(typed).map(|_| typed.to_owned())
        })?
        else {
            return Ok(None);
        };
        // Only now, so that a script's answers stay in step with the questions.
        let known = known?;
        let mut course = self.course.clone();
        let (told, notices) = scope::transact(self.session, |tx, notices| {
            let course = course.insert(match &self.course {
                Some(known) => Self::course_in(tx, known)?,
                None => find::course(tx, &self.new_name)
                    .or_else(|_| courses::add(tx, &self.new_name))?,
            });
            let student = match &known {
                Some(student) => scores::still_there(tx, student)?,
                None => scores::student_or_new(tx, course, &typed, notices)?,
            };
            let Some(chosen) = &chosen else {
                return scoring::add_numbered(tx, course, &student, &score, notices);
            };
            let assignment = find::assignment(tx, course, &chosen.title)?;
            scoring::set(
                tx,
                course,
                &student,
                &assignment,
                assignment.read_score(&score)?.into(),
                notices,
            )
        })?;
        self.course = course;
        self.session.tell(Styled::new(Tone::Faint, told));
        self.session.notify(notices);
        Ok(Some(()))
    }

    fn write_back(&mut self, kept: &Kept) -> Result<()> {
        let (Some(known), path) = (self.course.clone(), &kept.path) else {
            return Ok(());
        };
        let check_unchanged = || match on_disk(path)? == kept.bytes {
            true => Ok(()),
            false => Err(
                Error::new("something else has changed it since it was read")
                    .hint("run `gradebook` on it again to merge the two"),
            ),
        };
        check_unchanged()?;
        let source = if kept.bytes.is_some() {
            Source::open(path, &kept.reading, self.session.ledger())?
        } else {
            Source::from_bytes(&path.to_string_lossy(), "")
        };
        let bytes = kept.bytes.as_deref().unwrap_or_default();
        let revision = self.session.read(|db| {
            write_back::revise(
                db,
                &Self::course_in(db, &known)?,
                &source,
                bytes,
                &kept.reading,
            )
        })?;
        let Some(revision) = revision else {
            return Ok(());
        };
        let mut draft = Draft::new(path)?;
        draft.write_all(&revision.bytes)?;
        // Within the transaction, so that the note is kept only if the file is saved.
        self.session.store()?.annotate(|db| {
            sql::imports::note_written(
                db,
                &full_path(path),
                known.id,
                revision.fingerprint,
                &revision.written,
            )?;
            store::note_file(db, path, FileRole::Imported)?;
            check_unchanged()?;
            draft.save()
        })?;
        self.session
            .tell(format!("Saved the grades in {}.", path.display()));
        if !revision.put_back.is_empty() {
            self.session.warn(format!(
                "{} lacked scores of {} that the course holds, so they were put back; to take one out, use \
                 `grade set STUDENT ASSIGNMENT ungraded` or `student remove`",
                path.display(),
                crate::subjects::grades::wording::some_of(&revision.put_back)
            ));
        }
        Ok(())
    }
}

fn on_disk(path: &Path) -> Result<Option<Vec<u8>>> {
    match std::fs::read(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        read => Ok(Some(read?)),
    }
}
