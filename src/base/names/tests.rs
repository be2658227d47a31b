use super::*;

#[test]
fn case_spacing_composition_and_apostrophes_do_not_tell_names_apart() {
    assert_eq!(key("  ZOE\u{308}  O’Brien "), key("zoë o'brien"));
    assert_eq!(key("Ｑｕｉｚ １"), key("quiz 1"));
    assert_ne!(key("Zoe"), key("Zoë"));
}

#[test]
fn patterns_cover_the_whole_name() {
    assert!(fits("hw*", "HW 12"));
    assert!(fits("*z ?", "Quiz 1"));
    assert!(fits("a*b*c", "aXbXbc"));
    assert!(fits("*", ""));

    assert!(!fits("hw", "hw 1"));
    assert!(!fits("a*b", "abc"));
    assert!(!fits("?", ""));
}

#[test]
fn near_names_come_from_slips_and_from_parts() {
    let roster = ["Moe Howard", "Larry Fine", "Curly Howard"];
    assert_eq!(nearest("lary", roster), ["Larry Fine"]);
    assert_eq!(nearest("howard", roster), ["Moe Howard", "Curly Howard"]);
    assert!(nearest("Shemp", roster).is_empty());
}

#[test]
fn counts_read_as_english() {
    assert_eq!(counted(1, "day"), "1 day");
    assert_eq!(counted(2, "day"), "2 days");
    assert_eq!(counted(1_234_567, "entry"), "1,234,567 entries");
    assert_eq!(counted(100, "match"), "100 matches");
}

#[test]
fn numbers_within_names_sort_by_their_value() {
    let mut titles = ["hw10", "Zoo", "HW2", "Étude", "hw 1", "hw003", "9 lives"];
    titles.sort_by(|one, other| natural_order(one, other));
    assert_eq!(
        titles,
        ["9 lives", "Étude", "HW2", "hw003", "hw10", "hw 1", "Zoo"]
    );
}
