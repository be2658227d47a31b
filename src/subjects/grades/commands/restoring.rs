//! The gradebook's part in `restore`: what differs in a backup, and `--course`.

use std::collections::HashMap;

use rusqlite::Connection;

use crate::base::error::Result;
use crate::base::names::counted;
use crate::cli::Session;
use crate::cli::subject::Difference;
use crate::store::{self, Backup};
use crate::subjects::grades::edit::restore::{CourseRestore, namesake, same_course};
use crate::subjects::grades::find::CourseChoice;
use crate::subjects::grades::model::{Course, CourseId, SchoolYear};
use crate::subjects::grades::sql::{self, restoring};

#[derive(clap::Args)]
pub struct CourseToRestore {
    /// Bring back only this course, as a step that undo can take back
    #[arg(long, value_name = "COURSE")]
    course: Option<String>,
    /// Its school year, where a name comes back each year
    #[arg(long, value_name = "YEAR", requires = "course")]
    year: Option<SchoolYear>,
}

impl CourseToRestore {
    pub fn name(&self) -> Option<&str> {
        self.course.as_deref()
    }

    fn choice(&self) -> CourseChoice {
        CourseChoice {
            named: self.course.clone(),
            year: self.year,
            held: None,
        }
    }
}

/// How a backup's gradebook differs from the present one.
#[derive(Default)]
pub struct Comparison {
    /// Sentences about it as a whole.
    pub remarks: Vec<String>,
    pub differences: Vec<Difference>,
}

pub fn compare_all(present: &Connection, backup: &Connection) -> Result<Comparison> {
    let mut comparison = Comparison::default();
    let past = store::shared_past(present, backup)?;
    let mut unmatched = sql::courses::all(backup)?;
    for now in sql::courses::all(present)? {
        let then = same_course(&unmatched, &now, past).or_else(|| namesake(&unmatched, &now));
        let then = then.cloned();
        unmatched.retain(|course| Some(course) != then.as_ref());
        let differences = differences(present, Some(&now), backup, then.as_ref())?;
        comparison.differences.extend(differences);
    }
    for then in &unmatched {
        let differences = differences(present, None, backup, Some(then))?;
        comparison.differences.extend(differences);
    }

    let purged = restoring::purged_since(present, backup, past)?.len();
    if purged > 0 {
        let students = counted(purged, "student");
        let remark = format!("It brings back {students} whom you have purged.");
        comparison.remarks.push(remark);
    }
    Ok(comparison)
}

pub fn compare_course(
    present: &Connection,
    backup: &Connection,
    wanted: &CourseToRestore,
) -> Result<Comparison> {
    let plan = CourseRestore::plan(present, backup, &wanted.choice())?;
    let mut remarks = Vec::new();
    let purged = plan.leave_out_purged(present, backup)?;
    if purged > 0 {
        let students = counted(purged, "student");
        remarks.push(format!("{students} whom you have purged will stay out."));
    }
    if !plan.past.is_whole_backup {
        remarks.push(
            "It is not from this database's own past, so the course comes without the history of \
             its scores and its links to other courses."
                .to_owned(),
        );
    }
    let replaced = plan.replaces.as_ref();
    Ok(Comparison {
        remarks,
        differences: differences(present, replaced, backup, Some(&plan.course))?,
    })
}

pub fn restore_course(
    session: &mut Session,
    backup: &Backup,
    wanted: &CourseToRestore,
) -> Result<()> {
    let file = backup.file().display();
    let (plan, id, change) = session.transact("", |tx| {
        let plan = CourseRestore::plan(tx, backup.db(), &wanted.choice())?;
        tx.describe(format!(
            "restore {} from {file}",
            plan.course.name_and_year()
        ));
        let id = plan.carry_out(tx, backup.db())?;
        Ok((plan, id, tx.change_id()))
    })?;

    let label = plan.course.name_and_year();
    if session.read(|db| store::change(db, change))?.is_none() {
        session.tell(format!("{label} is already as it is in {file}."));
        return Ok(());
    }
    let held: Option<CourseId> = session.held.get();
    if held == plan.replaces.map(|course| course.id) {
        session.held.set(held.and(Some(id)));
    }
    session.tell(format!(
        "Restored {label} from {file}. `undo` takes that back."
    ));
    Ok(())
}

/// A course that only one side has takes one line.
fn differences(
    present: &Connection,
    now: Option<&Course>,
    backup: &Connection,
    then: Option<&Course>,
) -> Result<Vec<Difference>> {
    Ok(match (now, then) {
        (Some(now), Some(then)) => {
            let facts_now = restoring::facts(present, now.id)?;
            let facts_then = restoring::facts(backup, then.id)?;
            differing_facts(&then.name_and_year(), facts_now, facts_then)
        }
        (Some(now), None) => vec![Difference::new(
            now.name_and_year(),
            size(present, now)?,
            "",
        )],
        (None, Some(then)) => vec![Difference::new(
            then.name_and_year(),
            "",
            size(backup, then)?,
        )],
        (None, None) => Vec::new(),
    })
}

fn size(db: &Connection, course: &Course) -> Result<String> {
    let size = sql::courses::size(db, course.id)?;
    let students = counted(size.students, "student");
    Ok(format!(
        "{students}, {}",
        counted(size.assignments, "assignment")
    ))
}

fn differing_facts(
    course: &str,
    now: Vec<(String, String)>,
    then: Vec<(String, String)>,
) -> Vec<Difference> {
    let then = with_distinct_names(then);
    let mut unmatched: HashMap<&String, &String> =
        then.iter().map(|(name, value)| (name, value)).collect();

    let mut differences = Vec::new();
    for (name, value) in with_distinct_names(now) {
        let value_then = unmatched.remove(&name).map_or("", String::as_str);
        if value != value_then {
            differences.push(Difference::new(
                format!("{course}: {name}"),
                value,
                value_then,
            ));
        }
    }
    for (name, value) in &then {
        if unmatched.contains_key(name) {
            differences.push(Difference::new(format!("{course}: {name}"), "", value));
        }
    }
    differences
}

/// Two students may share a name, and so may two terms' assignments.
fn with_distinct_names(mut facts: Vec<(String, String)>) -> Vec<(String, String)> {
    let mut times_seen: HashMap<String, usize> = HashMap::new();
    for (name, _) in &mut facts {
        let times = times_seen.entry(name.clone()).or_default();
        *times += 1;
        if *times > 1 {
            *name += &format!(" #{times}");
        }
    }
    facts
}
