//! What a restore will change.

use rusqlite::Connection;

use crate::app::subjects::SUBJECTS;
use crate::base::error::{ErrorKind, Result};
use crate::base::names::{counted, grouped};
use crate::cli::Session;
use crate::cli::subject::Difference;
use crate::report::{Report, row};
use crate::store::{self, Backup, Condition};
use crate::subjects::grades::commands::{CourseToRestore, compare_all, compare_course};

const MOST_ROWS_BEFORE_ASKING: usize = 12;

pub struct Preview {
    /// Sentences that go above the table.
    summary: Vec<String>,
    differences: Vec<Difference>,
}

impl Preview {
    pub fn of_whole(session: &mut Session, found: Condition, backup: &Backup) -> Result<Self> {
        if matches!(found, Condition::Ours | Condition::Foreign) {
            match session.read(|db| Self::between(db, backup.db())) {
                Ok(preview) => return Ok(preview),
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                Err(error) if found == Condition::Foreign => return Err(error),
                // Damage is no reason to stop, and the restore itself will meet any other fault.
                Err(_) => {}
            }
        }
        let mut differences = Vec::new();
        for (things, count) in holdings(backup.db())? {
            if count > 0 {
                differences.push(Difference::new(things, "", grouped(count)));
            }
        }
        Ok(Self {
            summary: vec![age_of(backup.db())?],
            differences,
        })
    }

    pub fn of_course(
        session: &mut Session,
        backup: &Backup,
        wanted: &CourseToRestore,
    ) -> Result<Self> {
        let course = session.read(|db| compare_course(db, backup.db(), wanted))?;
        let mut summary = vec![age_of(backup.db())?];
        summary.extend(course.remarks);
        Ok(Self {
            summary,
            differences: course.differences,
        })
    }

    fn between(present: &Connection, backup: &Connection) -> Result<Self> {
        let mut summary = vec![age_of(backup)?];
        summary.extend(changes_taken_back(present, backup)?);

        let mut differences = Vec::new();
        for ((things, now), (_, after)) in holdings(present)?.into_iter().zip(holdings(backup)?) {
            if now != after {
                differences.push(Difference::new(things, grouped(now), grouped(after)));
            }
        }
        let gradebook = compare_all(present, backup)?;
        summary.extend(gradebook.remarks);
        differences.extend(gradebook.differences);
        Ok(Self {
            summary,
            differences,
        })
    }

    /// All of it, as the command's result.
    pub fn show(&self, session: &mut Session) -> Result<()> {
        self.tell_summary(session);
        session.show(table_of(&self.differences))
    }

    /// The start of it, on standard error, where it is no part of a script's results.
    pub fn tell(&self, session: &mut Session) -> Result<()> {
        self.tell_summary(session);
        let count = self.differences.len();
        let shown = count.min(MOST_ROWS_BEFORE_ASKING);
        let mut report = table_of(&self.differences[..shown]);
        if count > shown {
            let more = grouped(count - shown);
            report.note(format!("And {more} more, which --dry-run lists."));
        }
        session.tell_table(&report)
    }

    fn tell_summary(&self, session: &mut Session) {
        for sentence in &self.summary {
            session.tell(sentence.as_str());
        }
    }
}

fn table_of(differences: &[Difference]) -> Report {
    let mut report = Report::new(["item", "now", "restored"])
        .when_empty("No student, assignment or score differs.");
    for difference in differences {
        report.push(row![&difference.item, &difference.now, &difference.then]);
    }
    report
}

fn holdings(db: &Connection) -> Result<Vec<(&'static str, i64)>> {
    let mut all = Vec::new();
    for subject in SUBJECTS {
        all.extend((subject.holdings)(db)?);
    }
    Ok(all)
}

fn age_of(backup: &Connection) -> Result<String> {
    Ok(match store::changes(backup)?.first() {
        Some(last) => format!("The backup's last change was made at {}.", last.at),
        None => "Nothing had been done when the backup was made.".to_owned(),
    })
}

fn changes_taken_back(present: &Connection, backup: &Connection) -> Result<Option<String>> {
    let shared = store::shared_past(present, backup)?;
    let mut later = store::changes(present)?;
    later.retain(|change| change.id > shared.last_change);
    let Some(latest) = later.first() else {
        return Ok(None);
    };
    Ok(Some(format!(
        "It lacks {} made here. The latest: {}.",
        counted(later.len(), "change"),
        latest.description
    )))
}
