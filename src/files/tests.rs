use std::io::Write;

use chrono::NaiveDate;
use proptest::prelude::*;

use super::literal::{self, Value};
use super::*;
use crate::base::dates::{self, DayOrder};
use crate::base::decimal::{Decimal, Mark, NumberFault, Precision};
use crate::base::error::Result;

fn text(bytes: impl AsRef<[u8]>) -> Result<String> {
    Source::from_bytes("f.txt", bytes).text()
}

fn table_of(source: &Source) -> Result<Vec<Vec<String>>> {
    let (mut rows, mut table) = (
        source.rows(source.separator()?.unwrap_or(Separator::COMMA))?,
        Vec::new(),
    );
    while let Some(row) = rows.next_row()? {
        table.push(row.cells().map(String::from).collect());
    }
    Ok(table)
}

fn table(bytes: impl AsRef<[u8]>) -> Result<Vec<Vec<String>>> {
    table_of(&Source::from_bytes("f.csv", bytes))
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn every_way_of_saving_a_text_reads_the_same_across_block_ends() {
    for copies in [1, 20_001] {
        let clean = "Zoë’s café\n\nend\n".repeat(copies);
        let utf16 = |mark: &str, order: fn(u16) -> [u8; 2]| {
            format!("{mark}{clean}")
                .encode_utf16()
                .flat_map(order)
                .collect()
        };
        let saved: [Vec<u8>; 11] = [
            format!("\u{feff}{clean}").into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', "\r\r\n").into(),
            clean
                .replace('ë', "e\u{308}")
                .replace("end", "\u{feff}end")
                .into(),
            format!("{clean}\x1a").into(),
            encoding_rs::WINDOWS_1252.encode(&clean).0.into(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
            gzipped(clean.as_bytes()),
        ];
        for (index, bytes) in saved.iter().enumerate() {
            assert!(
                text(bytes).unwrap() == clean,
                "form {index}, {copies} copies"
            );
        }
    }
}

#[test]
fn what_cannot_be_decoded_is_refused_with_its_line() {
    assert_eq!(
        text(b"caf\xc3\xa9\nok\ncaf\xe9\n").unwrap_err().to_string(),
        "f.txt, line 3: it is UTF-8 with bytes of another encoding mixed in"
    );
    assert!(
        text(b"one\ntwo\0three\n")
            .unwrap_err()
            .to_string()
            .starts_with("f.txt, line 2")
    );
    assert!(text(b"%PDF-1.7\n").unwrap_err().cause().contains("PDF"));
    assert!(text(&gzipped(b"some text that is cut off")[..20]).is_err());
    assert!(
        text(vec![b'a'; 16_000_001])
            .unwrap_err()
            .cause()
            .contains("16 MB for a line")
    );
}

#[test]
fn the_separator_is_found_under_titles_and_among_decimal_commas() {
    let cases = [
        ("a,b\nc,d\n", Some(',')),
        ("Marks, autumn\nName;Test\nAnn;12,5\nBo;9,5\n", Some(';')),
        ("Howard, Moe\t50\nFine, Larry\t80\nShemp\t\n", Some('\t')),
        ("the,el\nfox,zorro; raposa\n", Some(',')),
        ("a,\"x; y\"\nb,\"z; w\"\n", Some(',')),
        ("a,b\t\nc,d\t\n", Some(',')),
        ("sep=|\na,1|b\n", Some('|')),
        ("a b\nc d\n", None),
    ];
    for (text, wanted) in cases {
        assert_eq!(
            Separator::of(text).map(Separator::as_char),
            wanted,
            "{text:?}"
        );
    }
}

#[test]
fn cells_come_unquoted_trimmed_and_unguarded() {
    let rows =
        table("a , \"b, \"\"c\"\"\" ,\"two\nlines\",,\n,,\n\n\"Curly\" H,'=1+1,=\"007\",5\" disk,\u{a0}x\n").unwrap();
    assert_eq!(
        rows,
        [
            vec!["a", "b, \"c\"", "two\nlines"],
            vec!["\"Curly\" H", "=1+1", "007", "5\" disk", "x"]
        ]
    );
}

#[test]
fn a_quote_that_is_never_closed_is_refused_where_it_opens() {
    for text in ["a,1\n\"b,2\nc,3\n", "a,1\n\"b,2\n\"c\",3\n"] {
        assert_eq!(table(text).unwrap_err().line(), Some(2), "{text:?}");
    }
}

fn workbook_source(
    workbook: &mut rust_xlsxwriter::Workbook,
    sheet: Option<&str>,
) -> Result<Source> {
    let file = tempfile::NamedTempFile::new().unwrap();
    workbook.save(file.path()).unwrap();
    Source::open(
        file.path(),
        &Reading {
            encoding: None,
            sheet: sheet.map(String::from),
        },
        &crate::files::Ledger::unguarded(),
    )
}

#[test]
fn a_workbook_reads_as_its_rows() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().set_name("Blank").unwrap();
    let sheet = workbook.add_worksheet();
    sheet
        .write_row(2, 0, ["007", "'=x", "\"Al\" B"])
        .unwrap()
        .write(3, 1, 0.1 + 0.2)
        .unwrap();
    let date = rust_xlsxwriter::ExcelDateTime::from_ymd(2026, 9, 30).unwrap();
    sheet
        .write_with_format(
            3,
            2,
            &date,
            &rust_xlsxwriter::Format::new().set_num_format("d/m/yy"),
        )
        .unwrap();
    workbook
        .add_worksheet()
        .set_name("Other")
        .unwrap()
        .write(0, 0, "more")
        .unwrap();
    let source = workbook_source(&mut workbook, None).unwrap();
    assert_eq!(
        table_of(&source).unwrap(),
        [["007", "'=x", "\"Al\" B"], ["", "0.3", "2026-09-30"]]
    );
    assert_eq!(source.first_rows(Separator::TAB, 1).unwrap()[0].line, 3);
    assert_eq!(
        workbook_source(&mut workbook, Some("other"))
            .unwrap()
            .text()
            .unwrap(),
        "more\n"
    );
}

#[test]
fn a_percent_or_a_padded_id_in_a_workbook_reads_as_it_is_shown() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    for (column, (number, format)) in (0..).zip([
        (0.575, "0%"),
        (412.0, "00000"),
        (85.0, "0\"%\""),
        (0.5, "0.00"),
    ]) {
        sheet
            .write_with_format(
                0,
                column,
                number,
                &rust_xlsxwriter::Format::new().set_num_format(format),
            )
            .unwrap();
    }
    assert_eq!(
        workbook_source(&mut workbook, None)
            .unwrap()
            .text()
            .unwrap(),
        "57.5%\t00412\t85\t0.5\n"
    );
    let cell =
        |kind: &str| format!("<table:table-cell office:value-type='{kind}' office:value='0.575'/>");
    let row = format!(
        "<table:table-row><table:table-cell/>{}{}</table:table-row>",
        cell("percentage"),
        cell("float")
    );
    assert_eq!(ods(&row).unwrap().text().unwrap(), "\t57.5%\t0.575\n");
}

