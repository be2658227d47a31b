//! One line of a typed gradebook, split into an id, a name and scores, with the place of each kept for writing back.

use std::ops::Range;

use crate::subjects::grades::formats::{cells, vocabulary as words};
use crate::subjects::grades::model::Score;

pub type Span = Range<usize>;

const DIVIDERS: &str = ",;|:=[](){}\"";
/// Words that stand where a score should and are none. Read as part of a name, they would shift the scores.
const NOT_SCORES: [&str; 9] = [
    "absent",
    "abs",
    "tbd",
    "tba",
    "inc",
    "incomplete",
    "late",
    "sick",
    "n/a",
];

#[derive(Debug, Clone, Default)]
pub struct Line {
    pub number: usize,
    pub text: String,
    /// A number or code before the name.
    pub id: Option<Span>,
    /// The name and any other text before the scores, in the parts that punctuation divides it into.
    pub fields: Vec<Span>,
    /// An empty span is a blank between two dividers.
    pub scores: Vec<Span>,
}

fn is_divider(c: char) -> bool {
    c.is_whitespace() || DIVIDERS.contains(c)
}

/// Whether a gap is more than spaces.
pub fn is_hard(gap: &str) -> bool {
    gap.chars().any(|c| c == '\t' || !c.is_whitespace())
}

/// Runs of text between dividers. Quoted text is one, without its quotes.
fn tokens(text: &str) -> Vec<Span> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..]
        .find(|c| c == '"' || !is_divider(c))
        .map(|offset| at + offset)
    {
        let rest = &text[start..];
        let quoted =
            [('"', '"'), ('\'', '\''), ('“', '”')]
                .into_iter()
                .find_map(|(open, close)| {
                    let inside = rest.strip_prefix(open)?;
                    let ends = |&(end, _): &(usize, &str)| {
                        let is_doubled = inside[..end]
                            .chars()
                            .rev()
                            .take_while(|&c| c == '"')
                            .count()
                            % 2
                            == 1;
                        !is_doubled
                            && inside[end + close.len_utf8()..]
                                .chars()
                                .next()
                                .is_none_or(|next| next != '"' && is_divider(next))
                    };
                    let (end, _) = inside.match_indices(close).take(8).find(ends)?;
                    // `"50, 90"` is a list in quotes.
                    (inside[..end].contains(char::is_alphabetic)
                        || cells::is_score(&inside[..end]))
                    .then_some(())?;
                    Some((start + open.len_utf8(), end, close.len_utf8()))
                });
        let (start, length, closing) =
            quoted.unwrap_or((start, rest.find(is_divider).unwrap_or(rest.len()), 0));
        at = start + (length + closing).max(1);
        // The arrow of `Moe => 50` and `Moe -> 50` divides.
        if length > 0 && ![">", "->", "→", "*", "•"].contains(&&text[start..start + length]) {
            found.push(start..start + length);
        }
    }
    found
}

fn starts_as_a_number(token: &str) -> bool {
    token
        .trim_start_matches(['-', '+', '−', '.'])
        .starts_with(|c: char| c.is_ascii_digit())
}

pub fn is_code(token: &str) -> bool {
    token.chars().filter(char::is_ascii_digit).count() >= 3
        && !token.contains([' ', '@', '.', '/'])
        && !words::is_work(token)
}

