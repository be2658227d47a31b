//! Loosely spelt commands as Logo. Whatever is not one of them passes through as it is, so Logo may be mixed in.

use super::words::{self, Takes};
use super::{Block, Line};
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::Error;

/// A line of the file, and what is wrong with it.
pub type Refusal = (usize, Error);

#[derive(Default)]
pub struct Translation {
    /// Logo, with the line of the file that it came from.
    pub lines: Vec<(usize, String)>,
    pub is_python: bool,
    /// The first line that left something unsaid, and how it was read.
    pub assumed: Option<(usize, &'static str)>,
}

/// What closes a `repeat` that has no brackets, if no `end` does first.
#[derive(Clone, Copy, PartialEq)]
enum Closer {
    LineEnd,
    /// A line indented no further than this.
    Outdent(usize),
    OnlyEnd,
}

#[derive(Default)]
struct Translator {
    mark: Mark,
    done: Translation,
    words: Vec<String>,
    loops: Vec<(Closer, usize)>,
}

pub fn translate(block: &Block, mark: Mark) -> Result<Translation, Refusal> {
    let mut translator = Translator {
        mark,
        ..Translator::default()
    };
    for (index, line) in block.lines.iter().enumerate() {
        let next = block.lines.get(index + 1);
        let indent = "  ".repeat(translator.loops.len().min(20));
        translator
            .line(line, next)
            .map_err(|error| (line.number, error))?;
        // An `end` on the next line closes the innermost loop that its indent would have closed.
        let is_ended =
            |indent: usize| next.is_some_and(|next| next.indent == indent && is_end(&next.text));
        let closes = |&mut (closer, _): &mut (Closer, usize)| match closer {
            Closer::LineEnd => true,
            Closer::Outdent(indent) => {
                next.is_none_or(|next| next.indent <= indent) && !is_ended(indent)
            }
            Closer::OnlyEnd => false,
        };
        while translator.loops.pop_if(closes).is_some() {
            translator.words.push("]".into());
        }
        let text = std::mem::take(&mut translator.words)
            .join(" ")
            .replace("[ ", "[")
            .replace(" ]", "]");
        match translator.done.lines.last_mut() {
            Some((_, last)) if text.chars().all(|c| c == ']') => *last += &text,
            _ if text.is_empty() => {}
            _ => translator.done.lines.push((line.number, indent + &text)),
        }
    }
    match translator.loops.last() {
        Some(&(_, line)) => Err((
            line,
            Error::new("this repeat has no end").hint("put what it repeats in [ ]"),
        )),
        None => Ok(translator.done),
    }
}

fn is_end(word: &str) -> bool {
    ["end", "endrepeat", "end repeat", "endloop", "end loop"]
        .iter()
        .any(|end| end.eq_ignore_ascii_case(word))
}

/// A semicolon parts commands, unless what follows it is only a remark.
fn without_remark(text: &str) -> &str {
    let is_remark = |after: &str| {
        let pieces = words::pieces(after.split(';').next().unwrap_or_default());
        let has_amount = pieces
            .get(1)
            .is_some_and(|second| words::number(second).is_some());
        pieces.len() > 1
            && !has_amount
            && !words::is_a_move(after)
            && !after.contains(['[', ']', '"', ':', '('])
            && words::leading_command(&pieces).is_none_or(|(_, length)| length < pieces.len())
    };
    text.match_indices(';')
        .map(|(at, _)| at)
        .find(|&at| is_remark(&text[at + 1..text.floor_char_boundary(at + 200)]))
        .map_or(text, |at| &text[..at])
}

impl Translator {
    fn line(&mut self, line: &Line, next: Option<&Line>) -> Result<(), Error> {
        let text = without_remark(&line.text).trim();
        let looped = multiplied(text);
        let text = looped.as_deref().unwrap_or(text);
        // A list round all of a shape's commands is only punctuation.
        let listed = text
            .strip_prefix('[')
            .and_then(|text| text.strip_suffix(']'));
        let text = listed
            .filter(|_| self.done.lines.is_empty())
            .map_or(text.into(), |text| text.replace(['\'', '"'], ""));
        let mut waiting = words::pieces(&if is_end(&text) {
            "end".into()
        } else {
            python_loop(&text).unwrap_or(text)
        });
        waiting.reverse();
        while !waiting.is_empty() {
            let front: Vec<String> = waiting.iter().rev().take(2).cloned().collect();
            if let Some(((word, takes), length)) = words::leading_command(&front) {
                waiting.truncate(waiting.len() - length);
                self.words.push(word.into());
                self.amount(word, takes, &mut waiting, line, next)?;
            } else if let Some(piece) = waiting.pop() {
                let joins_commands = piece.eq_ignore_ascii_case("and")
                    && waiting
                        .last()
                        .and_then(|next| words::command(next))
                        .is_some();
                if !joins_commands {
                    self.other(piece)?;
                }
            }
        }
        Ok(())
    }

