//! One line of a typed gradebook, split into an id, a name and scores. The place of each is kept for
//! writing back.

use super::tokens::{Span, Tokens, is_hard, starts_as_a_number};
use crate::subjects::grades::formats::{cells, vocabulary as words};
use crate::subjects::grades::model::Score;

/// Words that stand where a score should and are none. Read as part of a name, they would shift
/// the scores.
const NOT_SCORES: &str = "absent abs tbd tba inc incomplete late sick n/a";
/// As in `Name: Moe, Grades: 50 90`.
const SCORE_LABELS: &str = "grade grades score scores marks";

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

pub fn is_code(token: &str) -> bool {
    token.chars().filter(char::is_ascii_digit).count() >= 3
        && !token.contains([' ', '@', '.', '/'])
        && !words::is_work(token)
}

impl Line {
    pub fn new(number: usize, text: &str) -> Self {
        let tokens = Tokens::of(text);
        let mut at = 0;
        if tokens.get(at) == "-" && tokens.is_word(at + 1) {
            at += 1;
        }
        let mut id = None;
        if could_be_an_id(tokens.get(at)) && tokens.is_word(at + 1) {
            id = Some(tokens.spans[at].clone());
            at += 1;
        }
        if labels_the_name(&tokens, at) {
            at += 1;
        }

        let (fields, first_score) = NameSplitter::new(&tokens, at).split();
        let mut scores = Vec::new();
        for at in first_score..tokens.len() {
            scores.extend(blanks(text, tokens.gap_span(at)));
            scores.push(tokens.spans[at].clone());
        }
        Self {
            number,
            text: text.to_owned(),
            id,
            fields,
            scores,
        }
    }

    pub fn at(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }

    pub fn name_span(&self) -> Span {
        match (self.fields.first(), self.fields.last()) {
            (Some(first), Some(last)) => first.start..last.end,
            _ => 0..0,
        }
    }

    pub fn name(&self) -> &str {
        self.at(&self.name_span())
    }

    pub fn has_name(&self) -> bool {
        !self.fields.is_empty()
    }

    pub fn has_scores(&self) -> bool {
        !self.scores.is_empty()
    }

    pub fn score_texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.scores.iter().map(|span| self.at(span))
    }

    /// Empty if there is none.
    pub fn first_score(&self) -> &str {
        self.score_texts().next().unwrap_or_default()
    }

    /// Whether it could stand below a student's name: bare scores, or `Quiz 50`.
    pub fn belongs_under_a_name(&self) -> bool {
        !self.has_name() || words::is_work(self.name())
    }

    /// What stands between the name and the scores, or after a name that has none.
    pub fn lead(&self) -> &str {
        let end = self.scores.first().map_or(self.text.len(), |it| it.start);
        &self.text[self.name_span().end..end]
    }

    /// Whether more than spaces follow the name.
    pub fn is_punctuated(&self) -> bool {
        is_hard(self.lead())
    }

    pub fn gaps(&self) -> impl Iterator<Item = &str> {
        let pairs = self.scores.windows(2);
        pairs.map(|pair| &self.text[pair[0].end..pair[1].start])
    }

    /// For a message.
    pub fn quoted(&self) -> String {
        format!("\"{:.40}\"", self.text.trim())
    }

    pub fn take_first_score_for_id(&mut self) {
        self.id = Some(self.scores.remove(0));
    }

    /// Makes `12`, `5` into `12,5` wherever only a comma stands between digits.
    pub fn join_decimal_commas(&mut self) {
        self.scores.dedup_by(|next, last| {
            let is_decimal = &self.text[last.end..next.start] == ","
                && last.start < last.end
                && next.start < next.end;
            if is_decimal {
                last.end = next.end;
            }
            is_decimal
        });
    }
}

/// Those that have scores.
pub fn scored(lines: &[Line]) -> impl Iterator<Item = &Line> + Clone {
    lines.iter().filter(|line| line.has_scores())
}

pub fn most_scores(lines: &[Line]) -> usize {
    let counts = lines.iter().map(|line| line.scores.len());
    counts.max().unwrap_or(0)
}

/// Runs of letters and digits.
pub fn words_in(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let parts = text.split(|c: char| !c.is_alphanumeric());
    parts.filter(|word| !word.is_empty())
}

