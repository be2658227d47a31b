use chrono::Days;
use proptest::prelude::*;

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
    assert_eq!(typed_date("2w").unwrap(), clock::today() - Days::new(14));
    assert_eq!(typed_date("1y").unwrap(), typed_date("12m").unwrap());
    assert_eq!(typed_date("1d").unwrap(), typed_date("Yesterday").unwrap());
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
