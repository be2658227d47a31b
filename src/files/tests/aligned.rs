use proptest::prelude::*;

use crate::base::seeded;
use crate::files::aligned::tabbed;

#[test]
fn a_title_is_one_cell_and_a_blank_keeps_its_place() {
    let text =
        "Autumn marks, class 4\nName     Quiz  Lab\nIda Oak          7\nTom\nUna Ash     3   10";
    let rows = "Autumn marks, class 4\nName\tQuiz\tLab\nIda Oak\t\t7\nTom\t\t\nUna Ash\t3\t10";
    assert_eq!(tabbed(text).unwrap(), rows);
    assert_eq!(tabbed(&text.replace(' ', "\u{a0}")).unwrap(), rows);
}

#[test]
fn padding_after_punctuation_and_ragged_lines_make_no_columns() {
    assert_eq!(tabbed("Name,  Quiz\nIda,   9\nTom,   6"), None);
    assert_eq!(tabbed("Name  ,Quiz\nIda   ,9\nTom   ,6"), None);
    assert_eq!(tabbed("Ida  9\nTom Elm  6\nU  3 and more"), None);
}

proptest! {
    #![proptest_config(seeded::cases(200))]

    #[test]
    fn cells_come_back_from_columns_aligned_either_way(
        body in prop::collection::vec(prop::array::uniform3("([a-zé0-9]{1,5}( [a-z]{1,4})?)?"), 3..8),
        are_to_the_right in prop::array::uniform3(any::<bool>()),
    ) {
        let mut text = "Name of it  Aaaaaaaaaa  Bbbbbbbbbb  Cccccccccc".to_owned();
        let mut wanted = text.replace("  ", "\t");
        for (number, row) in body.iter().enumerate() {
            text += &format!("\nrow {number:<6}");
            wanted += &format!("\nrow {number}\t{}", row.join("\t"));
            for (cell, is_to_the_right) in row.iter().zip(are_to_the_right) {
                text += &if is_to_the_right { format!("  {cell:>10}") } else { format!("  {cell:<10}") };
            }
        }
        prop_assume!(body.iter().all(|row| !row.concat().is_empty()));
        prop_assert_eq!(tabbed(&text), Some(wanted));
    }

    #[test]
    fn any_text_keeps_its_number_of_lines(text in "[ a1é,\n]{0,80}a") {
        if let Some(rows) = tabbed(&text) {
            prop_assert_eq!(rows.lines().count(), text.lines().count());
        }
    }
}
