//! Which of a course's assignments a file's columns are.

use foldhash::{HashMap, HashSet};
use rusqlite::Connection;

use super::{Remarks, Request};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::Tx;
use crate::subjects::grades::edit::coursework;
use crate::subjects::grades::edit::scores::is_numbered;
use crate::subjects::grades::model::{Amount, Assignment, Category, Course, HUNDRED, Id, Score};
use crate::subjects::grades::sheet::{Column, Sheet};
use crate::subjects::grades::sql::assignments::Alias;
use crate::subjects::grades::wording::some_of;
use crate::subjects::grades::{find, sql};

pub struct Coursework {
    pub assignments: Vec<Assignment>,
    aliases: Vec<Alias>,
}

impl Coursework {
    pub fn of(db: &Connection, course: &Course) -> Result<Self> {
        Ok(Self {
            assignments: sql::assignments::all(db, course.id)?,
            aliases: sql::assignments::aliases(db, course.id)?,
        })
    }

    /// For each column, its assignment: by the system's id, by what that system called it before, by title, and last
    /// by any former title. Those already `found` are left as they are.
    pub fn matches(&self, sheet: &Sheet, mut found: Vec<Option<usize>>) -> Vec<Option<usize>> {
        found.resize(sheet.columns.len(), None);
        let position: HashMap<Id, usize> = self
            .assignments
            .iter()
            .enumerate()
            .map(|(at, it)| (it.id, at))
            .collect();
        let aliases = || {
            self.aliases
                .iter()
                .filter_map(|alias| Some((alias, *position.get(&alias.assignment)?)))
        };
        let same_system = || aliases().filter(|(alias, _)| alias.system == sheet.system.name());
        let by_id: HashMap<String, usize> = same_system()
            .filter(|(it, _)| !it.system_id.is_empty())
            .map(|(it, at)| (it.system_id.clone(), at))
            .collect();
        let by_title: [HashMap<String, usize>; 3] = [
            same_system()
                .filter(|(it, _)| !it.heading.is_empty())
                .map(|(it, at)| (names::key(&it.title), at))
                .collect(),
            self.assignments
                .iter()
                .enumerate()
                .map(|(at, it)| (names::key(&it.title), at))
                .collect(),
            aliases()
                .map(|(it, at)| (names::key(&it.title), at))
                .collect(),
        ];
        let mut claimed: HashSet<usize> = found.iter().flatten().copied().collect();
        for round in 0..=by_title.len() {
            for (column, slot) in sheet
                .columns
                .iter()
                .zip(&mut found)
                .filter(|(_, slot)| slot.is_none())
            {
                let at = if round == 0 {
                    by_id.get(&column.system_id)
                } else {
                    by_title[round - 1].get(&names::key(&column.title))
                };
                *slot = at.copied().filter(|&at| claimed.insert(at));
            }
        }
        found
    }
}

/// A title with the differences taken out that people make without meaning any: `Homework 03` and `hw3`.
fn gist(title: &str) -> (String, String) {
    let key = names::without_accents(&names::key(title));
    let key = key
        .split_once(": ")
        .filter(|(kind, _)| kind.chars().all(char::is_alphabetic))
        .map_or(&*key, |(_, rest)| rest);
    let letters: String = key.chars().filter(|c| c.is_alphabetic()).collect();
    let shortened = [
        ("homework", "hw"),
        ("problemset", "ps"),
        ("pset", "ps"),
        ("assignment", "hw"),
        ("laboratory", "lab"),
    ];
    let numbers: Vec<&str> = key
        .split(|c: char| !c.is_ascii_digit())
        .filter(|it| !it.is_empty())
        .map(|it| it.trim_start_matches('0'))
        .collect();
    (
        shortened.iter().fold(letters, |letters, (long, short)| {
            letters.replace(long, short)
        }),
        numbers.join("."),
    )
}

