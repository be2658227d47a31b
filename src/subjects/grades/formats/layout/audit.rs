//! The passes that complete a layout, in order.

use foldhash::HashSet;

use super::{
    Basis, ColumnInstruction, CourseKnowledge, Instruction, LaidColumn, Layout, PassedOver, Role,
    RowRole, columns, computed, described, header, instructions, long, people, points, rows,
    second_table, values,
};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::files::{Grid, GridRow, column_letters};
use crate::subjects::grades::formats::sheet::System;
use crate::subjects::grades::formats::{cells, vocabulary as words};
use crate::subjects::grades::model::free_title;

/// Decides all that the header and the user have left open.
pub fn audit(
    grid: &Grid,
    layout: &mut Layout,
    told: &[Instruction],
    course: &CourseKnowledge<'_>,
) -> Result<()> {
    let width = grid.width().max(layout.columns.len());
    layout.columns.resize(width, LaidColumn::default());
    let is_anybodys = layout.system == System::Plain && !layout.is_own_sheet;

    instructions::apply_to_rows(told, grid, layout)?;
    if matches!(layout.system, System::Plain | System::Schoology) {
        described::find_at_top(grid, layout);
        take_points_from_headings(grid, layout);
    }
    described::take_points(grid, layout)?;
    course.memory.apply_to_columns(layout);
    instructions::apply_to_columns(told, layout)?;

    pass_over_stray_columns(grid, layout);
    if is_anybodys {
        second_table::pass_over_below(grid, layout);
    }

    let sample = values::without_footnotes(values::sample(grid, layout));
    people::find(&sample, layout);
    if is_anybodys && second_table::pass_over_beside(grid, &sample, layout) {
        // An id or an address may have been found in the other table.
        people::find(&sample, layout);
    }
    let header_line = layout.header.map_or(1, |header| grid.row(header).line);
    let at_header = |error: Error| error.at_line(header_line);
    check_has_students(&sample, layout).map_err(at_header)?;
    course.memory.apply_to_rows(grid, layout);
    if (is_anybodys || layout.system == System::Schoology) && layout.header.is_some() {
        long::find(&sample, layout);
    }
    rows::judge(grid, &sample, layout);
    described::take_points(grid, layout)?;

    let sample = values::sample(grid, layout);
    columns::judge(grid, &sample, layout, course);
    if !layout.is_numbered {
        computed::audit(&sample, layout, course);
    }
    title_the_unheaded(&sample, layout).map_err(at_header)?;
    described::take_the_rest(grid, layout)?;
    instructions::apply_points(told, layout)?;
    doubt_titles_with_scores(grid, layout);
    make_titles_differ(layout);
    Ok(())
}

/// A cell past the end of the header is a fault of its own row's, such as a comma in a name.
fn pass_over_stray_columns(grid: &Grid, layout: &mut Layout) {
    let Some(header) = layout.header else {
        return;
    };
    for column in layout
        .columns
        .iter_mut()
        .skip(grid.row(header).written_width)
    {
        if column.role == Role::Undecided && column.heading.is_empty() {
            column.judge(Role::Skip(PassedOver::Nothing), "");
        }
    }
}

fn take_points_from_headings(grid: &Grid, layout: &mut Layout) {
    let sample = values::sample(grid, layout);
    let mut works = Vec::new();
    for (at, column) in layout.columns.iter_mut().enumerate() {
        let values = values::Values::of(&sample, at);
        let is_words = !values.is_empty()
            && !values.has_figures()
            && !column.heading.contains(char::is_numeric);
        let is_other = words::is_identity(&column.heading) || words::is_fact(&column.heading);
        if column.role == Role::Undecided && !is_words && !is_other && !column.heading.is_empty() {
            works.push(&mut column.work);
        }
    }
    points::take_from_titles(works);
}

