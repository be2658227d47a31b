use proptest::prelude::*;

use super::*;
use crate::base::seeded;

const MOST_MILLIONTHS: i64 = 1_000_000_000_000_000;

fn read(text: &str, mark: Mark) -> Result<String, NumberFault> {
    let (number, _) = Decimal::parse(text, mark)?;
    Ok(number.to_string())
}

#[test]
fn a_number_is_read_in_any_usual_spelling() {
    let spellings = [
        ("12.5", "12.5"),
        ("12,5", "12.5"),
        ("1,234.56", "1234.56"),
        ("1.234,56", "1234.56"),
        ("1 234", "1234"),
        ("1 234,5", "1234.5"),
        ("1'234", "1234"),
        ("−5", "-5"),
        ("+.5", "0.5"),
        ("5.", "5"),
        ("９．５", "9.5"),
        ("1E+02", "100"),
        ("0e99", "0"),
        ("0,125", "0.125"),
        ("9.125", "9.125"),
        ("007", "7"),
    ];
    for (text, number) in spellings {
        assert_eq!(read(text, Mark::Unknown).as_deref(), Ok(number), "{text}");
    }
}

#[test]
fn a_seventh_decimal_is_rounded_in_a_file_and_refused_in_a_command() {
    let cases = [
        ("0.0000005", 1),
        ("-33.3333335", -33_333_334),
        ("5.55E-17", 0),
        ("1e-999", 0),
        (".1e-999", 0),
    ];
    for (text, millionths) in cases {
        let rounded = (Decimal::from_millionths(millionths), Precision::Rounded);
        assert_eq!(Decimal::parse(text, Mark::Dot), Ok(rounded), "{text}");
        assert!(text.parse::<Decimal>().is_err(), "{text}");
    }
}

#[test]
fn what_is_not_quite_a_number_is_refused() {
    let texts = [
        "", ".", "-", "8o", "NaN", "inf", "1,2,3", "1..2", "5 0", "1e", "--1", "1,23.4", "1_000",
    ];
    for text in texts {
        let fault = read(text, Mark::Dot).unwrap_err();
        assert_eq!(fault, NumberFault::NotANumber, "{text}");
    }
}

#[test]
fn a_number_past_a_thousand_million_is_refused() {
    assert!(read("1,000,000,000", Mark::Dot).is_ok());
    for text in ["1000000000.000001", "-1e10", "1e999", &"9".repeat(50)] {
        assert_eq!(read(text, Mark::Dot), Err(NumberFault::TooLarge), "{text}");
    }
}

#[test]
fn three_digits_after_a_mark_follow_the_other_numbers_or_are_refused() {
    let dots = Mark::of(["Ann", "1.5"]);
    assert_eq!(read("1,234", dots).as_deref(), Ok("1234"));

    let commas = Mark::of(["83,75 %"]);
    assert_eq!(read("1,234", commas).as_deref(), Ok("1.234"));

    let both = Mark::of(["1.5", "2,5"]);
    assert_eq!(read("1.234", both), Err(NumberFault::Ambiguous));
    assert_eq!(read("1,234", Mark::Unknown), Err(NumberFault::Ambiguous));
}

#[test]
fn a_precision_adds_zeros_but_never_rounds() {
    assert_eq!(format!("{:.2}", Decimal::whole(5)), "5.00");
    assert_eq!(format!("{:.2}", Decimal::from_millionths(-1)), "-0.000001");
}

proptest! {
    #![proptest_config(seeded::cases(400))]

    #[test]
    fn a_number_reads_back_as_it_was_written(
        millionths in -MOST_MILLIONTHS..=MOST_MILLIONTHS,
        zeros in 0..7_u32,
    ) {
        let number = Decimal::from_millionths(millionths - millionths % 10_i64.pow(zeros));
        let exact = Ok((number, Precision::Exact));
        let with_comma = format!("{number:.2}").replace('.', ",");
        prop_assert_eq!(Decimal::parse(&number.to_string(), Mark::Unknown), exact);
        prop_assert_eq!(Decimal::parse(&with_comma, Mark::Comma), exact);
    }

    #[test]
    fn any_text_is_refused_or_gives_a_number_within_the_limit(text in "[0-9,.eE −é'+-]{0,24}") {
        if let Ok((number, _)) = Decimal::parse(&text, Mark::of([&*text])) {
            prop_assert!(number.millionths().abs() <= MOST_MILLIONTHS);
        }
    }
}
