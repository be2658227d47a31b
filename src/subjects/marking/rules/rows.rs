//! Finding the rows of a table among a pupil's lines, in each of the ways that it may be laid out.

use std::collections::HashSet;

use super::tokens::{self, Token, TokenLine};

/// Words that may stand before an item: "The letter A", "Frequency of A".
const OPENING_WORDS: &str = "\
    the letter letters word words gram character char entry number count frequency score points \
    value of for there are is";
/// Words that may stand between an item and its number: "A appears 3 times".
const LINKING_WORDS: &str = "\
    is was has had appears appeared occurs occurred occurrences found used comes worth scores \
    scored gets equals a of count frequency freq score points point pts value times time x";
/// A line that starts with one of these is about the table, and is not a row of it.
const REMARK_WORDS: &str =
    "total sum page line lines part section unique different average mean entropy index";

const MOST_TOKENS_IN_AN_ITEM: usize = 32;
const MOST_LINKING_WORDS: usize = 6;
/// Items no longer than this are letters or runs of letters, and not words.
const LONGEST_GRAM: usize = 3;

/// An item and its number, as a pupil gave them.
#[derive(Debug, Clone)]
pub struct FoundRow {
    /// Counted from 0.
    pub line: usize,
    /// As [`tokens::join`] gives it.
    pub item: String,
    pub number: Token,
}

/// A line with the shape of a row, whose item is not in the right answer.
pub struct UnknownRow<'a> {
    pub word: &'a Token,
    pub number: &'a Token,
}

/// An item and its number at the start of some tokens.
struct LeadingPair<'a> {
    item: String,
    number: &'a Token,
    rest: &'a [Token],
}

/// Looks for the rows of a known set of items.
pub struct RowFinder {
    items: HashSet<String>,
    /// The size of the longest item, in tokens and in characters.
    most_tokens: usize,
    most_characters: usize,
}

impl RowFinder {
    /// Takes the items as [`tokens::normalized`] gives them.
    pub fn new(items: impl IntoIterator<Item = String>) -> Self {
        let items: HashSet<String> = items.into_iter().filter(|item| !item.is_empty()).collect();
        let mut most_tokens = 0;
        let mut most_characters = 0;
        for item in &items {
            most_tokens = most_tokens.max(item.split(' ').count());
            most_characters = most_characters.max(item.chars().count());
        }
        Self {
            items,
            most_tokens: most_tokens.min(MOST_TOKENS_IN_AN_ITEM),
            most_characters,
        }
    }

    /// The rows that each layout finds. The commonest layout comes first.
    pub fn rows_by_layout(&self, lines: &[TokenLine]) -> [Vec<FoundRow>; 3] {
        let mut item_first = Vec::new();
        let mut number_first = Vec::new();
        let mut item_above = Vec::new();
        for (line, tokens) in lines.iter().enumerate() {
            item_first.extend(self.items_then_numbers(line, tokens));
            number_first.extend(self.numbers_then_items(line, tokens));
            if line > 0 {
                item_above.extend(self.items_above_numbers(line, &lines[line - 1], tokens));
            }
        }
        [item_first, number_first, item_above]
    }

    /// `A 32  B 0`. A line may hold many pairs, but one that opens with any other word is a
    /// heading.
    fn items_then_numbers(&self, line: usize, tokens: &[Token]) -> Vec<FoundRow> {
        let mut rows = Vec::new();
        let mut rest = tokens;
        while let [first, after_first @ ..] = rest {
            if let Some(pair) = self.leading_item_then_number(rest) {
                rest = pair.rest;
                rows.push(pair.into_row(line));
                continue;
            }
            let may_open_a_row = first.is_number() || first.is_one_of(OPENING_WORDS);
            if rows.is_empty() && !may_open_a_row {
                break;
            }
            rest = after_first;
        }
        rows
    }