fn check_has_students(sample: &[GridRow<'_>], layout: &Layout) -> Result<()> {
    let is_named_by_words = layout.key_places().iter().any(|&at| {
        let column = &layout.columns[at];
        !column.basis.is_open() || words::is_identity(&column.heading)
    });
    let first = layout.columns.first().map_or("", |column| &column.heading);
    let lists_work = words::TITLE.has(first) || values::Values::of(sample, 0).all(words::is_work);
    let has_other_names = layout
        .key_places()
        .iter()
        .any(|&at| at > 0 && !layout.has(Role::Id));
    if !is_named_by_words && lists_work && !has_other_names {
        let cause = "it has a row for each assignment and a column for each student";
        return Err(Error::new(cause).hint("--transpose reads it that way round"));
    }
    if layout.key_places().is_empty() {
        let flag = layout.giving(0, Role::Name);
        let hint = format!("`{flag}` says which does; so do first, last, id, login and email");
        return Err(Error::new("no column seems to say who the students are").hint(hint));
    }
    Ok(())
}

/// Numbers with no heading belong with the heading before them if that was merged across them, and
/// are most likely someone's workings if they stand past the last.
fn title_the_unheaded(sample: &[GridRow<'_>], layout: &mut Layout) -> Result<()> {
    let scores = layout.places_of(Role::Score);
    if layout.header.is_none() {
        layout.is_numbered = true;
        return Ok(());
    }
    let last_headed = layout.columns.iter().rposition(|it| !it.heading.is_empty());
    let has_headed = scores
        .iter()
        .any(|&at| !layout.columns[at].heading.is_empty());
    for at in scores {
        if !layout.columns[at].work.title.is_empty() {
            continue;
        }
        let is_inside = Some(at) < last_headed && values::Values::of(sample, at).is_well_filled();
        let before = layout.columns[..at]
            .last()
            .filter(|it| it.role == Role::Score);
        let group = before.map(|before| before.work.title.clone());
        let column = &mut layout.columns[at];
        column.work.title = format!("Column {}", column_letters(at));
        if !column.basis.is_open() {
            continue;
        }
        if !has_headed {
            return Err(unheaded(at));
        }
        if is_inside {
            column.work.title = group.unwrap_or_else(|| column.work.title.clone());
            column.doubt(
                Role::Score,
                "it has no heading, and stands among the scores",
            );
        } else {
            column.work.title.clear();
            column.doubt(Role::Skip(PassedOver::Facts), "it has no heading");
        }
    }
    Ok(())
}

fn unheaded(at: usize) -> Error {
    let flag = Instruction::Column(ColumnInstruction::new(column_letters(at), Role::Score));
    Error::new(format!(
        "column {} has scores but no heading",
        column_letters(at)
    ))
    .hint(format!(
        "`{flag}` reads it, and --header-row N says where the headings are"
    ))
}

/// Taking a student for a title would lose their scores.
fn doubt_titles_with_scores(grid: &Grid, layout: &mut Layout) {
    let scores = layout.places_of(Role::Score);
    let basis = layout
        .header
        .and_then(|it| layout.rows.get(&it))
        .map(|it| it.basis);
    // Last week's header may be that of a second table.
    let mut above = grid.rows().take(layout.header.unwrap_or(0));
    let is_header_told = match basis {
        Some(Basis::Remembered) => !above.any(|row| row.filled().any(words::is_identity)),
        basis => basis.is_some_and(|basis| !basis.is_open()),
    };
    for (&index, laid) in &mut layout.rows {
        let row = grid.row(index);
        let figures = scores.iter().filter(|&&at| cells::is_figure(row.get(at)));
        if laid.role == RowRole::Title
            && !is_header_told
            && figures.count() * 2 > scores.len().max(1)
            && (header::is_a_students_row(row) || row.get(0).is_empty())
        {
            laid.basis = Basis::Doubtful;
            laid.why = "it stands above the header, though it has numbers".into();
        }
    }
}

/// The second `Quiz` becomes `Quiz (2)`.
fn make_titles_differ(layout: &mut Layout) {
    let mut taken = HashSet::default();
    let mut copies = foldhash::HashMap::<String, usize>::default();
    for at in layout.places_of(Role::Score) {
        let work = &mut layout.columns[at].work;
        let mut title = names::tidy(&work.title);
        let copy = copies.entry(names::key(&title)).or_default();
        *copy += 1;
        if title.is_empty() {
            continue;
        }
        if *copy > 1 {
            title = format!("{title} ({copy})");
        }
        work.title = free_title(&title, |key| taken.contains(key));
        taken.insert(names::key(&work.title));
    }
}