#[test]
fn a_stray_cell_in_the_far_corner_of_a_sheet_is_refused_at_once() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook
        .add_worksheet()
        .write(0, 0, 1)
        .unwrap()
        .write(100_000, 16_000, 1)
        .unwrap();
    assert!(
        workbook_source(&mut workbook, None)
            .err()
            .unwrap()
            .cause()
            .contains("cells in a sheet")
    );
}

fn ods(rows: &str) -> Result<Source> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut archive = zip::ZipWriter::new(file.as_file());
    let content = format!(
        "<office:spreadsheet><table:table table:name='S'>{rows}</table:table></office:spreadsheet>"
    );
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest/>"),
        ("content.xml", &content),
    ];
    for (name, text) in parts {
        archive
            .start_file(
                name,
                zip::write::SimpleFileOptions::default()
                    .compression_method(zip::CompressionMethod::Stored),
            )
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
    Source::open(
        file.path(),
        &Reading::default(),
        &crate::files::Ledger::unguarded(),
    )
}

#[test]
fn an_ods_sheet_may_repeat_cells_but_not_past_the_limits() {
    let row = |rows: usize, columns: usize| {
        let cell = format!(
            "<table:table-cell office:value-type='string' table:number-columns-repeated='{columns}'><text:p>a</text:p></table:table-cell>"
        );
        format!("<table:table-row table:number-rows-repeated='{rows}'>{cell}</table:table-row>")
    };
    let empty_to_the_end = "<table:table-row table:number-rows-repeated='1048000'><table:table-cell table:number-columns-repeated='1024'/></table:table-row>";
    assert_eq!(
        ods(&(row(2, 2) + empty_to_the_end))
            .unwrap()
            .text()
            .unwrap(),
        "a\ta\na\ta\n"
    );
    for (rows, columns) in [(5000, 16_000), (1000, 16_000)] {
        assert!(
            ods(&row(rows, columns))
                .err()
                .unwrap()
                .cause()
                .contains("past the limit")
        );
    }
}

