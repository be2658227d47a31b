use chrono::Days;
use proptest::prelude::*;

use super::typed::Leaning;
use super::*;
use crate::base::error::Result;
use crate::base::{clock, seeded};

fn iso_date(text: &str, order: DayOrder) -> Result<String> {
    Ok(moment(text, order)?.date.to_string())
}

#[test]
fn a_date_is_read_in_any_usual_spelling() {
    let spellings = [
        "2026-09-30",
        "2026/9/30",
        "30/09/2026",
        "9/30/26",
        "30.9.2026",
        "Sep 30, 2026",
        "30-Sep-26",
        "20260930",
        "46295",
        "Wednesday, 30th of September 2026",
        "Sept. 30, 2026 at 11:59 p.m.",
    ];
    for text in spellings {
        let date = iso_date(text, DayOrder::Unknown).unwrap();
        assert_eq!(date, "2026-09-30", "{text}");
    }
}

#[test]
fn what_is_not_quite_a_date_is_refused() {
    let texts = [
        "2026-02-30",
        "30 septiembre 2026",
        "Sep 2026",
        "1234",
        "2026-09-30 24:00",
        "2026-09-30 11:59:75",
    ];
    for text in texts {
        assert!(moment(text, DayOrder::DayFirst).is_err(), "{text}");
    }
}

#[test]
fn a_time_is_taken_as_local_whatever_its_zone() {
    let cases = [
        ("9/30/26 12:05 AM", "00:05:00"),
        ("9/30/26 1:05:09pm EST", "13:05:09"),
        ("2026-09-30T23:59:00.250Z", "23:59:00"),
        ("2026-09-30 17:13:14 -0700", "17:13:14"),
        ("2026-09-30 17:13:14:250", "17:13:14"),
    ];
    for (text, time) in cases {
        let read = moment(text, DayOrder::Unknown).unwrap();
        assert_eq!(read.date.to_string(), "2026-09-30", "{text}");
        assert_eq!(read.time.unwrap().to_string(), time, "{text}");
    }
}

#[test]
fn a_date_of_two_readings_follows_its_column_or_is_refused() {
    let day_first = DayOrder::of(["13/02/2026", "01/02/2026"]);
    assert_eq!(iso_date("01/02/2026", day_first).unwrap(), "2026-02-01");

    let month_first = DayOrder::of(["02/13/2026"]);
    assert_eq!(iso_date("01/02/2026", month_first).unwrap(), "2026-01-02");

    let both = DayOrder::of(["13/02/2026", "02/13/2026"]);
    assert_eq!(
        iso_date("01/02/2026", both).unwrap_err().cause(),
        "\"01/02/2026\" could be 2026-02-01 or 2026-01-02"
    );
}

#[test]
fn a_command_may_say_how_long_ago() {
    assert_eq!(past_date("2w").unwrap(), clock::today() - Days::new(14));
    assert_eq!(past_date("1y").unwrap(), past_date("12m").unwrap());
    assert_eq!(past_date("1d").unwrap(), past_date("Yesterday").unwrap());
}

/// As it is read on Thursday, 15 October 2026.
fn typed(text: &str, leaning: Leaning) -> Result<String> {
    let today = "2026-10-15".parse().unwrap();
    let read = super::typed::read(text, leaning, today)?;
    Ok(match read.time {
        Some(time) => format!("{} {time}", read.date),
        None => read.date.to_string(),
    })
}

#[test]
fn a_day_without_its_year_or_week_leans_as_the_command_asks() {
    let cases = [
        // Typed, and then past, nearest and due.
        ("Sep 4", ["2026-09-04", "2026-09-04", "2026-09-04"]),
        ("1st of Nov", ["2025-11-01", "2026-11-01", "2026-11-01"]),
        ("1/20", ["2026-01-20", "2027-01-20", "2027-01-20"]),
        ("15/10", ["2026-10-15", "2026-10-15", "2026-10-15"]),
        ("4.9.", ["2026-09-04", "2026-09-04", "2026-09-04"]),
        ("9/9", ["2026-09-09", "2026-09-09", "2026-09-09"]),
        ("fri", ["2026-10-09", "2026-10-16", "2026-10-16"]),
        ("Tues.", ["2026-10-13", "2026-10-13", "2026-10-20"]),
        ("thursday", ["2026-10-15", "2026-10-15", "2026-10-15"]),
        ("last thu", ["2026-10-08", "2026-10-08", "2026-10-08"]),
        ("2030-01-02", ["2030-01-02", "2030-01-02", "2030-01-02"]),
    ];
    for (text, days) in cases {
        let leanings = [Leaning::Past, Leaning::Nearest, Leaning::Due];
        assert_eq!(
            leanings.map(|way| typed(text, way).unwrap()),
            days,
            "{text}"
        );
    }
}

#[test]
fn any_typed_day_may_have_a_time() {
    let cases = [
        ("sat 17:30", "2026-10-17 17:30:00"),
        ("fri at 5pm", "2026-10-16 17:00:00"),
        ("Sep 4 11:59 pm", "2026-09-04 23:59:00"),
        ("tomorrow 9 AM", "2026-10-16 09:00:00"),
        ("2026-09-30 5pm", "2026-09-30 17:00:00"),
    ];
    for (text, expected) in cases {
        assert_eq!(typed(text, Leaning::Due).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_typed_day_that_is_not_clear_is_refused() {
    assert_eq!(
        typed("9/4", Leaning::Past).unwrap_err().cause(),
        "\"9/4\" could be Apr 9 or Sep 4"
    );
    for text in [
        "Sep 31",
        "Feb 29",
        "Sep",
        "fri 8",
        "13/13",
        "Sep 2026",
        "fr",
        "fri 25:00",
    ] {
        assert!(typed(text, Leaning::Due).is_err(), "{text}");
    }
}

#[test]
fn a_duration_has_units_or_colons() {
    let spellings = ["90m", "1.5h", "1,5h", ".0625d", "1 hour 30 min", "1:30"];
    for text in spellings {
        assert_eq!(duration(text).unwrap(), 5400, "{text}");
    }
    assert_eq!(duration("25:00:01").unwrap(), 90_001);

    for text in ["5", "h", "-1h", "1x", "1:75", "1 30m", "1y", "5ms"] {
        assert!(duration(text).is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded::cases(400))]

    #[test]
    fn a_duration_reads_back_as_it_was_written(seconds in 0..100_000_000_i64) {
        prop_assert_eq!(duration(&duration_text(seconds)).unwrap(), seconds);
    }

    #[test]
    fn no_text_panics_or_gives_a_negative_duration(text in "[0-9,.:/ehdt −é+-]{0,24}") {
        let _ = typed_moment(&text);
        prop_assert!(duration(&text).unwrap_or(0) >= 0);
    }
}