fn looks_like(a: &(String, String), b: &(String, String)) -> bool {
    let (short, long) = if a.0.len() <= b.0.len() {
        (&a.0, &b.0)
    } else {
        (&b.0, &a.0)
    };
    a.1 == b.1
        && (short == long
            || (short.len() >= 2 && long.contains(short))
            || (short.len() >= 5 && strsim::osa_distance(short, long) <= 1))
}

/// Applies `--assignment`. Gives the columns that it ties to an assignment, and retitles those for which there is none.
fn directed(
    work: &Coursework,
    sheet: &Sheet,
    directions: &[String],
    titles: &mut [String],
) -> Result<Vec<Option<usize>>> {
    let mut found = vec![None; sheet.columns.len()];
    let column_of = |title: &str| {
        sheet
            .columns
            .iter()
            .position(|it| names::key(&it.title) == names::key(title))
    };
    for direction in directions {
        let paired = direction
            .match_indices('=')
            .find_map(|(at, _)| Some((column_of(&direction[..at])?, &direction[at + 1..])));
        let unmatched: Vec<usize> = work
            .matches(sheet, found.clone())
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_none())
            .map(|(at, _)| at)
            .collect();
        let (column, title) = match (paired, &unmatched[..]) {
            (Some(pair), _) => pair,
            (None, _) if sheet.columns.len() == 1 => (0, &**direction),
            (None, &[only]) if !direction.contains('=') => (only, &**direction),
            _ => {
                let all: Vec<&String> = sheet.columns.iter().map(|it| &it.title).collect();
                return Err(Error::new(format!(
                    "it is not clear which of its columns --assignment means: it has {}",
                    some_of(&all)
                ))
                .hint("write --assignment \"THEIR TITLE=OUR TITLE\""));
            }
        };
        titles[column] = names::given("assignment", title)?;
        found[column] = work
            .assignments
            .iter()
            .position(|it| names::key(&it.title) == names::key(title));
        if found[column].is_some() && found.iter().filter(|it| **it == found[column]).count() > 1 {
            return Err(Error::new(format!("two columns cannot both be {title}")));
        }
    }
    Ok(found)
}