#[test]
fn numbers_are_read_exactly_or_refused() {
    let read = |text, mark| Decimal::parse(text, mark).map(|(number, _)| number.to_string());
    let plain = [
        ("12,5", "12.5"),
        ("1,234.56", "1234.56"),
        ("1.234,56", "1234.56"),
        ("1 234,5", "1234.5"),
        ("1'234", "1234"),
        ("−5", "-5"),
        ("+.5", "0.5"),
        ("5.", "5"),
        ("９．５", "9.5"),
        ("1E+02", "100"),
        ("0,125", "0.125"),
        ("9.125", "9.125"),
        ("007", "7"),
        ("0.0000005", "0.000001"),
        ("-33.3333335", "-33.333334"),
        ("1e-999", "0"),
    ];
    for (text, wanted) in plain {
        assert_eq!(read(text, Mark::Unknown).as_deref(), Ok(wanted), "{text}");
    }
    for text in [
        "", ".", "-", "8o", "NaN", "inf", "1,2,3", "1..2", "5 0", "1e", "--1", "1,23.4",
    ] {
        assert_eq!(
            read(text, Mark::Dot),
            Err(NumberFault::NotANumber),
            "{text}"
        );
    }
    assert_eq!(read("1,234", Mark::Unknown), Err(NumberFault::Ambiguous));
    assert_eq!(
        read("1.234", Mark::of(["1.5", "2,5"])),
        Err(NumberFault::Ambiguous)
    );
    assert_eq!(
        read("1,234", Mark::of(["Ann", "1.5"])).as_deref(),
        Ok("1234")
    );
    assert_eq!(read("1,234", Mark::of(["83,75 %"])).as_deref(), Ok("1.234"));
    assert_eq!(read("1e10", Mark::Dot), Err(NumberFault::TooLarge));
    assert!("0.1234567".parse::<Decimal>().is_err());
}

#[test]
fn dates_are_read_in_any_usual_spelling_and_never_guessed() {
    let day = NaiveDate::from_ymd_opt(2026, 9, 30).unwrap();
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
        "2026-09-30T23:59:00Z",
        "2026-09-30 17:13:14 -0700",
        "Sept. 30, 2026 at 11:59 p.m.",
    ];
    for text in spellings {
        assert_eq!(
            dates::moment(text, DayOrder::Unknown).unwrap().date,
            day,
            "{text}"
        );
    }
    assert_eq!(
        dates::moment("9/30/26 12:05 AM", DayOrder::Unknown)
            .unwrap()
            .time
            .unwrap()
            .to_string(),
        "00:05:00"
    );
    assert!(
        dates::moment("01/02/2026", DayOrder::Unknown)
            .unwrap_err()
            .cause()
            .contains("could be")
    );
    assert_eq!(
        dates::moment("01/02/2026", DayOrder::of(["13/02/2026"]))
            .unwrap()
            .date
            .to_string(),
        "2026-02-01"
    );
    assert!(dates::moment("2026-02-30", DayOrder::Unknown).is_err());
    assert_eq!(
        (crate::base::clock::today() - dates::typed_date("2w").unwrap()).num_days(),
        14
    );
}

