use proptest::prelude::*;

use crate::base::seeded;
use crate::files::literal::{self, Value};

#[test]
fn a_python_or_json_literal_keeps_its_lines() {
    let text = r#"marks = {
        'O\'Neil': [50, None],
        "\u00e9\ud83d\ude00": (),
    }"#;
    let Value::Map(pairs) = literal::parse(text, 1).unwrap().value else {
        panic!("not a map")
    };
    let keys: Vec<_> = pairs
        .into_iter()
        .map(|(key, _)| (key.line, key.value))
        .collect();
    let expected = [
        (2, Value::Text("O'Neil".into())),
        (3, Value::Text("é😀".into())),
    ];
    assert_eq!(keys, expected);
}

#[test]
fn a_missing_bracket_is_refused_at_its_line() {
    let refusal = literal::parse("{'a': [1,\n 2}", 1).unwrap_err();
    assert_eq!(refusal.line(), Some(2));
}

#[test]
fn brackets_may_be_nested_only_to_the_limit() {
    let refusal = literal::parse(&"[".repeat(100_000), 1).unwrap_err();
    assert_eq!(
        refusal.cause(),
        "it is past the limit of 32 brackets within brackets"
    );
}

proptest! {
    #![proptest_config(seeded::cases(400))]

    #[test]
    fn no_text_panics_the_parser(text in r#"[0-9,:=# é'"\\u{}\[\]\n]{0,24}"#) {
        let _ = literal::parse(&text, 1);
    }
}
