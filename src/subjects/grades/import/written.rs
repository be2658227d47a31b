//! A file that the dialog has written holds some scores that came from us. They are no news, and one that has since
//! been undone must not come back, even if the file was edited in other ways.

use foldhash::{HashMap, HashSet};

use super::{Remarks, Repeat};
use crate::base::error::Result;
use crate::base::names::{self, counted};
use crate::store::Tx;
use crate::subjects::grades::model::{Course, Score};
use crate::subjects::grades::sheet::Sheet;
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::imports::KnownFile;

/// Takes our own scores out of the sheet. Gives, by person and column, what we wrote where the file now says otherwise.
pub(super) fn discount(
    tx: &Tx<'_>,
    sheet: &mut Sheet,
    course: &Course,
    (path, fingerprint): (&str, i64),
    known: &[KnownFile],
    repeat: Repeat,
    remarks: &mut Remarks<'_>,
) -> Result<HashMap<(u32, u32), Score>> {
    let mut bases = HashMap::default();
    let ours = || known.iter().filter(|file| file.change.is_none());
    let Some(file) = ours()
        .find(|it| it.path == path)
        .or_else(|| ours().find(|it| it.fingerprint == Some(fingerprint)))
    else {
        return Ok(bases);
    };
    let people: HashMap<String, usize> = sheet
        .people
        .iter()
        .enumerate()
        .map(|(at, it)| (names::key(it.person.surest_handle()), at))
        .collect();
    let columns: HashMap<String, usize> = sheet
        .columns
        .iter()
        .enumerate()
        .map(|(at, it)| (names::key(&it.title), at))
        .collect();
    let (mut stale, mut undone) = (HashSet::default(), 0);
    let is_merging = file.course == course.id && repeat != Repeat::Replace;
    for written in sql::imports::written_scores(tx, &file.path)? {
        let (Some(&person), Some(&column)) =
            (people.get(&written.student), columns.get(&written.title))
        else {
            continue;
        };
        let place = (person as u32, column as u32);
        if sheet.score(person, column) != written.score {
            bases.extend(is_merging.then_some((place, written.score)));
            sql::imports::forget_written(tx, path, &written)?;
        } else if sql::history::was_undone(tx, written.place, written.score)? {
            undone += usize::from(stale.insert(place));
        } else if is_merging {
            stale.insert(place);
        }
    }
    if undone > 0 {
        remarks.note(format!(
            "passed over {} that homeroom wrote there and that undo has since taken back",
            counted(undone, "grade")
        ));
    }
    remove(sheet, &stale, &mut bases);
    Ok(bases)
}

/// Removes entries, and with them any person or last columns that had nothing else.
fn remove(sheet: &mut Sheet, stale: &HashSet<(u32, u32)>, bases: &mut HashMap<(u32, u32), Score>) {
    sheet
        .entries
        .retain(|entry| !stale.contains(&(entry.person, entry.column)));
    let emptied: HashSet<u32> = stale
        .iter()
        .map(|&(person, _)| person)
        .filter(|&person| sheet.row(person as usize).is_empty())
        .collect();
    let kept: Vec<u32> = (0..sheet.people.len() as u32)
        .filter(|person| !emptied.contains(person))
        .collect();
    let renumbered = |person: u32| kept.partition_point(|&other| other < person) as u32;
    sheet.people = kept
        .iter()
        .map(|&person| std::mem::take(&mut sheet.people[person as usize]))
        .collect();
    sheet
        .entries
        .iter_mut()
        .for_each(|entry| entry.person = renumbered(entry.person));
    *bases = bases
        .drain()
        .filter(|((person, _), _)| !emptied.contains(person))
        .map(|((person, column), score)| ((renumbered(person), column), score))
        .collect();
    let in_use = sheet
        .entries
        .iter()
        .map(|entry| entry.column as usize + 1)
        .max()
        .unwrap_or(0);
    while sheet.columns.len() > in_use
        && stale
            .iter()
            .any(|&(_, column)| column as usize + 1 == sheet.columns.len())
    {
        sheet.columns.pop();
    }
}
