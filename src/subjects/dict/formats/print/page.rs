//! What every printed page has round its contents.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::subjects::dict::language::Language;

pub fn page(title: &str, language: Option<Language>, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE) "\n"
        html lang=[language.map(Language::code)] {
            head {
                "\n" meta charset="utf-8";
                "\n" meta name="viewport" content="width=device-width";
                "\n" title { (title) }
                "\n" style { "\n" (PreEscaped(include_str!("page.css"))) }
                "\n"
            }
            "\n" body { "\n" (body) "\n" }
        }
        "\n"
    };
    page.into_string()
}

/// With room for a student's name and the date.
pub fn heading(title: &str) -> Markup {
    html! {
        header {
            h1 { (title) }
            p { "Name" span.rule {} "Date" span.rule.short {} }
        }
    }
}
