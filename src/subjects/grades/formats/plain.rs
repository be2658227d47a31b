//! Anybody's table with a header: wide, long or only a roster. And our own wide sheet, which reads back as it was.

use super::cells::{self, Numbers};
use super::plan::{Identity, Item, Plan, Shape, before};
use super::sheet::{SheetColumn, System};
use super::vocabulary::{self as words, Words};
use crate::base::dates::{self, DayOrder};
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::files::Row;
use crate::subjects::grades::model::{Category, Due, filled};

/// Our own label for the row of points. No heading that has points there is guessed at.
pub(super) const OUT_OF: &str = "(out of)";

pub fn is_our_points_row(row: &Row) -> bool {
    row.first_filled() == OUT_OF
}

/// A name and then nothing but scores. No header comes after one.
pub fn is_a_students_row(row: &Row) -> bool {
    let (label, scores) = (row.get(0), || {
        row.cells().skip(1).filter(|cell| !cell.is_empty())
    });
    let describes = [words::POINTS, words::WEIGHT, words::HEADLINE]
        .iter()
        .any(|it| it.has(label) || it.is_in(label));
    let is_points = ["", "points", "pts", "max", "maximum"].contains(&&*words::plain(label));
    scores().count() > 1 && scores().all(cells::is_score) && !describes && !is_points
}

/// A header that names its identity columns. None if `rows[at]` is no such thing, or heads lines of a typed gradebook.
pub fn plan(rows: &[Row], at: usize) -> Result<Option<Plan>> {
    let (header, below) = (&rows[at], &rows[at + 1..]);
    let own = below.first().filter(|row| is_our_points_row(row));
    let first_item = own.and_then(|row| row.cells().position(cells::is_number));
    let identity = Identity::of(header, |at| first_item.is_none_or(|first| at < first));
    // `Name: Moe, 50` and `Student, 50, 90` are no headers, though `Name, 1, 2` is.
    let counts = |(number, cell): (usize, &str)| cell == (number + 1).to_string();
    let numbers = || header.cells().filter(|cell| cells::is_number(cell));
    let has_scores = own.is_none()
        && numbers().count() == header.filled_width() - 1
        && !numbers().enumerate().all(counts);
    if identity.keys().next().is_none()
        || header.filled_width() < 2
        || (has_scores && !words::NAME.has(header.get(0)))
    {
        return Ok(None);
    }
    let mut plan = Plan {
        is_ours: own.is_some(),
        ..Plan::new(System::Plain, header, identity)
    };
    if own.is_none() && long(&mut plan, below) {
        let is_bare = plan.identity.name.is_some() && header.filled_width() == 2;
        return Ok((!is_bare).then_some(plan));
    }
    wide(plan, rows, own).map(Some)
}

/// A header known only by its place: words above a row of a name and scores.
pub fn unlabelled_plan(rows: &[Row]) -> Result<Option<Plan>> {
    let has_scores = |row: &Row| row.cells().skip(1).any(cells::is_score);
    let Some(first) = rows.iter().position(has_scores).filter(|&first| first > 0) else {
        return Ok(None);
    };
    let (header, widest) = (
        &rows[first - 1],
        rows[first..]
            .iter()
            .map(Row::filled_width)
            .max()
            .unwrap_or(0),
    );
    let is_title = |cell: &str| {
        cell.contains(char::is_alphabetic)
            && (cell.starts_with(char::is_uppercase) || !cells::looks_mistyped(cell))
    };
    let name = header
        .cells()
        .position(|cell| !cell.is_empty())
        .map_or(0, |at| at.saturating_sub(1));
    let starts_with_names = rows[first..]
        .iter()
        .all(|row| !row.get(name).contains([':', '[']) && !cells::is_number(row.get(name)));
    let is_headline =
        header.filled_width() == 2 && header.cells().any(|cell| words::HEADLINE.is_in(cell));
    let is_first_of_its_width = rows[..first - 1]
        .iter()
        .all(|row| row.filled_width() < header.filled_width());
    if !is_first_of_its_width
        || header.filled_width() < widest.max(2)
        || !header.cells().skip(name + 1).all(is_title)
        || !starts_with_names
        || is_headline
    {
        return Ok(None);
    }
    if words::TITLE.has(header.get(name))
        || rows[first..]
            .iter()
            .all(|row| words::is_work(row.get(name)))
    {
        return Err(
            Error::new("it has a row for each assignment and a column for each student")
                .at_line(header.line)
                .hint("turn it round, so that each student has a row"),
        );
    }
    let identity = Identity {
        name: Some(name),
        ..Identity::default()
    };
    wide(Plan::new(System::Plain, header, identity), rows, None).map(Some)
}