    /// Reads what follows a command. The last piece of `waiting` comes next.
    fn amount(
        &mut self,
        word: &str,
        takes: Takes,
        waiting: &mut Vec<String>,
        line: &Line,
        next: Option<&Line>,
    ) -> Result<(), Error> {
        if takes == Takes::Nothing {
            return Ok(());
        }
        waiting.pop_if(|piece| ["by", "=", ":"].contains(&piece.as_str()));
        let is_missing = waiting
            .last()
            .is_none_or(|piece| piece == "]" || words::command(piece).is_some());
        let amount = if is_missing { None } else { waiting.pop() };
        match (takes, amount) {
            (Takes::Angle, None) => {
                self.done
                    .assumed
                    .get_or_insert((line.number, "a turn with no angle was read as 90 degrees"));
                self.words.push("90".into());
            }
            (_, None) => {
                return Err(Error::new(format!("{word} needs a number after it"))
                    .with_excerpt(excerpt(line)));
            }
            (Takes::Point, Some(point)) => self
                .words
                .push(point.replace(['(', ')'], "").replace(',', " ")),
            (_, Some(name))
                if word == "setpc"
                    && name.starts_with(|c: char| c.is_alphabetic() || c == '#')
                    && !crate::subjects::shapes::logo::is_primitive(&name) =>
            {
                self.words.push(format!("\"{name}"));
            }
            (_, Some(amount)) => self.words.push(decimal(amount, self.mark)?),
        }
        if takes == Takes::Count {
            self.open_loop(waiting, line, next);
        }
        Ok(())
    }

    fn open_loop(&mut self, waiting: &mut Vec<String>, line: &Line, next: Option<&Line>) {
        waiting.pop_if(|piece| words::is_filler(piece) || piece == ":");
        let group = waiting
            .last()
            .and_then(|piece| piece.strip_prefix('(')?.strip_suffix(')'))
            .filter(|inside| words::starts_with_command(inside));
        if let Some(inside) = group.map(|inside| words::pieces(&format!("[{inside}]"))) {
            waiting.pop();
            return waiting.extend(inside.into_iter().rev());
        }
        let closer = match (waiting.last(), next) {
            // The count may be an expression, which its bracket ends.
            (Some(piece), _)
                if words::command(piece).is_none() && waiting.iter().any(|piece| piece == "[") =>
            {
                return;
            }
            (None, Some(next)) if next.text.starts_with(['[', '{']) => return,
            (Some(_), _) => Closer::LineEnd,
            (None, Some(next)) if next.indent > line.indent => Closer::Outdent(line.indent),
            (None, _) => Closer::OnlyEnd,
        };
        self.loops.push((closer, line.number));
        self.words.push("[".into());
    }

