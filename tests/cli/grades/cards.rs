//! Report cards.

use super::desk_after;
use crate::desk::{Desk, assert_in_order};

const AUTUMN: &str = r#"course add c
    assignment add Quiz --points 10 --due 2026-09-10
    assignment add Essay --points 10 --due 2026-09-20
    assignment add Poster --points 5 --due 2026-10-01
    assignment add Exam --points 200 --due 2026-12-10
    student add Ada
    student add Bo
    grade set Ada Quiz 9 --comment "Check the units"
    grade set Ada Essay 9.2
    grade set Bo Poster 5
    grade comment Ada "Asks <good> questions""#;

fn card(desk: &Desk, flags: &str) -> String {
    desk.ok(&format!("grade show Ada {flags} -o card.html --force"));
    desk.read("card.html")
}

#[test]
fn work_that_is_still_to_come_counts_for_nothing() {
    let card = card(&desk_after(AUTUMN), "");
    assert_in_order(&card, &["A-", "91.00%", "Asks &lt;good&gt; questions"]);
    // The grade if the overdue poster is never done, and the exam with its date.
    for part in ["72.80%", "due 10 Dec", "Check the units", "<svg"] {
        assert!(card.contains(part), "no {part} in {card}");
    }
    assert!(
        !card.contains("8.09") && !card.contains("Final grade"),
        "{card}"
    );
}

#[test]
fn a_card_is_for_a_term_or_for_the_year() {
    let desk = desk_after(AUTUMN);
    desk.script(
        "term add Q1 --from 2026-09-01 --until 2026-09-30
         term add Q2 --from 2026-10-01 --until 2026-12-31
         term add Year Q1 Q2
         grade set Ada Poster 4
         grade set Bo Quiz 5
         term close Q1 --ungraded skip",
    );
    let quarter = card(&desk, "--term Q1");
    assert!(
        quarter.contains("91.00%") && !quarter.contains("Poster"),
        "{quarter}"
    );
    assert_in_order(
        &card(&desk, "--term Year"),
        &["85.50%", "Q1", "91.00", "Q2", "80.00"],
    );
}

#[test]
fn work_that_nobody_has_a_score_for_is_not_called_missing() {
    let desk = desk_after(AUTUMN);
    desk.ok("grade set Bo Poster ungraded");
    let card = card(&desk, "");
    assert!(
        !card.contains("Missing work") && !card.contains("overdue"),
        "{card}"
    );
}