/// Makes the plan a long one, if the header has a single column of scores.
fn long(plan: &mut Plan, below: &[Row]) -> bool {
    let (header, free) = (plan.header.clone(), plan.unclaimed());
    let find = |words: Words| free.iter().copied().find(|&at| words.has(header.get(at)));
    let named = |names: &[&str]| {
        free.iter()
            .copied()
            .find(|&at| names.contains(&&*words::plain(header.get(at))))
    };
    let has_numbers = |at: usize| below.iter().any(|row| cells::is_number(row.get(at)));
    let Some(score) =
        find(words::SCORE).or(named(&["points", "pts", "note"]).filter(|&at| has_numbers(at)))
    else {
        return false;
    };
    let title = find(words::TITLE).or(find(words::WORK)
        .filter(|&at| !has_numbers(at) && below.iter().any(|row| !row.get(at).is_empty())));
    let is_late = |&at: &usize| {
        named(&["lateseconds"]) == Some(at)
            || below
                .iter()
                .all(|row| row.get(at).is_empty() || dates::duration(row.get(at)).is_ok())
    };
    let item = Item {
        points_at: find(words::POINTS).or(named(&[
            "points",
            "pts",
            "max",
            "maximum",
            "totalpoints",
            "total",
        ])
        .filter(|&at| at != score && title.is_some())),
        late_at: find(words::LATE).filter(is_late),
        status_at: find(words::STATUS),
        comment_at: find(words::COMMENT),
        ..Item::new(score, SheetColumn::default())
    };
    let (category, due, course) = (find(words::CATEGORY), find(words::DUE), named(&["course"]));
    let used: Vec<usize> = item
        .places()
        .chain([title, category, due, course].into_iter().flatten())
        .collect();
    let rest: Vec<usize> = free
        .iter()
        .copied()
        .filter(|at| !used.contains(at))
        .collect();
    let may_be_scores = |&at: &usize| {
        has_numbers(at)
            && !words::OTHER_FACTS.has(header.get(at))
            && !words::is_computed(header.get(at))
    };
    let is_roster =
        title.is_none() && !has_numbers(score) && !below.is_empty() && header.filled_width() > 2;
    if is_roster || (title.is_none_or(has_numbers) && rest.iter().any(may_be_scores)) {
        return false;
    }
    (plan.items, plan.passed_over, plan.shape) = (
        vec![item],
        rest,
        Shape::Long {
            title,
            category,
            due,
            course,
        },
    );
    true
}

fn wide(mut plan: Plan, rows: &[Row], own: Option<&Row>) -> Result<Plan> {
    let header = plan.header.clone();
    let first_identity = plan.identity.keys().min().unwrap_or(0);
    for at in plan.unclaimed() {
        let heading = header.get(at);
        let is_identity = words::is_identity(heading) || words::SECTION.has(heading);
        let is_remark = [words::OTHER_FACTS, words::COMMENT, words::STATUS]
            .iter()
            .any(|it| it.has(heading));
        // A column that someone has added to our sheet is read like anybody's.
        let own = own.filter(|points| !points.get(at).is_empty());
        match own {
            None if words::is_computed(heading) || heading.eq_ignore_ascii_case("grade") => {
                plan.computed.push(at)
            }
            None if is_identity
                || is_remark
                || heading == "#"
                || (heading.is_empty() && at < first_identity) =>
            {
                plan.passed_over.push(at)
            }
            _ => {
                let kind = heading
                    .strip_suffix([')', ']'])
                    .and_then(|open| open.rsplit_once(['(', '[']));
                let is_lettered =
                    own.is_none() && kind.is_some_and(|(_, kind)| words::LETTERED.has(kind));
                plan.items.push(Item {
                    is_lettered,
                    ..Item::new(at, SheetColumn::titled(heading))
                });
            }
        }
    }
    // A total with nothing to add up is the score.
    let has_numbers = |at: usize| {
        rows.iter()
            .any(|row| row.line > header.line && cells::is_number(row.get(at)))
    };
    if !plan.items.iter().any(|item| has_numbers(item.at))
        && own.is_none()
        && let Some(only) = plan.computed.iter().position(|&at| has_numbers(at))
    {
        let at = plan.computed.remove(only);
        plan.items
            .push(Item::new(at, SheetColumn::titled(header.get(at))));
    }
    if own.is_none() {
        points_from_titles(plan.items.iter_mut().map(|item| &mut item.column).collect());
    }
    for row in rows.iter().filter(|row| {
        row.line != header.line && (own.is_none() || row.first_filled().starts_with('('))
    }) {
        describe(&mut plan, row, rows).map_err(|error| error.at_line(row.line))?;
    }
    Ok(plan)
}