/// Gives each column an assignment, adding those that are new. A stranger is a file new to an existing course.
pub(super) fn place(
    tx: &Tx<'_>,
    course: &Course,
    sheet: &mut Sheet,
    request: &Request,
    (stem, is_stranger): (&str, bool),
    remarks: &mut Remarks<'_>,
) -> Result<Vec<Assignment>> {
    let work = Coursework::of(tx, course)?;
    let is_named_course = !is_numbered(&work.assignments);
    // A lone column of scores is known by its file's name, unless it is simply grade 1.
    if super::is_one_untitled_column(sheet) {
        let known = work
            .aliases
            .iter()
            .map(|it| &it.title)
            .chain(work.assignments.iter().map(|it| &it.title));
        let is_remembered = known
            .into_iter()
            .any(|title| names::key(title) == names::key(stem));
        if (is_named_course && is_stranger) || is_remembered || !request.assignments.is_empty() {
            (sheet.columns[0].title, sheet.is_numbered) = (stem.to_owned(), false);
        }
    }
    let mut titles: Vec<String> = sheet
        .columns
        .iter()
        .map(|column| column.title.clone())
        .collect();
    let told = directed(&work, sheet, &request.assignments, &mut titles)?;
    let mut found = work.matches(sheet, told.clone());
    (0..found.len())
        .filter(|&at| told[at].is_none() && titles[at] != sheet.columns[at].title)
        .for_each(|at| found[at] = None);
    if sheet.is_numbered
        && is_named_course
        && found.iter().all(Option::is_none)
        && request.assignments.is_empty()
    {
        return Err(Error::new(format!(
            "its scores have no titles, and {} has named assignments",
            course.name
        ))
        .hint("give the file a header row, or say which is which with --assignment \"1=TITLE\""));
    }
    let mut categories = sql::courses::categories(tx, course.id)?;
    let mut taken: HashSet<String> = work
        .assignments
        .iter()
        .map(|it| names::key(&it.title))
        .collect();
    let unmatched = work
        .assignments
        .iter()
        .enumerate()
        .filter(|(at, _)| !found.contains(&Some(*at)));
    let unmatched: Vec<_> = unmatched
        .take(2000)
        .map(|(_, it)| (it, gist(&it.title)))
        .collect();
    let (mut placed, mut assumed) = (Vec::new(), Vec::new());
    for (at, column) in sheet.columns.iter().enumerate() {
        let points = column.points.or(request.points);
        let assignment = match found[at].map(|at| &work.assignments[at]) {
            Some(old) => follow(tx, old, column, request, remarks)?,
            None => {
                let title = coursework::free_title(&titles[at], |key| taken.contains(key));
                taken.insert(names::key(&title));
                let category =
                    category_for(tx, course, &mut categories, sheet, column, &title, remarks)?;
                let points_assumed = points.is_none()
                    && !column.in_percent
                    && !(sheet.is_numbered && title == column.title);
                let points = points.or(column.estimate).unwrap_or(HUNDRED);
                let new = Assignment {
                    points,
                    points_assumed,
                    category,
                    due: column.due,
                    imported_points: column.points,
                    ..Assignment::titled(title)
                };
                assumed.extend(points_assumed.then(|| (new.title.clone(), column.estimate)));
                let merged = work
                    .aliases
                    .iter()
                    .rev()
                    .find(|alias| names::key(&alias.title) == names::key(&new.title));
                if let Some(old) = merged
                    .and_then(|alias| work.assignments.iter().find(|it| it.id == alias.assignment))
                {
                    let [new_title, old_title] = [&new, old].map(|it| names::quoted(&it.title));
                    remarks.warn(format!(
                        "{} was once part of {}; if it still is, `assignment merge {new_title} {old_title}`",
                        new.title, old.title
                    ));
                }
                if !work.assignments.is_empty() {
                    announce(&new, &categories, &unmatched, remarks);
                }
                sql::assignments::add(tx, course.id, new)?
            }
        };
        remember(tx, &work, sheet, column, &assignment)?;
        placed.push(assignment);
    }
    if !assumed.is_empty() {
        let guesses: Vec<String> = assumed
            .iter()
            .filter_map(|(title, estimate)| Some(format!("{title} is out of {}", (*estimate)?)))
            .collect();
        let plain: Vec<&String> = assumed
            .iter()
            .filter(|(_, estimate)| estimate.is_none())
            .map(|(title, _)| title)
            .collect();
        let said = [
            (!plain.is_empty()).then(|| format!("100 for {}", some_of(&plain))),
            (!guesses.is_empty()).then(|| format!("from the percents that {}", some_of(&guesses))),
        ];
        let said = said
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", and ");
        remarks.warn(format!(
            "it gives no points possible; assumed {said}; correct that with `assignment set TITLE --points P`"
        ));
    }
    for entry in sheet
        .entries
        .iter_mut()
        .filter(|entry| sheet.columns[entry.column as usize].in_percent)
    {
        if let Score::Graded(percent) = entry.score {
            entry.score =
                Score::Graded(Amount::Percent(percent).of(placed[entry.column as usize].points));
        }
    }
    Ok(placed)
}

/// The course's own pattern comes before the file's category, since the user has said it.
fn category_for(
    tx: &Tx<'_>,
    course: &Course,
    categories: &mut Vec<Category>,
    sheet: &Sheet,
    column: &Column,
    title: &str,
    remarks: &mut Remarks<'_>,
) -> Result<Option<Id>> {
    let (None, Some(name)) = (
        coursework::home_for(categories, title, remarks.notices),
        &column.category,
    ) else {
        return Ok(categories
            .iter()
            .find(|it| it.claims(title))
            .map(|it| it.id));
    };
    if find::by_name(categories, name, |it| &it.name).is_none() {
        let told = find::by_name(&sheet.categories, name, |it| &it.name)
            .cloned()
            .unwrap_or_default();
        categories.push(sql::courses::add_category(
            tx,
            course.id,
            Category {
                name: names::tidy(name),
                ..told
            },
        )?);
    }
    Ok(find::by_name(categories, name, |it| &it.name).map(|it| it.id))
}

