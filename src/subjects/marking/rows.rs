//! Finding the rows of a table among a pupil's lines, in each of the ways that it may be laid out.

use std::collections::HashSet;

use super::tokens::{self, Token};

/// Words that may stand before an item: "The letter A", "Frequency of A".
const OPENING: &str = "the letter letters word words gram character char entry number count frequency score points \
                       value of for there are is";
/// Words that may stand between an item and its number: "A appears 3 times".
const LINKING: &str = "is was has had appears appeared occurs occurred occurrences found used comes worth scores scored \
                       gets equals a of count frequency freq score points point pts value times time x";
/// A line that starts with one of these is about the table, and is not a row of it.
const REMARKS: &str =
    "total sum page line lines part section unique different average mean entropy index";
const MOST_TOKENS_IN_AN_ITEM: usize = 32;

/// An item, as [`tokens::joined`] gives it, with its number.
#[derive(Debug, Clone)]
pub struct Found {
    pub line: usize,
    pub item: String,
    pub number: Token,
}

/// The items to look for.
pub struct Items {
    known: HashSet<String>,
    most_tokens: usize,
    most_characters: usize,
}

impl Items {
    pub fn new(items: impl IntoIterator<Item = String>) -> Self {
        let known: HashSet<String> = items.into_iter().filter(|item| !item.is_empty()).collect();
        let most = |size: fn(&String) -> usize| known.iter().map(size).max().unwrap_or(0);
        let most_tokens = most(|item| item.split(' ').count()).min(MOST_TOKENS_IN_AN_ITEM);
        Self {
            most_tokens,
            most_characters: most(|item| item.chars().count()),
            known,
        }
    }

    pub fn has(&self, item: &str) -> bool {
        self.known.contains(item)
    }

    /// The items that the tokens start with, longest first, each with the tokens after it.
    fn starting<'a>(&self, tokens: &'a [Token]) -> impl Iterator<Item = (String, &'a [Token])> {
        let lengths = (1..=self.most_tokens.min(tokens.len())).rev();
        lengths
            .map(|length| (tokens::joined(&tokens[..length]), &tokens[length..]))
            .filter(|(item, _)| self.has(item))
    }

    /// What each layout finds. The commonest comes first.
    pub fn readings(&self, lines: &[Vec<Token>]) -> [Vec<Found>; 3] {
        let numbered = || lines.iter().enumerate();
        [
            numbered()
                .flat_map(|(line, tokens)| self.item_then_number(line, tokens))
                .collect(),
            numbered()
                .flat_map(|(line, tokens)| self.number_then_item(line, tokens))
                .collect(),
            lines
                .windows(2)
                .enumerate()
                .flat_map(|(line, pair)| self.item_above_number(line, &pair[0], &pair[1]))
                .collect(),
        ]
    }

    /// A line may hold many pairs, but one that opens with any other word is a heading.
    fn item_then_number(&self, line: usize, mut rest: &[Token]) -> Vec<Found> {
        let mut found = Vec::new();
        while let [first, after @ ..] = rest {
            let pair = self.starting(rest).find_map(|(item, after)| {
                // The "s" of "A's: 3".
                let is_plural = |token: &Token| self.most_characters == 1 && token.text == "s";
                let links = after
                    .iter()
                    .take(6)
                    .take_while(|token| token.is_one_of(LINKING) || is_plural(token))
                    .count();
                let (number, beyond) = after[links..]
                    .split_first()
                    .filter(|(number, _)| number.is_number())?;
                let names_another =
                    first.is_one_of(OPENING) && links > 0 && self.has(&after[0].text);
                (!names_another).then(|| {
                    (
                        Found {
                            line,
                            item,
                            number: number.clone(),
                        },
                        beyond,
                    )
                })
            });
            rest = match pair {
                Some((pair, beyond)) => {
                    found.push(pair);
                    beyond
                }
                None if found.is_empty() && !first.is_number() && !first.is_one_of(OPENING) => {
                    break;
                }
                None => after,
            };
        }
        found
    }

    fn number_then_item(&self, line: usize, mut rest: &[Token]) -> Vec<Found> {
        let mut found = Vec::new();
        while let [number, after @ ..] = rest
            && number.is_number()
        {
            let is_filler = |token: &&Token| token.is_one_of(LINKING) || token.is_one_of(OPENING);
            let mut skips = (0..=after.iter().take(6).take_while(is_filler).count()).rev();
            let Some((item, beyond)) = skips.find_map(|skip| self.starting(&after[skip..]).next())
            else {
                break;
            };
            found.push(Found {
                line,
                item,
                number: number.clone(),
            });
            rest = beyond;
        }
        found
    }

    fn item_above_number(&self, line: usize, above: &[Token], below: &[Token]) -> Vec<Found> {
        let labels = below
            .iter()
            .take_while(|token| token.is_one_of(LINKING))
            .count();
        let (above, below) = (
            above.get(labels.min(1)..).unwrap_or_default(),
            &below[labels..],
        );
        let items = match below {
            [_] => vec![tokens::joined(above)],
            _ => above.iter().map(|token| token.text.clone()).collect(),
        };
        if items.len() != below.len()
            || !below.iter().all(Token::is_number)
            || !items.iter().all(|item| self.has(item))
        {
            return Vec::new();
        }
        items
            .into_iter()
            .zip(below)
            .map(|(item, number)| Found {
                line: line + 1,
                item,
                number: number.clone(),
            })
            .collect()
    }

    /// A line with the shape of a row, whose item is not one of these.
    pub fn stranger<'a>(&self, tokens: &'a [Token]) -> Option<(&'a Token, &'a Token)> {
        let mut telling = tokens
            .iter()
            .filter(|token| !token.is_one_of(OPENING) && !token.is_one_of(LINKING));
        let word = telling.find(|token| !token.is_number())?;
        let number = telling
            .next()
            .or(tokens.first())
            .filter(|number| number.is_number())?;
        let fits = word.text.chars().count() <= self.most_characters || self.most_characters > 3;
        (fits && telling.all(Token::is_number) && !word.is_one_of(REMARKS) && !self.has(&word.text))
            .then_some((word, number))
    }
}
