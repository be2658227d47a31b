//! The lesson that `cipher crack --explain` gives.

use crate::base::error::Result;
use crate::cli::Session;
use crate::report::{Cell, Column, Format, Look, Report, Styled, Tone, bar, row};
use crate::subjects::cipher::rules::lesson::{Lesson, RANDOM_COINCIDENCE};
use crate::subjects::cipher::rules::reasoning::reasoning;
use crate::subjects::freq::commands::percent_cell;

const WIDEST_PARAGRAPH: usize = 100;
const SHARE_BAR_WIDTH: usize = 12;
const COINCIDENCE_BAR_WIDTH: usize = 30;

pub fn explain(session: &mut Session, lesson: &Lesson<'_>) -> Result<()> {
    let tables = [frequency_table(lesson), coincidence_table(lesson)];
    let (screen_width, _) = session.console().size();
    let steps = steps_to_the_key(lesson).wrapped(screen_width.min(WIDEST_PARAGRAPH));

    if session.screen_format() == Format::Table {
        for table in &tables {
            session.say_table(table)?;
            session.say("")?;
        }
        return session.say(steps);
    }

    // Beside a result that a program will read, the lesson goes to standard error.
    for table in &tables {
        let mut text = Vec::new();
        table.write(Format::Plain, Look::default(), &mut text)?;
        session.tell(String::from_utf8_lossy(&text).into_owned());
    }
    session.tell(steps);
    Ok(())
}

fn bar_column(key: &str, tone: Tone) -> Column {
    Column::new(key).headed("").toned(tone)
}

fn frequency_table(lesson: &Lesson<'_>) -> Report {
    let mut table = Report::new([
        Column::new("letter"),
        Column::new("share"),
        bar_column("bar", Tone::Accent),
        Column::new("plain").if_filled(),
        Column::new("english"),
        Column::new("english_share").headed("Share"),
        bar_column("english_bar", Tone::Caution),
    ])
    .titled("1. The message's letter frequencies beside English, commonest first");

    let ranks = lesson.ranks();
    let full_bar = match ranks.first() {
        Some(commonest) => commonest.share.max(commonest.english_share),
        None => 1.0,
    };
    for rank in ranks {
        table.push(row![
            rank.letter,
            percent_cell(rank.share),
            bar(rank.share / full_bar, SHARE_BAR_WIDTH),
            rank.stands_for,
            rank.english,
            percent_cell(rank.english_share),
            bar(rank.english_share / full_bar, SHARE_BAR_WIDTH)
        ]);
    }
    table
}

fn coincidence_table(lesson: &Lesson<'_>) -> Report {
    let mut table = Report::new([
        Column::new("period"),
        Column::new("coincidence"),
        bar_column("bar", Tone::Accent),
    ])
    .titled("2. The index of coincidence by period")
    .when_empty("One letter is too few to have one.");

    let english = lesson.english_coincidence();
    let periods = lesson.coincidences();
    let coincidences = periods.iter().map(|&(_, coincidence)| coincidence);
    let full_bar = coincidences.fold(english, f64::max);
    for (period, coincidence) in periods {
        let tone = if period == lesson.period() {
            Tone::Good
        } else {
            Tone::Accent
        };
        let bar = Cell::from(bar(coincidence / full_bar, COINCIDENCE_BAR_WIDTH)).toned(tone);
        table.push(row![period, Cell::rounded(coincidence, 3), bar]);
    }

    table.note("This is the chance that two letters are the same, when they are a multiple of");
    table.note(format!(
        "the period apart. It is {english:.3} in English and {RANDOM_COINCIDENCE:.3} in random \
         letters."
    ));
    table
}

fn steps_to_the_key(lesson: &Lesson<'_>) -> Styled {
    let paragraphs = reasoning(lesson).join("\n\n");
    let heading = Styled::new(Tone::Strong, "3. How the key follows");
    heading.followed_by(Tone::Plain, format!("\n{paragraphs}\n"))
}