/// `Quiz /20`, `Quiz (20 pts)`, `Quiz out of 20`; and `Quiz (20)` if every title is so, since `Quiz (2)` is a second quiz.
pub fn points_from_titles(mut columns: Vec<&mut SheetColumn>) {
    let split = |title: &str| {
        let bracketed = title
            .strip_suffix([')', ']'])
            .and_then(|open| open.rsplit_once(['(', '[']));
        let (start, inside) = bracketed.unwrap_or(("", title));
        let unit = ["points", "pts", "pts.", "marks"]
            .iter()
            .find_map(|unit| before(inside, unit))
            .filter(|_| bracketed.is_some());
        let inside = unit.unwrap_or(inside);
        let lead = inside.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let points: Decimal = inside[lead.len()..].parse().ok()?;
        let is_date = lead
            .strip_suffix('/')
            .is_some_and(|day| day.ends_with(|c: char| c.is_ascii_digit()));
        let marked = ["/", "out of", "max"]
            .iter()
            .find_map(|mark| before(lead.trim_end(), mark))
            .filter(|_| !is_date);
        let (title, is_marked) = match (bracketed, marked) {
            (Some(_), Some("")) => (start, true),
            (Some(_), None) if lead.is_empty() => (start, unit.is_some()),
            (None, Some(title)) => (title, true),
            _ => return None,
        };
        filled(title).map(|title| (title, points, is_marked))
    };
    let all_are_so = columns.iter().all(|it| {
        split(&it.title).is_some_and(|(_, points, _)| {
            (Decimal::whole(5)..=Decimal::whole(1000)).contains(&points)
        })
    });
    for column in &mut columns {
        if let Some((title, points, _)) =
            split(&column.title).filter(|(.., is_marked)| *is_marked || all_are_so)
        {
            (column.title, column.points) = (title, Some(points));
        }
    }
}

/// Takes in a row of points, weights, categories or due dates.
fn describe(plan: &mut Plan, row: &Row, rows: &[Row]) -> Result<()> {
    let start = plan.items.first().map_or(0, |item| item.at);
    let mut labels = row.cells().take(start).filter(|cell| !cell.is_empty());
    let (Some(label), None) = (labels.next().map(words::plain), labels.next()) else {
        return Ok(());
    };
    let is_near = rows
        .iter()
        .filter(|it| it.line > plan.header.line && it.line < row.line)
        .all(|it| plan.described_on.contains(&it.line));
    let mut numbers = Numbers::with(Mark::of(row.cells()));
    let filled_items = plan
        .items
        .iter_mut()
        .filter(|item| !cells::is_blank_word(row.get(item.at)));
    if words::POINTS.has_plain(&label)
        || ["points", "pts"].contains(&&*label)
        || (is_near && ["maximum", "totalpoints", "total"].contains(&&*label))
    {
        for item in filled_items {
            item.column.points = Some(numbers.points(row.get(item.at))?);
        }
        plan.points_line = Some(row.line);
    } else if words::CATEGORY.has_plain(&label) {
        filled_items.for_each(|item| item.column.category = filled(row.get(item.at)));
    } else if words::DUE.has_plain(&label) || label == "date" {
        due_dates(plan, row);
    } else if words::WEIGHT.has_plain(&label) {
        let mut categories = Vec::new();
        for item in filled_items {
            let name = item
                .column
                .category
                .get_or_insert_with(|| names::tidy(&item.column.title))
                .clone();
            categories.push(Category {
                name,
                weight: Some(numbers.points(row.get(item.at))?),
                ..Category::default()
            });
        }
        categories
            .into_iter()
            .for_each(|category| plan.add_category(category));
        plan.notes.push(format!(
            "line {} gives weights, which `category list` shows",
            row.line
        ));
    } else {
        if label == "max" && is_near && is_top_of_every_column(plan, row, rows) {
            plan.warnings.push(format!(
                "took Max on line {} for a student; if it gives the points possible, call it Out of",
                row.line
            ));
        }
        return Ok(());
    }
    plan.described_on.push(row.line);
    Ok(())
}

fn is_top_of_every_column(plan: &Plan, top: &Row, rows: &[Row]) -> bool {
    let number = |row: &Row, at| row.get(at).parse::<Decimal>().ok();
    let below = || rows.iter().filter(|row| row.line > top.line);
    plan.items
        .iter()
        .all(|item| below().all(|row| number(row, item.at) <= number(top, item.at)))
}

/// A date that cannot be read costs only itself.
pub fn due_dates(plan: &mut Plan, row: &Row) {
    let order = DayOrder::of(row.cells());
    for item in plan
        .items
        .iter_mut()
        .filter(|item| !row.get(item.at).is_empty())
    {
        match dates::moment(row.get(item.at), order) {
            Ok(moment) => item.column.due = Some(Due(moment)),
            Err(error) => plan.warnings.push(format!(
                "{} was given no due date: {error}",
                item.column.title
            )),
        }
    }
}