    fn leading_item_then_number<'a>(&self, tokens: &'a [Token]) -> Option<LeadingPair<'a>> {
        for (item, after_item) in self.leading_items(tokens) {
            let links = self.count_linking_words(after_item);
            let [number, rest @ ..] = &after_item[links..] else {
                continue;
            };
            if !number.is_number() {
                continue;
            }
            // In "word is 2" the item is "is", even when "word" is an item too.
            let introduces_next_item = tokens[0].is_one_of(OPENING_WORDS)
                && links > 0
                && self.items.contains(&after_item[0].text);
            if !introduces_next_item {
                return Some(LeadingPair { item, number, rest });
            }
        }
        None
    }

    fn count_linking_words(&self, after_item: &[Token]) -> usize {
        let candidates = after_item.iter().take(MOST_LINKING_WORDS);
        candidates
            .take_while(|token| token.is_one_of(LINKING_WORDS) || self.is_plural_ending(token))
            .count()
    }

    /// The "s" of "A's: 3".
    fn is_plural_ending(&self, token: &Token) -> bool {
        self.most_characters == 1 && token.text == "s"
    }

    /// `32 A  0 B`.
    fn numbers_then_items(&self, line: usize, tokens: &[Token]) -> Vec<FoundRow> {
        let mut rows = Vec::new();
        let mut rest = tokens;
        while let Some(pair) = self.leading_number_then_item(rest) {
            rest = pair.rest;
            rows.push(pair.into_row(line));
        }
        rows
    }

    fn leading_number_then_item<'a>(&self, tokens: &'a [Token]) -> Option<LeadingPair<'a>> {
        let (number, after_number) = tokens.split_first()?;
        if !number.is_number() {
            return None;
        }
        let candidates = after_number.iter().take(MOST_LINKING_WORDS);
        let fillers = candidates.take_while(|token| is_filler(token)).count();
        // The item may itself look like a filler, so as many are skipped as still leave an item.
        for skipped in (0..=fillers).rev() {
            if let Some((item, rest)) = self.leading_items(&after_number[skipped..]).next() {
                return Some(LeadingPair { item, number, rest });
            }
        }
        None
    }

    /// `A B` above `32 0`. `line` is that of the numbers.
    fn items_above_numbers(&self, line: usize, above: &[Token], below: &[Token]) -> Vec<FoundRow> {
        // If the numbers have a label, such as "Count", so have the items.
        let label = below
            .iter()
            .take_while(|token| token.is_one_of(LINKING_WORDS));
        let label_length = label.count();
        let numbers = &below[label_length..];
        let headings = match above {
            [_label, headings @ ..] if label_length > 0 => headings,
            _ => above,
        };
        let items: Vec<String> = match numbers {
            [_] => vec![tokens::join(headings)],
            _ => headings.iter().map(|token| token.text.clone()).collect(),
        };

        let is_a_table = items.len() == numbers.len()
            && numbers.iter().all(Token::is_number)
            && items.iter().all(|item| self.items.contains(item));
        if !is_a_table {
            return Vec::new();
        }
        let pairs = items.into_iter().zip(numbers.iter().cloned());
        pairs
            .map(|(item, number)| FoundRow { line, item, number })
            .collect()
    }

    /// The items that the tokens start with, longest first, each with the tokens after it.
    fn leading_items<'a>(
        &self,
        tokens: &'a [Token],
    ) -> impl Iterator<Item = (String, &'a [Token])> {
        let longest = self.most_tokens.min(tokens.len());
        (1..=longest)
            .rev()
            .map(|length| (tokens::join(&tokens[..length]), &tokens[length..]))
            .filter(|(item, _)| self.items.contains(item))
    }

    /// Reads a line that is one unknown word with a number before or after it.
    pub fn unknown_row<'a>(&self, tokens: &'a [Token]) -> Option<UnknownRow<'a>> {
        let mut rest = tokens.iter().filter(|token| !is_filler(token));
        let word = rest.find(|token| !token.is_number())?;
        let number = rest.next().or(tokens.first())?;
        if !number.is_number() || !rest.all(Token::is_number) {
            return None;
        }
        if word.is_one_of(REMARK_WORDS) || self.items.contains(&word.text) {
            return None;
        }
        // In a table of letters, a longer word is a heading.
        let is_table_of_letters = self.most_characters <= LONGEST_GRAM;
        if is_table_of_letters && word.text.chars().count() > self.most_characters {
            return None;
        }
        Some(UnknownRow { word, number })
    }
}

impl LeadingPair<'_> {
    fn into_row(self, line: usize) -> FoundRow {
        FoundRow {
            line,
            item: self.item,
            number: self.number.clone(),
        }
    }
}

fn is_filler(token: &Token) -> bool {
    token.is_one_of(OPENING_WORDS) || token.is_one_of(LINKING_WORDS)
}
