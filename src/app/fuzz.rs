//! A way in to each parser of ours, for the fuzzer in `tests/fuzz`. An ordinary build leaves this
//! out.
//!
//! Errors are fine here: only a panic or a hang is a fault.

use std::rc::Rc;
use std::sync::LazyLock;

use super::shell;
use crate::app;
use crate::base::dates;
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::Notices;
use crate::files::{Separator, Source, literal};
use crate::subjects::shapes::formats::ShapeText;
use crate::subjects::shapes::model::ShapeKind;
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::limits::RunLimits;
use crate::subjects::shapes::rules::logo::{Logo, Origin};
use crate::subjects::shapes::rules::lsystem::LSystem;
use crate::subjects::shapes::rules::settings::DrawSettings;
use crate::subjects::{dict, games, grades, shapes};

type Parser = fn(&[u8]);

pub const PARSERS: [(&str, Parser); 10] = [
    ("line", line),
    ("table", table),
    ("number", number),
    ("grades", gradebook),
    ("dict", dictionary),
    ("gcg", gcg),
    ("cgp", cgp),
    ("tournament", tournament),
    ("logo", logo),
    ("shapes", shape_file),
];

/// Limits low enough that an endless program is not taken for a hang.
fn tight_settings() -> DrawSettings {
    DrawSettings {
        limits: RunLimits {
            steps: 20_000,
            depth: 200,
            ink: 2_000,
            list: 2_000,
        },
        ..DrawSettings::default()
    }
}

fn text_of(bytes: &[u8]) -> String {
    Source::from_bytes("f.txt", bytes)
        .text()
        .unwrap_or_default()
}

fn line(bytes: &[u8]) {
    static GRAMMAR: LazyLock<clap::Command> = LazyLock::new(app::grammar::grammar);
    shell::look_over(&GRAMMAR, &String::from_utf8_lossy(bytes));
}

fn table(bytes: &[u8]) {
    let source = Source::from_bytes("f.csv", bytes);
    if let Ok(separator) = source.separator() {
        let _ = source.first_rows(separator.unwrap_or(Separator::COMMA), usize::MAX);
    }
    let _ = games::formats::slips::read(
        &source,
        None,
        &mut Default::default(),
        &mut Notices::default(),
    );
}

fn number(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let _ = Decimal::parse(&text, Mark::of([&*text]));
    let _ = dates::typed_moment(&text);
    let _ = dates::duration(&text);
    let _ = literal::parse(&text, 1);
}

fn gradebook(bytes: &[u8]) {
    let source = Source::from_bytes("f.csv", bytes);
    let _ = grades::formats::likeness(&source);
    let _ = grades::formats::read(&source, &Default::default(), &mut Default::default());
}

fn dictionary(bytes: &[u8]) {
    let source = Source::from_bytes("f.txt", bytes);
    let _ = dict::formats::likeness(&source);
    let _ = dict::formats::read(&source, &Default::default(), &mut Notices::default());
}

fn gcg(bytes: &[u8]) {
    let read = games::formats::gcg::read("f.gcg", &text_of(bytes), &mut Notices::default());
    if let Ok(game) = read {
        let _ = games::formats::gcg::write(&game);
    }
}

fn tournament(bytes: &[u8]) {
    let source = Source::from_bytes("f.t", bytes);
    let _ = games::formats::tournament::read(&source, &mut Notices::default());
}

fn cgp(bytes: &[u8]) {
    let _ = games::formats::cgp::Cgp::parse(&String::from_utf8_lossy(bytes), Default::default());
}

fn logo(bytes: &[u8]) {
    let mut logo = Logo::new(Rc::new(Library::default()), tight_settings());
    let _ = logo.run(&Origin::Typed, &text_of(bytes));
}

/// Every layout of shapes, L-systems among them.
fn shape_file(bytes: &[u8]) {
    let input = ShapeText {
        origin: Origin::Typed,
        text: &text_of(bytes),
        extension: "txt",
        name: "f",
    };
    shapes::formats::likeness(input.text, input.extension);
    let read = shapes::formats::read(&input, &Library::default(), &mut Notices::default())
        .unwrap_or_default();
    for system in read.iter().filter(|shape| shape.kind == ShapeKind::LSystem) {
        let _ = LSystem::of(system).and_then(|system| system.draw(6, tight_settings()));
    }
}

#[cfg(test)]
#[test]
fn every_parser_survives_the_samples_of_every_kind() {
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("data/samples");
    let files = crate::files::folder::files_in(&samples).unwrap();
    assert!(!files.is_empty());
    for file in files {
        let bytes = std::fs::read(&file).unwrap();
        for (name, parser) in PARSERS {
            assert!(
                std::panic::catch_unwind(|| parser(&bytes)).is_ok(),
                "{name} panics on {}",
                file.display()
            );
        }
    }
}
