//! A report as a page that stands alone, for reading in a browser and for printing.

use std::io::Write;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::cell::Cell;
use super::column::Column;
use super::control::harmless;
use super::format::Format;
use super::model::Report;
use crate::base::error::Result;

/// A table with more columns than this is printed across the page, in smaller type.
const MOST_COLUMNS_UPRIGHT: usize = 8;
const MOST_LEVEL_HEADINGS: usize = 20;

/// On paper the headings repeat on each page and no row is split, but the total comes only once.
const STYLE: &str = "
body { font: 11pt/1.35 system-ui, sans-serif; margin: 2em; color: #111; background: #fff }
h1 { font-size: 1.3em }
p { white-space: pre-wrap }
table { border-collapse: collapse }
th, td { padding: .25em .6em; text-align: left; vertical-align: top; white-space: pre-wrap }
td { border-top: 1px solid #ccc; overflow-wrap: break-word }
th { border-bottom: 2px solid #111; vertical-align: bottom }
tr { break-inside: avoid }
.number { text-align: right; font-variant-numeric: tabular-nums }
.total td { font-weight: bold; border-top: 2px solid #111 }
@page { margin: 15mm }
@media print { body { margin: 0 } }
";
const WIDE_STYLE: &str = "
@page { size: landscape }
@media print { table { font-size: 8pt } th, td { padding: .2em .3em } th { overflow-wrap: anywhere } }
";
/// Headings that stand on end leave each column only as wide as its figures.
const WIDEST_STYLE: &str = "
th + th { writing-mode: vertical-rl; transform: rotate(180deg); white-space: nowrap; text-align: left }
td + td { border-left: 1px solid #ddd }
@media print { table { font-size: 6.5pt } th, td { padding: .2em } td { white-space: nowrap } }
";

pub(super) fn write(report: &Report, out: &mut dyn Write) -> Result<()> {
    let columns = report.columns_in(Format::Html);
    let page = html! {
        (DOCTYPE)
        html {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (harmless(report.title.as_deref().unwrap_or("homeroom"))) }
                style {
                    (PreEscaped(STYLE))
                    @if columns.len() > MOST_COLUMNS_UPRIGHT { (PreEscaped(WIDE_STYLE)) }
                    @if columns.len() > MOST_LEVEL_HEADINGS { (PreEscaped(WIDEST_STYLE)) }
                }
            }
            body {
                @if let Some(title) = &report.title { h1 { (harmless(title)) } }
                @match &report.when_empty {
                    Some(text) if report.rows.is_empty() => p { (harmless(text)) },
                    _ => (table(report, &columns)),
                }
                @for note in &report.notes { p { (harmless(note)) } }
            }
        }
    };
    Ok(writeln!(out, "{}", page.into_string())?)
}

struct PageColumn {
    /// Of its cell in a row.
    index: usize,
    holds_numbers: bool,
}

fn table(report: &Report, shown: &[(usize, &Column)]) -> Markup {
    let mut columns = Vec::new();
    for &(index, _) in shown {
        let holds_numbers = report.rows.iter().any(|row| row[index].is_number());
        columns.push(PageColumn {
            index,
            holds_numbers,
        });
    }
    html! {
        table {
            thead { tr {
                @for ((_, named), column) in shown.iter().zip(&columns) {
                    th scope="col" class=[class_of(column)] { (harmless(&named.heading())) }
                }
            } }
            tbody {
                @for row in &report.rows { "\n" tr { (cells(row, &columns)) } }
                @if let Some(total) = &report.total { tr.total { (cells(total, &columns)) } }
            }
        }
    }
}

fn cells(row: &[Cell], columns: &[PageColumn]) -> Markup {
    html! {
        @for column in columns {
            td class=[class_of(column)] { (harmless(&row[column.index].for_people())) }
        }
    }
}

fn class_of(column: &PageColumn) -> Option<&'static str> {
    column.holds_numbers.then_some("number")
}