    fn other(&mut self, piece: String) -> Result<(), Error> {
        if is_end(&piece) {
            // With no loop open it ends the shape, which needs no telling.
            self.words.extend(self.loops.pop().map(|_| "]".into()));
        } else if let Some((name, inputs)) = words::call(&piece).filter(|(name, _)| {
            words::command(name).is_some()
                || !crate::subjects::shapes::logo::is_primitive(name)
                || ["setpos", "hideturtle", "setx", "sety"].contains(name)
        }) {
            self.done.is_python = true;
            self.words.push(python_call(name, inputs)?);
        } else if piece.contains(['~', '\\']) || piece.eq_ignore_ascii_case("to") {
            // These would change how Logo reads the lines round them.
            return Err(Error::new(format!("I don't know how to {piece}")));
        } else if !words::is_filler(&piece) {
            self.words.push(piece);
        }
        Ok(())
    }
}

fn excerpt(line: &Line) -> String {
    line.text.chars().take(72).collect()
}

/// The decimal mark that the distances and angles show.
pub fn decimal_mark(blocks: &[Block]) -> Mark {
    let lines = blocks
        .iter()
        .flat_map(|block| &block.lines)
        .filter(|line| line.text.contains([',', '.']));
    lines.fold(Mark::Unknown, |mark, line| {
        let takes_one = |pair: &&[String]| {
            matches!(
                words::command(&pair[0]),
                Some((_, Takes::Distance | Takes::Angle))
            )
        };
        words::pieces(&line.text)
            .windows(2)
            .filter(takes_one)
            .fold(mark, |mark, pair| mark.seeing(&pair[1]))
    })
}

/// A number in the file's own spelling, as Logo spells it. Anything else is left alone.
fn decimal(amount: String, mark: Mark) -> Result<String, Error> {
    let is_plain = mark != Mark::Comma && !amount.contains(',');
    if is_plain
        || !amount
            .chars()
            .all(|c| c.is_ascii_digit() || "-,.".contains(c))
    {
        return Ok(amount);
    }
    Decimal::parse(&amount, mark)
        .map(|(number, _)| number.to_f64().to_string())
        .map_err(|fault| fault.about(&amount))
}

/// `4 x (fd 50, rt 90)` or `(fd 50, rt 90) x 4` as a `repeat`.
fn multiplied(text: &str) -> Option<String> {
    let (before, rest) = text.split_once(['(', '['])?;
    let (body, after) = rest.rsplit_once([')', ']'])?;
    let times = [before.trim(), after.trim()];
    let (["", times] | [times, ""]) = times else {
        return None;
    };
    let count: u32 = times
        .trim_end_matches("times")
        .trim_matches(['x', 'X', '×', '*', ' '])
        .parse()
        .ok()?;
    let is_one_group = !body.contains([')', ']']) && words::starts_with_command(body);
    (is_one_group && times.parse::<u32>().is_err()).then(|| format!("repeat {count} [{body}]"))
}

/// `for i in range(4):` as `repeat 4`.
fn python_loop(text: &str) -> Option<String> {
    let (count, rest) = text
        .strip_prefix("for ")?
        .split_once(" in range(")?
        .1
        .split_once("):")?;
    (!count.contains(',')).then(|| format!("repeat {} {rest}", expression(count)))
}

fn expression(text: &str) -> String {
    match text.trim() {
        text if text.starts_with(['"', '\'']) => {
            format!("\"{}", text.replace(['"', '\'', ' '], ""))
        }
        text if words::number(text).is_some() => text.into(),
        text => format!("({text})"),
    }
}

/// A call to Python's turtle, whose headings run anticlockwise from east and whose circles start at the turtle.
fn python_call(name: &str, inputs: &str) -> Result<String, Error> {
    let inputs = inputs
        .split(',')
        .filter(|input| !["", "t", "turtle", "pen"].contains(&input.trim()));
    let inputs: Vec<_> = inputs.map(expression).collect();
    let word = words::command(name).map_or(name, |(word, _)| word);
    Ok(match (word, &inputs[..]) {
        ("seth", [heading]) => format!("seth 90 - {heading}"),
        ("setpos", [x, y]) => format!("setxy {x} {y}"),
        ("home", []) => "home rt 90".into(),
        ("circle", [radius, sweep @ ..]) if sweep.len() <= 1 => {
            let half_turn = format!("{} / 120", sweep.first().map_or("360", String::as_str));
            let turn = format!("lt {half_turn} * (ifelse {radius} < 0 [-1] [1])");
            format!("repeat 60 [{turn} fd 2 * (abs {radius}) * (sin {half_turn}) {turn}]")
        }
        ("begin_fill" | "end_fill" | "fillcolor", _) => {
            return Err(Error::new(format!("Python's {name} is not read here"))
                .hint("write filled \"red [ ... ] round the outline"));
        }
        _ => [word.to_owned()]
            .into_iter()
            .chain(inputs)
            .collect::<Vec<_>>()
            .join(" "),
    })
}
