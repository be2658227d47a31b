//! What `gradebook` starts from: a course, a file of grades, or a file that is yet to be made.

use std::path::{Path, PathBuf};

use super::importing::DialogImporter;
use super::scope::Scope;
use crate::base::error::Result;
use crate::base::{names, paths};
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::cli::import::{ImportOptions, import_for_dialog};
use crate::files::Source;
use crate::subjects::grades::edit::courses::FIRST_COURSE;
use crate::subjects::grades::model::Course;
use crate::subjects::grades::write_back::KeptFile;
use crate::subjects::grades::{find, sql};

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

pub enum DialogCourse {
    Stored(Course),
    /// The first grade will start it, under this name.
    Planned(String),
}

impl DialogCourse {
    pub fn stored(&self) -> Option<&Course> {
        match self {
            Self::Stored(course) => Some(course),
            Self::Planned(_) => None,
        }
    }

    fn name(&self) -> &str {
        match self {
            Self::Stored(course) => &course.label,
            Self::Planned(name) => name,
        }
    }
}

pub struct DialogStart {
    pub course: DialogCourse,
    pub file: Option<KeptFile>,
}

pub fn open(session: &mut Session, args: GradebookArgs) -> Result<DialogStart> {
    let Some(typed) = args.file.clone() else {
        return open_chosen_course(session, args.course);
    };
    let path = PathBuf::from(&typed);
    let courses = session.read(sql::courses::all)?;

    let is_surely_a_file = path.is_file() && path.extension().is_some();
    if !is_surely_a_file
        && let Some(course) = &session.read(|db| find::course_if_any(db, &typed))?
    {
        let course = DialogCourse::Stored(course.clone());
        return Ok(DialogStart { course, file: None });
    }
    if path.exists() {
        return open_file(session, path, args);
    }
    // A bare word that is near a course's name is more likely mistyped than meant for a file.
    if is_a_bare_word(&path) && find::has_near_name(&courses, &typed) {
        let hint = format!("a new file needs an extension, as in {typed}.txt");
        return Err(find::unknown(&courses, &typed).hint(hint));
    }
    open_new_file(session, &typed, args)
}

fn is_a_bare_word(path: &Path) -> bool {
    path.extension().is_none() && path.components().count() == 1
}

fn open_chosen_course(session: &mut Session, named: Option<String>) -> Result<DialogStart> {
    let course = match Scope::new(session, named).read_if_any(|_, course| Ok(course))? {
        Some(course) => DialogCourse::Stored(course),
        None => DialogCourse::Planned(FIRST_COURSE.into()),
    };
    Ok(DialogStart { course, file: None })
}

fn open_file(session: &mut Session, path: PathBuf, args: GradebookArgs) -> Result<DialogStart> {
    let reading = args.reading.reading();
    // Opened first for its refusals, which name the file.
    Source::open(&path, &reading, session.ledger())?;
    // A pipe can be imported, but not kept.
    let mut file = None;
    if path.is_file() {
        file = Some(KeptFile {
            bytes: Some(std::fs::read(&path)?),
            path: path.clone(),
            reading,
        });
    }

    let options = ImportOptions {
        name: args.name,
        reading: args.reading,
        ..ImportOptions::default()
    };
    let importer = DialogImporter {
        course: args.course,
    };
    let imported = import_for_dialog(session, &importer, &path, &options)?;
    let course = session.read(|db| find::course(db, &imported.name))?;
    Ok(DialogStart {
        course: DialogCourse::Stored(course),
        file,
    })
}

fn open_new_file(session: &mut Session, typed: &str, args: GradebookArgs) -> Result<DialogStart> {
    let path = PathBuf::from(typed);
    // Find out now, not after an hour's typing, that the file cannot be made.
    drop(session.draft(&path)?);

    let name = args.name.unwrap_or_else(|| paths::stem(&path));
    let name = names::given("course", &name)?;
    let stored = match &args.course {
        Some(chosen) => Some(session.read(|db| find::course(db, chosen))?),
        None => session.read(|db| find::course_if_any(db, &name))?,
    };
    let course = match stored {
        Some(course) => DialogCourse::Stored(course),
        None => DialogCourse::Planned(name),
    };
    session.tell(format!(
        "{} is a new file, for the course {}.",
        path.display(),
        course.name()
    ));

    let file = KeptFile {
        path,
        bytes: None,
        reading: args.reading.reading(),
    };
    Ok(DialogStart {
        course,
        file: Some(file),
    })
}
