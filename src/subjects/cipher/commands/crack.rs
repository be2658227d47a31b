//! `cipher crack`.

use super::args::{MessageArgs, kind_parser};
use super::explain::explain;
use crate::base::error::Result;
use crate::base::limits::Limit;
use crate::cli::Session;
use crate::files::Blocks;
use crate::report::{Cell, Column, Report, Styled, Tone, row};
use crate::subjects::cipher::formats::parse_clue;
use crate::subjects::cipher::model::{CipherKind, Clue, Confidence, CrackAnswer, Message};
use crate::subjects::cipher::rules::crack::{crack, plaintext_in_words};
use crate::subjects::cipher::rules::lesson::Lesson;

const MESSAGE_LIMIT: Limit = Limit::bytes("a message to crack", 10_000_000);
/// What the table's borders and its confidence column take of the screen's width.
const TABLE_FRAME: usize = 23;
const NARROWEST_PLAINTEXT: usize = 16;

#[derive(clap::Args)]
pub struct CrackArgs {
    #[command(flatten)]
    message: MessageArgs,
    /// The kind of cipher, if you know it
    #[arg(long, ignore_case = true, value_parser = kind_parser())]
    kind: Option<CipherKind>,
    /// X=T says that the cipher's X stands for T; XLI=THE gives three letters. It may be repeated
    #[arg(long, value_name = "X=T", value_delimiter = ',', value_parser = parse_clue)]
    clue: Vec<Clue>,
    /// How many answers to give
    #[arg(
        long,
        value_name = "N",
        default_value_t = 3,
        value_parser = clap::value_parser!(u16).range(1..)
    )]
    top: u16,
    /// Show the frequencies, the coincidence by period and how the key follows
    #[arg(long)]
    explain: bool,
}

pub fn run(session: &mut Session, args: &CrackArgs) -> Result<()> {
    let text = read_whole(args.message.open(session)?)?;
    let text = text.trim_end_matches('\n');
    let message = Message::new(text);
    let mut answers = crack(&message, args.kind, &args.clue)?;
    let rows_asked_for = session.row_limit().unwrap_or(0);
    answers.truncate(rows_asked_for.max(args.top.into()));

    let best = &answers[0];
    if args.explain {
        explain(session, &Lesson::new(&message, &best.key))?;
    }
    let table = answer_table(session, text, &message, &answers);
    if session.is_showing_tables() {
        say_plaintext(session, text, &message, best)?;
    }
    session.show(table)?;

    if best.confidence <= Confidence::Unsure {
        session.warn("unsure of this answer: the message may be too short, or not English");
        session.tell("More of the message, --kind or a --clue would help.");
    }
    Ok(())
}

fn read_whole(mut blocks: Blocks) -> Result<String> {
    let mut text = String::new();
    while let Some(block) = blocks.next_block()? {
        text.push_str(block);
        MESSAGE_LIMIT
            .check(text.len())
            .map_err(|error| error.in_file(blocks.name()))?;
    }
    Ok(text)
}

fn say_plaintext(
    session: &mut Session,
    text: &str,
    message: &Message,
    answer: &CrackAnswer,
) -> Result<()> {
    session.say(Styled::new(Tone::Good, answer.key.decrypt(text)))?;
    if let Some(words) = plaintext_in_words(message, answer)
        && words.contains(' ')
    {
        let (width, _) = session.console().size();
        session.say(Styled::from(format!("\nIn words: {words}")).wrapped(width))?;
    }
    session.say("")
}

fn answer_table(
    session: &Session,
    text: &str,
    message: &Message,
    answers: &[CrackAnswer],
) -> Report {
    let mut table = Report::new(["kind", "key", "confidence", "bits", "plaintext", "words"])
        .with("bits", Column::for_programs)
        .with("words", Column::for_programs);
    let (screen_width, _) = session.console().size();
    let room = room_for_plaintext(answers, screen_width);
    let plaintexts: Vec<String> = answers
        .iter()
        .map(|answer| answer.key.decrypt(text))
        .collect();

    for (answer, plaintext) in answers.iter().zip(&plaintexts) {
        let mut plaintext_cell = Cell::from(plaintext);
        if session.is_showing_tables() {
            plaintext_cell = plaintext_cell.shown_as(excerpt(plaintext, &plaintexts[0], room));
        }
        table.push(row![
            answer.key.kind().name(),
            answer.key.to_string(),
            confidence_cell(answer.confidence),
            Cell::rounded(answer.bits, 2),
            plaintext_cell,
            plaintext_in_words(message, answer)
        ]);
    }
    table
}

fn confidence_cell(confidence: Confidence) -> Cell {
    let tone = match confidence {
        Confidence::Sure | Confidence::Likely => Tone::Good,
        Confidence::Unsure => Tone::Caution,
        Confidence::Unlikely => Tone::Faint,
    };
    Cell::from(confidence.name()).toned(tone)
}

fn room_for_plaintext(answers: &[CrackAnswer], screen_width: usize) -> usize {
    let mut kind_width = "Kind".len();
    let mut key_width = "Key".len();
    for answer in answers {
        kind_width = kind_width.max(answer.key.kind().name().len());
        key_width = key_width.max(answer.key.to_string().len());
    }
    let room = screen_width.saturating_sub(TABLE_FRAME + kind_width + key_width);
    room.max(NARROWEST_PLAINTEXT)
}

/// As much of a plaintext as fits on a line, from near where it first departs from the best one.
fn excerpt(plaintext: &str, best: &str, room: usize) -> String {
    let mut pairs = plaintext.chars().zip(best.chars());
    let departure = pairs.position(|(one, other)| one != other).unwrap_or(0);

    let mut shown = Vec::new();
    let mut start = 0;
    if departure + 2 >= room {
        shown.push('…');
        start = departure - room / 2;
    }
    for c in plaintext.chars().skip(start) {
        if shown.len() == room {
            shown[room - 1] = '…';
            break;
        }
        shown.push(if c.is_whitespace() { ' ' } else { c });
    }
    shown.into_iter().collect()
}