#[test]
fn durations_have_units() {
    let seconds = ["90m", "1.5h", "1 hour 30 min", "1:30", "01:30:00"]
        .map(|text| dates::duration(text).unwrap());
    assert_eq!(seconds, [5400; 5]);
    assert_eq!(
        dates::duration(&dates::duration_text(90_061)).unwrap(),
        90_061
    );
    assert!(
        ["5", "h", "-1h", "1x", "1:75"]
            .iter()
            .all(|text| dates::duration(text).is_err())
    );
}

#[test]
fn a_python_or_json_literal_keeps_its_lines() {
    let parsed = literal::parse(
        "marks = {\n 'O\\'Neil': [50, None],\n \"\\u00e9\\ud83d\\ude00\": (),\n}",
        1,
    )
    .unwrap();
    let Value::Map(pairs) = parsed.value else {
        panic!("not a map")
    };
    let keys: Vec<_> = pairs
        .into_iter()
        .map(|(key, _)| (key.line, key.value))
        .collect();
    assert_eq!(
        keys,
        [
            (2, Value::Text("O'Neil".into())),
            (3, Value::Text("é😀".into()))
        ]
    );
    assert_eq!(
        literal::parse("{'a': [1,\n 2}", 1).unwrap_err().line(),
        Some(2)
    );
    assert!(
        literal::parse(&"[".repeat(100_000), 1)
            .unwrap_err()
            .cause()
            .contains("limit")
    );
}

#[test]
fn a_folder_lists_in_natural_order_without_litter() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["hw10.txt", "HW2.txt", ".DS_Store", "~$hw2.xlsx"] {
        std::fs::write(folder.path().join(name), "x").unwrap();
    }
    assert_eq!(
        folder::files_in(folder.path()).unwrap(),
        ["HW2.txt", "hw10.txt"].map(|name| folder.path().join(name))
    );
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(400))]

    #[test]
    fn any_bytes_give_clean_text_or_an_error_that_names_the_file(bytes in prop::collection::vec(prop::sample::select(&b"a,;\t\"\n\r\0 \xc3\xa9\xff\xfe\x1f\x8b"[..]), 0..40)) {
        match (text(&bytes), table(&bytes)) {
            (Err(error), _) | (_, Err(error)) => prop_assert!(error.to_string().starts_with("f.")),
            (Ok(text), Ok(_)) => prop_assert!(!text.contains(['\r', '\0', '\u{feff}']), "{text:?}"),
        }
    }

    #[test]
    fn a_number_reads_back_as_it_was_written(millionths in -1_000_000_000_000_000..=1_000_000_000_000_000_i64, zeros in 0..7_u32) {
        let number = Decimal::from_millionths(millionths - millionths % 10_i64.pow(zeros));
        prop_assert_eq!(Decimal::parse(&number.to_string(), Mark::Unknown), Ok((number, Precision::Exact)));
        prop_assert_eq!(Decimal::parse(&format!("{number:.2}").replace('.', ","), Mark::Comma), Ok((number, Precision::Exact)));
    }

    #[test]
    fn no_text_panics_the_small_parsers(text in "[0-9,.:/eEhd −é'\"\\\\u{}\\[\\]\n+-]{0,24}") {
        if let Ok((number, _)) = Decimal::parse(&text, Mark::of([&*text])) {
            prop_assert!(number.millionths().abs() <= 1_000_000_000_000_000);
        }
        prop_assert!(dates::duration(&text).ok().is_none_or(|seconds| seconds >= 0));
        let _ = (dates::typed_moment(&text), literal::parse(&text, 1));
    }
}
