//! Asking a list's words until each has been answered rightly.

use std::collections::VecDeque;

use crate::subjects::dict::language::Language;
use crate::subjects::dict::model::Pair;
use crate::subjects::dict::rules::spelling::{self, Closeness};
use crate::subjects::dict::rules::{notes, order, textbook};

/// A missed word comes again after so many others.
const CARDS_BEFORE_REPEAT: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Card {
    pub question: String,
    /// Any of them is right.
    pub answers: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    Right,
    /// Right but for its accents. This is how it is spelt.
    Unaccented(String),
    Wrong,
}

/// A card for each word, in the order of the list.
pub fn cards_of(pairs: Vec<Pair>) -> Vec<Card> {
    let pairs = order::grouped_by_word(pairs);
    let by_word = pairs.chunk_by(|one, other| one.word.text == other.word.text);
    by_word.map(Card::of).collect()
}

impl Card {
    fn of(pairs: &[Pair]) -> Self {
        let answers = pairs.iter().map(|pair| pair.translation.text.clone());
        Self {
            question: pairs[0].word.text.clone(),
            answers: answers.collect(),
        }
    }

    pub fn all_answers(&self) -> String {
        self.answers.join(", ")
    }

    /// Several answers may be given with commas between, if all are right.
    fn judge(&self, typed: &str, language: Option<Language>) -> Verdict {
        let whole = self.judge_one(typed, language);
        if whole != Verdict::Wrong {
            return whole;
        }
        let mut verdict = Verdict::Right;
        for part in notes::split_outside_brackets(typed, &[",", ";"]) {
            match self.judge_one(part, language) {
                Verdict::Wrong => return Verdict::Wrong,
                Verdict::Right => {}
                unaccented => verdict = unaccented,
            }
        }
        verdict
    }

    fn judge_one(&self, typed: &str, language: Option<Language>) -> Verdict {
        let mut verdict = Verdict::Wrong;
        for answer in &self.answers {
            match closeness(typed, answer, language) {
                Some(Closeness::WithoutAccents) => verdict = Verdict::Unaccented(answer.clone()),
                Some(_) => return Verdict::Right,
                None => {}
            }
        }
        verdict
    }
}

/// Either may leave out the article, but `la perro` is not `el perro`.
fn closeness(typed: &str, answer: &str, language: Option<Language>) -> Option<Closeness> {
    let bare_typed = textbook::without_lead_in(language, typed);
    let bare_answer = textbook::without_lead_in(language, answer);
    [(typed, answer), (typed, bare_answer), (bare_typed, answer)]
        .into_iter()
        .filter(|(one, other)| spelling::key(one) == spelling::key(other))
        .map(|(one, other)| spelling::closeness(one, other))
        .min()
}

pub struct Quiz {
    /// The answers' language.
    language: Option<Language>,
    waiting: VecDeque<Card>,
    pub right_at_once: usize,
    /// Each once, in the order in which they were first missed.
    pub missed: Vec<Card>,
}

impl Quiz {
    pub fn new(cards: Vec<Card>, language: Option<Language>) -> Self {
        Self {
            language,
            waiting: cards.into(),
            right_at_once: 0,
            missed: Vec::new(),
        }
    }

    pub fn card(&self) -> Option<&Card> {
        self.waiting.front()
    }

    pub fn cards_left(&self) -> usize {
        self.waiting.len()
    }

    /// Answers the card in hand, and moves on.
    pub fn answer(&mut self, typed: &str) -> Verdict {
        let Some(card) = self.waiting.pop_front() else {
            return Verdict::Wrong;
        };
        let verdict = card.judge(typed, self.language);
        let is_first_try = !self.missed.contains(&card);
        if verdict != Verdict::Wrong {
            self.right_at_once += usize::from(is_first_try);
            return verdict;
        }
        if is_first_try {
            self.missed.push(card.clone());
        }
        let place = CARDS_BEFORE_REPEAT.min(self.waiting.len());
        self.waiting.insert(place, card);
        verdict
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn card(question: &str, answers: &[&str]) -> Card {
        Card {
            question: question.into(),
            answers: answers.iter().map(|&answer| answer.into()).collect(),
        }
    }

    #[test]
    fn case_punctuation_and_a_missing_article_do_not_count_but_a_wrong_article_does() {
        let tree = card("tree", &["el árbol", "palo"]);
        let unaccented = Verdict::Unaccented("el árbol".into());
        for (typed, verdict) in [
            ("El Árbol!", Verdict::Right),
            ("árbol", Verdict::Right),
            ("el palo", Verdict::Right),
            ("árbol, palo", Verdict::Right),
            ("arbol", unaccented.clone()),
            ("palo; el arbol", unaccented),
            ("la árbol", Verdict::Wrong),
            ("palo, mesa", Verdict::Wrong),
            (",", Verdict::Wrong),
        ] {
            assert_eq!(
                tree.judge(typed, Some(Language::SPANISH)),
                verdict,
                "{typed}"
            );
        }
        assert_eq!(card("ir", &["to go"]).judge("go", None), Verdict::Right);
    }

    #[test]
    fn a_missed_card_comes_again_and_is_not_counted_as_known() {
        let mut quiz = Quiz::new(vec![card("a", &["x"]), card("b", &["y"])], None);
        for typed in ["no", "y", "no", "x"] {
            quiz.answer(typed);
        }
        assert_eq!(quiz.card(), None);
        assert_eq!((quiz.right_at_once, quiz.missed.len()), (1, 1));
    }
}