fn announce(
    new: &Assignment,
    categories: &[Category],
    unmatched: &[(&Assignment, (String, String))],
    remarks: &mut Remarks<'_>,
) {
    let home = categories.iter().find(|it| Some(it.id) == new.category);
    remarks.note(format!(
        "new assignment {}, out of {}{}",
        new.title,
        new.points,
        home.map(|it| format!(", in {}", it.name))
            .unwrap_or_default()
    ));
    if categories.iter().any(|it| it.weight.is_some()) && home.is_none_or(|it| it.weight.is_none())
    {
        remarks.warn(format!(
            "{} is in no weighted category, so it counts for nothing yet",
            new.title
        ));
    }
    let own = gist(&new.title);
    if let Some((old, _)) = unmatched.iter().find(|(_, other)| looks_like(&own, other)) {
        let [new_title, old_title] = [new, old].map(|it| names::quoted(&it.title));
        remarks.warn(format!(
            "{} looks like a double of {}; if it is, `assignment merge {new_title} {old_title}`",
            new.title, old.title
        ));
    }
}

/// Follows the file's points possible, unless they were set by hand.
fn follow(
    tx: &Tx<'_>,
    old: &Assignment,
    column: &Column,
    request: &Request,
    remarks: &mut Remarks<'_>,
) -> Result<Assignment> {
    let mut new = Assignment {
        due: old.due.or(column.due),
        ..old.clone()
    };
    if let Some(points) = column
        .points
        .or(request.points)
        .filter(|&points| Some(points) != old.imported_points)
    {
        let is_ours = !old.points_assumed
            && old.imported_points != Some(old.points)
            && column.points.is_some();
        if points != old.points && is_ours {
            remarks.warn(format!(
                "it has {} out of {points}, but {} was set here and stays",
                old.title, old.points
            ));
        } else {
            (new.points, new.points_assumed) = (points, false);
        }
        if new.points != old.points {
            remarks.warn(format!(
                "{} is now out of {points}, not {}",
                old.title, old.points
            ));
            sql::imports::note_points(tx, old.id, old.points, points)?;
        }
        new.imported_points = column.points.or(old.imported_points);
    } else if column.points == Some(old.points) {
        sql::imports::note_same_points(tx, old.id, old.points)?;
    }
    if new != *old {
        sql::assignments::update(tx, &new)?;
    }
    Ok(new)
}

/// Notes what the file calls an assignment, where its title alone would not find it or a file for the system needs it.
fn remember(
    tx: &Tx<'_>,
    work: &Coursework,
    sheet: &Sheet,
    column: &Column,
    assignment: &Assignment,
) -> Result<()> {
    let is_retitled = names::key(&column.title) != names::key(&assignment.title);
    if column.heading.is_empty() && !is_retitled {
        return Ok(());
    }
    let heading = if column.heading.is_empty() {
        &column.title
    } else {
        &column.heading
    }
    .clone();
    let (system, system_id) = (sheet.system.name().to_owned(), column.system_id.clone());
    let alias = Alias {
        assignment: assignment.id,
        system,
        system_id,
        title: column.title.clone(),
        heading,
    };
    let is_rival = |old: &&Alias| {
        let is_same_column = if alias.system_id.is_empty() {
            old.system_id.is_empty() && old.title == alias.title
        } else {
            old.system_id == alias.system_id
        };
        old.system == alias.system && old.assignment != alias.assignment && is_same_column
    };
    work.aliases
        .iter()
        .filter(is_rival)
        .try_for_each(|old| sql::assignments::remove_alias(tx, old))?;
    sql::assignments::add_alias(tx, &alias)
}
