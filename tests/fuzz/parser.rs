//! Fuzzes the parser that `PARSER` names.

#![no_main]

use std::sync::LazyLock;

static CHOSEN: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let wanted = std::env::var("PARSER").unwrap_or_default();
    homeroom::fuzz::PARSERS
        .iter()
        .find(|(name, _)| *name == wanted)
        .expect("PARSER names one in src/fuzz.rs")
        .1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHOSEN(bytes));