impl Line {
    pub fn new(number: usize, text: &str) -> Self {
        let mut line = Self {
            number,
            text: text.to_owned(),
            ..Self::default()
        };
        let all = tokens(text);
        let word = |at: usize| all.get(at).map_or("", |span| &text[span.clone()]);
        let gap_before = |at: usize| {
            all.get(at)
                .map_or("", |span| &text[all[at - 1].end..span.start])
        };
        let is_word = |at: usize| {
            word(at).contains(char::is_alphabetic)
                && !starts_as_a_number(word(at))
                && !cells::is_score(word(at))
        };
        let mut at = usize::from(word(0) == "-" && is_word(1));
        if (word(at).trim_end_matches('.').parse::<u64>().is_ok() || is_code(word(at)))
            && is_word(at + 1)
        {
            line.id = Some(all[at].clone());
            at += 1;
        }
        let is_label = words::NAME.has(word(at))
            && (gap_before(at + 1).contains([':', '=']) || word(at).eq_ignore_ascii_case("name"));
        at += usize::from(is_label && is_word(at + 1));
        let first = at;
        // Before a colon or a bracket, numbers belong to the name.
        let marked_end = (first + 1..all.len())
            .find(|&at| is_hard(gap_before(at)))
            .filter(|&at| gap_before(at).contains([':', '=', '[']));
        while let Some(span) = all.get(at) {
            let (token, is_first) = (word(at), at == first);
            let follows_a_space = !is_first && !is_hard(gap_before(at));
            let is_counted =
                follows_a_space && at + 1 < all.len() && token.parse::<u32>().is_ok() && {
                    (at == first + 1 && words::COUNTED_NOUN.has(word(first)))
                        || (words::WORK.has(word(at - 1)) && is_hard(gap_before(at + 1)))
                };
            let is_quoted = text[..span.start].ends_with(['"', '“'])
                && is_first
                && token.contains(char::is_alphabetic);
            let is_state = match Score::of_word(token) {
                Some(_) => !follows_a_space || token != "Ex",
                None => {
                    cells::is_blank_word(token)
                        && !is_first
                        && (!follows_a_space || !token.contains(char::is_alphabetic))
                }
            };
            let is_slip = !is_first
                && (cells::looks_mistyped(token)
                    || (cells::is_usual_mark(token)
                        && (!follows_a_space || !token.contains(char::is_alphabetic)))
                    || NOT_SCORES.iter().any(|it| token.eq_ignore_ascii_case(it)));
            let is_name = is_counted
                || is_quoted
                || (!line.fields.is_empty() && marked_end.is_some_and(|end| at < end));
            if !is_name && (starts_as_a_number(token) || is_state || is_slip) {
                break;
            }
            let is_label = ["grade", "grades", "score", "scores", "marks"]
                .iter()
                .any(|it| token.eq_ignore_ascii_case(it))
                && gap_before(at + 1).contains([':', '=']);
            match line.fields.last_mut() {
                _ if is_label => {}
                Some(field) if follows_a_space => field.end = span.end,
                _ => line.fields.push(span.clone()),
            }
            at += 1;
        }
        for (index, span) in all.iter().enumerate().skip(at) {
            let gap = if index == 0 {
                0..0
            } else {
                all[index - 1].end..span.start
            };
            line.scores.extend(blanks(text, gap));
            line.scores.push(span.clone());
        }
        line
    }

    pub fn at(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }

    pub fn name_span(&self) -> Span {
        self.fields
            .first()
            .zip(self.fields.last())
            .map_or(0..0, |(first, last)| first.start..last.end)
    }

    pub fn name(&self) -> &str {
        self.at(&self.name_span())
    }

    /// What stands between the name and the scores, or after a name that has none.
    pub fn lead(&self) -> &str {
        &self.text[self.name_span().end
            ..self
                .scores
                .first()
                .map_or(self.text.len(), |first| first.start)]
    }

    pub fn gaps(&self) -> impl Iterator<Item = &str> {
        self.scores
            .windows(2)
            .map(|pair| &self.text[pair[0].end..pair[1].start])
    }

    /// Makes `12`, `5` into `12,5` wherever only a comma stands between digits.
    pub fn join_decimal_commas(&mut self) {
        self.scores.dedup_by(|next, last| {
            let is_decimal = &self.text[last.end..next.start] == ","
                && last.start < last.end
                && next.start < next.end;
            last.end = if is_decimal { next.end } else { last.end };
            is_decimal
        });
    }
}

/// The blank cells within a gap: one for each repeat of its divider, as in `50,,90`.
fn blanks(text: &str, gap: Span) -> Vec<Span> {
    let divider = [',', ';', '|', '\t']
        .into_iter()
        .find(|&divider| text[gap.clone()].contains(divider));
    let repeats = divider
        .into_iter()
        .flat_map(|divider| text[gap.clone()].match_indices(divider).skip(1));
    repeats
        .map(|(offset, _)| gap.start + offset..gap.start + offset)
        .collect()
}