fn is_among(listed: &str, token: &str) -> bool {
    listed.split(' ').any(|it| it.eq_ignore_ascii_case(token))
}

fn could_be_an_id(token: &str) -> bool {
    token.trim_end_matches('.').parse::<u64>().is_ok() || is_code(token)
}

/// `Student: Moe` or `Name Moe`.
fn labels_the_name(tokens: &Tokens<'_>, at: usize) -> bool {
    let label = tokens.get(at);
    let is_set_off =
        tokens.gap_after(at).contains([':', '=']) || label.eq_ignore_ascii_case("name");
    is_set_off && words::NAME.has(label) && tokens.is_word(at + 1)
}

/// Finds where a name ends and the scores begin.
struct NameSplitter<'a> {
    tokens: &'a Tokens<'a>,
    first: usize,
    /// The token after a colon or a bracket that ends the name. Numbers before it belong to the name.
    marked_end: Option<usize>,
}

impl<'a> NameSplitter<'a> {
    fn new(tokens: &'a Tokens<'a>, first: usize) -> Self {
        let punctuated = (first + 1..tokens.len()).find(|&at| is_hard(tokens.gap_before(at)));
        Self {
            tokens,
            first,
            marked_end: punctuated.filter(|&at| tokens.gap_before(at).contains([':', '=', '['])),
        }
    }

    /// The name's fields, and the token after them.
    fn split(&self) -> (Vec<Span>, usize) {
        let mut fields: Vec<Span> = Vec::new();
        for (at, span) in self.tokens.spans.iter().enumerate().skip(self.first) {
            let is_before_mark = !fields.is_empty() && Some(at) < self.marked_end;
            if !is_before_mark && !self.is_surely_name(at) && self.is_like_a_score(at) {
                return (fields, at);
            }
            if self.labels_the_scores(at) {
                continue;
            }
            match fields.last_mut() {
                Some(field) if self.follows_a_space(at) => field.end = span.end,
                _ => fields.push(span.clone()),
            }
        }
        (fields, self.tokens.len())
    }

    fn follows_a_space(&self, at: usize) -> bool {
        at > self.first && !is_hard(self.tokens.gap_before(at))
    }

    fn is_surely_name(&self, at: usize) -> bool {
        if at == self.first {
            return self.tokens.is_quoted_word(at);
        }
        let is_a_count = self.tokens.get(at).parse::<u32>().is_ok();
        if !is_a_count || !self.follows_a_space(at) || at + 1 == self.tokens.len() {
            return false;
        }
        // `Student 4 50 90`, or `Quiz 2, 50`.
        let noun = self.tokens.get(at - 1);
        (at == self.first + 1 && words::COUNTED_NOUN.has(noun))
            || (words::WORK.has(noun) && is_hard(self.tokens.gap_after(at)))
    }

    fn is_like_a_score(&self, at: usize) -> bool {
        let token = self.tokens.get(at);
        let could_be_surname = self.follows_a_space(at) && token.contains(char::is_alphabetic);
        if starts_as_a_number(token) {
            return true;
        }
        if Score::of_word(token).is_some() && !(could_be_surname && token == "Ex") {
            return true;
        }
        if at == self.first {
            return false;
        }
        let is_a_mark = cells::is_blank_word(token) || cells::is_usual_mark(token);
        (is_a_mark && !could_be_surname)
            || cells::looks_mistyped(token)
            || is_among(NOT_SCORES, token)
    }

    fn labels_the_scores(&self, at: usize) -> bool {
        is_among(SCORE_LABELS, self.tokens.get(at))
            && self.tokens.gap_after(at).contains([':', '='])
    }
}

/// The blank cells within a gap: one for each repeat of its divider, as in `50,,90`.
fn blanks(text: &str, gap: Span) -> Vec<Span> {
    let start = gap.start;
    let gap = &text[gap];
    let Some(divider) = [',', ';', '|', '\t']
        .into_iter()
        .find(|&it| gap.contains(it))
    else {
        return Vec::new();
    };
    let repeats = gap.match_indices(divider).skip(1);
    repeats.map(|(at, _)| start + at..start + at).collect()
}
