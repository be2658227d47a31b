use proptest::prelude::*;

use super::saved::{cells_of, gzipped, text_of, utf16_be, utf16_le, windows_1252};
use crate::base::error::ErrorKind;
use crate::base::seeded;
use crate::files::{Source, VerbatimText};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Each way of saving a text, by name.
fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("{BYTE_ORDER_MARK}{text}");
    vec![
        ("marked UTF-8", marked.clone().into()),
        ("joined files", text.replace("end", "\u{feff}end").into()),
        ("CR LF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("CR CR LF", text.replace('\n', "\r\r\n").into()),
        ("decomposed", text.replace('ë', "e\u{308}").into()),
        ("ended by Ctrl-Z", format!("{text}\x1a").into()),
        ("Windows-1252", windows_1252(text)),
        ("marked UTF-16LE", utf16_le(&marked)),
        ("marked UTF-16BE", utf16_be(&marked)),
        ("UTF-16LE", utf16_le(text)),
        ("UTF-16BE", utf16_be(text)),
        ("gzip", gzipped(text)),
    ]
}

#[test]
fn every_way_of_saving_a_text_reads_the_same_across_block_ends() {
    for copies in [1, 20_001] {
        let text = "Zoë’s café\n\nend\n".repeat(copies);
        for (form, bytes) in saved_forms(&text) {
            // Not `assert_eq!`, which would print the whole text.
            assert!(text_of(bytes).unwrap() == text, "{form}, {copies} copies");
        }
    }
}

#[test]
fn a_short_western_roster_with_one_accent_is_read_as_windows_1252() {
    for name in [
        "Zoë",
        "José",
        "Müller",
        "Søren",
        "François",
        "Muñoz",
        "João",
    ] {
        let roster = format!("Name,Quiz\n{name},9\nMoe,5\n");
        assert_eq!(text_of(windows_1252(&roster)).unwrap(), roster);
    }
}

#[test]
fn an_accent_far_down_a_file_is_read_like_one_at_the_top() {
    let text = "Moe,5\n".repeat(50_000) + "José,9\n";
    assert!(text_of(windows_1252(&text)).unwrap() == text);
}

#[test]
fn utf8_with_another_encoding_mixed_in_is_refused_at_its_line() {
    assert_eq!(
        text_of(b"caf\xc3\xa9\nok\ncaf\xe9\n")
            .unwrap_err()
            .to_string(),
        "f.txt, line 3: it is UTF-8 with bytes of another encoding mixed in"
    );

    let stray_first = text_of(b"ok\ncaf\xe9\ncaf\xc3\xa9\n");
    assert_eq!(stray_first.unwrap_err().line(), Some(2));

    let stray_in_a_later_block = ["café\n".repeat(50_000).as_bytes(), b"caf\xe9\n"].concat();
    let refusal = text_of(stray_in_a_later_block).unwrap_err();
    assert_eq!(refusal.line(), Some(50_001));
}

#[test]
fn utf16_may_hold_a_replacement_character_but_not_half_a_character() {
    let text = "Zo\u{fffd},9\nMoe,5\n";
    let mut bytes = utf16_le(&format!("{BYTE_ORDER_MARK}{text}"));
    assert_eq!(text_of(&bytes).unwrap(), text);

    bytes.pop();
    let refusal = text_of(&bytes).unwrap_err();
    assert_eq!(refusal.cause(), "it is not valid UTF-16LE");
}

#[test]
fn what_is_not_text_is_told_from_a_format_that_cannot_be_read() {
    let zero = text_of(b"one\ntwo\0three\n").unwrap_err();
    assert_eq!(zero.kind(), ErrorKind::NotText);
    assert_eq!(zero.line(), Some(2));

    let pdf = text_of(b"%PDF-1.7\n").unwrap_err();
    assert_eq!(pdf.kind(), ErrorKind::OtherFormat);
}

#[test]
fn a_gzip_file_that_is_cut_off_is_refused() {
    let packed = gzipped("some text that is cut off");
    assert!(text_of(&packed[..20]).is_err());
}

#[test]
fn a_line_past_the_limit_is_refused() {
    let refusal = text_of(vec![b'a'; 16_000_001]).unwrap_err();
    assert_eq!(refusal.cause(), "it is past the limit of 16 MB for a line");
}

#[test]
fn a_text_is_saved_again_with_the_bytes_that_it_came_in() {
    for (form, bytes) in saved_forms("Zoë’s café\n\nend\n") {
        if form == "gzip" {
            continue;
        }
        let file = VerbatimText::decode(&bytes, None).unwrap();
        assert_eq!(file.encode_alike(&file.text).unwrap(), bytes, "{form}");
    }
}

/// Separators, quotes, line ends, and parts of UTF-8, of byte-order marks and of gzip's signature.
fn troublesome_bytes() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop::sample::select(&b"a,;\t\"\n\r\0 \xc3\xa9\xff\xfe\x1f\x8b"[..]);
    prop::collection::vec(byte, 0..40)
}

proptest! {
    #![proptest_config(seeded::cases(400))]

    #[test]
    fn any_bytes_give_clean_text_or_an_error_that_names_the_file(bytes in troublesome_bytes()) {
        let source = Source::from_bytes("f.txt", bytes);
        match cells_of(&source).and(source.text()) {
            Ok(text) => prop_assert!(!text.contains(['\r', '\0', '\u{feff}']), "{text:?}"),
            Err(error) => prop_assert!(error.to_string().starts_with("f.txt")),
        }
    }
}
