//! `cipher crack`, and the lesson that `--explain` gives.

use super::cipher::{Text, kind_parser};
use crate::base::error::Result;
use crate::base::limits::Limit;
use crate::cli::Session;
use crate::report::{Cell, Column, Format, Look, Report, Styled, Tone, bar, row};
use crate::subjects::cipher::lesson::{Lesson, RANDOM_COINCIDENCE};
use crate::subjects::cipher::{self, Answer, Clue, Confidence, Direction, Kind, Message};
use crate::subjects::freq::commands::table::percent;

const MESSAGE: Limit = Limit::bytes("a message to crack", 10_000_000);
/// What a table's other columns take, besides the kind and the key.
const TABLE_FRAME: usize = 23;
const BAR_WIDTH: usize = 12;

#[derive(clap::Args)]
pub struct Crack {
    #[command(flatten)]
    text: Text,
    /// The kind of cipher, if you know it
    #[arg(long, ignore_case = true, value_parser = kind_parser())]
    kind: Option<Kind>,
    /// X=T says that the cipher's X stands for T; XLI=THE gives three letters. It may be repeated
    #[arg(long, value_name = "X=T", value_delimiter = ',')]
    clue: Vec<Clue>,
    /// How many answers to give
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,
    /// Show the frequencies, the coincidence by period and how the key follows
    #[arg(long)]
    explain: bool,
}

pub fn run(session: &mut Session, args: &Crack) -> Result<()> {
    args.text.warn_if_it_names_a_file(session);
    let (mut blocks, mut text) = (args.text.blocks(session.ledger())?, String::new());
    while let Some(block) = blocks.next_block()? {
        text.push_str(block);
        MESSAGE
            .check(text.len())
            .map_err(|error| error.in_file(blocks.name()))?;
    }
    let (text, message) = (text.trim_end_matches('\n'), Message::new(&text));
    let mut answers = cipher::crack(&message, args.kind, &args.clue)?;
    answers.truncate(session.row_limit().unwrap_or(0).max(args.top.into()));
    let best = &answers[0];
    if args.explain {
        explain(session, &Lesson::new(&message, &best.key))?;
    }
    let report = report(session, text, &message, &answers);
    if session.is_showing_tables() {
        let width = session.console().size().0;
        let plaintext = best.key.converter(Direction::Decrypt)(text);
        session.say(Styled::new(Tone::Good, plaintext))?;
        if let Some(words) = best.in_words(&message).filter(|words| words.contains(' ')) {
            session.say(Styled::from(format!("\nIn words: {words}")).wrapped(width))?;
        }
        session.say("")?;
    }
    session.show(report)?;
    if best.confidence <= Confidence::Unsure {
        session.warn("unsure of this answer: the message may be too short, or not English");
        session.tell("More of the message, --kind or a --clue would help.");
    }
    Ok(())
}

fn report(session: &Session, text: &str, message: &Message, answers: &[Answer]) -> Report {
    let mut report = Report::new(["kind", "key", "confidence", "bits", "plaintext", "words"])
        .with("bits", Column::for_programs)
        .with("words", Column::for_programs);
    let widest = |width: fn(&Answer) -> usize| answers.iter().map(width).max().unwrap_or(0);
    let taken = TABLE_FRAME
        + widest(|answer| answer.key.kind().name().len())
        + widest(|answer| answer.key.to_string().len().max(3));
    let room = session.console().size().0.saturating_sub(taken).max(16);
    let plaintexts: Vec<String> = answers
        .iter()
        .map(|answer| answer.key.converter(Direction::Decrypt)(text))
        .collect();
    for (answer, plaintext) in answers.iter().zip(&plaintexts) {
        let mut cell = Cell::from(plaintext);
        if session.is_showing_tables() {
            cell = cell.shown_as(excerpt(plaintext, &plaintexts[0], room));
        }
        let tone = match answer.confidence {
            Confidence::Sure | Confidence::Likely => Tone::Good,
            Confidence::Unsure => Tone::Caution,
            Confidence::Unlikely => Tone::Faint,
        };
        let confidence = Cell::from(answer.confidence.name()).toned(tone);
        let (kind, key) = (answer.key.kind().name(), answer.key.to_string());
        report.push(row![
            kind,
            key,
            confidence,
            Cell::rounded(answer.bits, 2),
            cell,
            answer.in_words(message)
        ]);
    }
    report
}

/// As much of a plaintext as fits on a line, from near where it first departs from the best one.
fn excerpt(plaintext: &str, best: &str, room: usize) -> String {
    let same = plaintext
        .chars()
        .zip(best.chars())
        .position(|(one, other)| one != other)
        .unwrap_or(0);
    let start = if same + 2 < room { 0 } else { same - room / 2 };
    let spaced = plaintext
        .chars()
        .skip(start)
        .map(|c| if c.is_whitespace() { ' ' } else { c });
    let mut shown: Vec<char> = (start > 0)
        .then_some('…')
        .into_iter()
        .chain(spaced)
        .take(room + 1)
        .collect();
    if shown.len() > room {
        shown.splice(room - 1.., ['…']);
    }
    shown.into_iter().collect()
}

/// Beside a result that a program will read, the lesson goes to standard error.
fn explain(session: &mut Session, lesson: &Lesson<'_>) -> Result<()> {
    let width = session.console().size().0.min(100);
    let steps = format!("\n{}\n", lesson.reasoning().join("\n\n"));
    let steps = Styled::new(Tone::Strong, "3. How the key follows")
        .then(Tone::Plain, steps)
        .wrapped(width);
    let tables = [frequencies(lesson), coincidences(lesson)];
    if session.screen_format() == Format::Table {
        tables
            .iter()
            .try_for_each(|table| session.say_table(table).and_then(|()| session.say("")))?;
        return session.say(steps);
    }
    for table in tables {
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

fn frequencies(lesson: &Lesson<'_>) -> Report {
    let mut report = Report::new([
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
    let most = ranks
        .first()
        .map_or(1.0, |first| first.share.max(first.english_share));
    for rank in ranks {
        let (bar, english_bar) = (
            bar(rank.share / most, BAR_WIDTH),
            bar(rank.english_share / most, BAR_WIDTH),
        );
        let english_share = percent(rank.english_share);
        report.push(row![
            rank.letter,
            percent(rank.share),
            bar,
            rank.stands_for,
            rank.english,
            english_share,
            english_bar
        ]);
    }
    report
}

fn coincidences(lesson: &Lesson<'_>) -> Report {
    let columns = [
        Column::new("period"),
        Column::new("coincidence"),
        bar_column("bar", Tone::Accent),
    ];
    let mut report = Report::new(columns)
        .titled("2. The index of coincidence by period")
        .when_empty("One letter is too few to have one.");
    let periods = lesson.coincidences();
    let most = periods
        .iter()
        .map(|&(_, coincidence)| coincidence)
        .fold(lesson.english_coincidence(), f64::max);
    for (period, coincidence) in periods {
        let tone = if period == lesson.period() {
            Tone::Good
        } else {
            Tone::Accent
        };
        report.push(row![
            period,
            Cell::rounded(coincidence, 3),
            Cell::from(bar(coincidence / most, 30)).toned(tone)
        ]);
    }
    report.note("This is the chance that two letters are the same, when they are a multiple of");
    let english = lesson.english_coincidence();
    report.note(format!(
        "the period apart. It is {english:.3} in English and {RANDOM_COINCIDENCE:.3} in random letters."
    ));
    report
}
