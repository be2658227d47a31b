//! A vocabulary test, with its key on a page of its own.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::page::{heading, page};
use crate::subjects::dict::lesson::Card;

const NEW_PAGE: char = '\u{c}';
const RULE: &str = "______________________________";

pub fn as_html(title: &str, cards: &[Card]) -> String {
    let body = html! {
        section { (heading(title)) (numbered(cards, |_| String::from("\u{a0}"))) }
        "\n" section.key {
            header { h1 { (title) ": key" } }
            (numbered(cards, Card::all_answers))
        }
    };
    page(title, None, &body)
}

fn numbered(cards: &[Card], answer_of: fn(&Card) -> String) -> Markup {
    html! {
        ol {
            @for card in cards {
                "\n" li { div {
                    span.question dir="auto" { (card.question) }
                    span.answer dir="auto" { (answer_of(card)) }
                } }
            }
        }
    }
}

pub fn as_text(title: &str, cards: &[Card]) -> String {
    let questions = lines(cards, |_| format!("{RULE}\n"));
    let key = lines(cards, Card::all_answers);
    format!("{title}\n\nName: {RULE}\n\n{questions}{NEW_PAGE}{title}: key\n\n{key}")
}

fn lines(cards: &[Card], answer_of: fn(&Card) -> String) -> String {
    let widths = cards.iter().map(|card| card.question.width());
    let widest = widths.max().unwrap_or(0);
    let digits = cards.len().to_string().len();

    let mut text = String::new();
    for (number, card) in (1..).zip(cards) {
        let padding = " ".repeat(widest - card.question.width());
        let question = &card.question;
        text += &format!(
            "{number:>digits$}. {question}{padding}  {}\n",
            answer_of(card)
        );
    }
    text
}
