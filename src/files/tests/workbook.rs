use std::io::Write;

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use tempfile::NamedTempFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::saved::cells_of;
use crate::base::error::Result;
use crate::files::{Ledger, Reading, Separator, Source};

fn open(file: &NamedTempFile) -> Result<Source> {
    Source::open(file.path(), &Reading::default(), &Ledger::unguarded())
}

fn xlsx(mut workbook: Workbook) -> Result<Source> {
    let file = NamedTempFile::new().unwrap();
    workbook.save(file.path()).unwrap();
    open(&file)
}

/// The text of an ods workbook whose one sheet has these rows.
fn ods_text(rows: &str) -> Result<String> {
    let content = format!(
        "<office:spreadsheet><table:table table:name='S'>{rows}</table:table></office:spreadsheet>"
    );
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest/>"),
        ("content.xml", &content),
    ];
    let file = NamedTempFile::new().unwrap();
    let mut archive = ZipWriter::new(file.as_file());
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, text) in parts {
        archive.start_file(name, stored).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
    open(&file)?.text()
}

/// A block of ods cells that each hold `a`, written once.
fn repeated_cells(rows: usize, columns: usize) -> String {
    format!(
        "<table:table-row table:number-rows-repeated='{rows}'>\
         <table:table-cell office:value-type='string' table:number-columns-repeated='{columns}'>\
         <text:p>a</text:p></table:table-cell></table:table-row>"
    )
}

#[test]
fn a_sheet_reads_as_its_rows_with_their_numbers() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(2, 0, ["007", "'=x", "\"Al\" B"]).unwrap();
    sheet.write(3, 1, 0.1 + 0.2).unwrap();
    let date = ExcelDateTime::from_ymd(2026, 9, 30).unwrap();
    let day_first = Format::new().set_num_format("d/m/yy");
    sheet.write_with_format(3, 2, &date, &day_first).unwrap();

    let source = xlsx(workbook).unwrap();
    assert_eq!(
        cells_of(&source).unwrap(),
        [["007", "'=x", "\"Al\" B"], ["", "0.3", "2026-09-30"]]
    );
    assert_eq!(source.first_rows(Separator::TAB, 1).unwrap()[0].line, 3);
}

#[test]
fn a_percent_or_a_padded_id_in_xlsx_reads_as_it_is_shown() {
    let cells = [
        (0.575, "0%"),
        (412.0, "00000"),
        (85.0, "0\"%\""),
        (0.5, "0.00"),
    ];
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for (column, (number, code)) in (0..).zip(cells) {
        let format = Format::new().set_num_format(code);
        sheet.write_with_format(0, column, number, &format).unwrap();
    }

    let text = xlsx(workbook).unwrap().text().unwrap();
    assert_eq!(text, "57.5%\t00412\t85\t0.5\n");
}

#[test]
fn a_percent_in_ods_reads_as_it_is_shown() {
    let row = "<table:table-row><table:table-cell/>\
               <table:table-cell office:value-type='percentage' office:value='0.575'/>\
               <table:table-cell office:value-type='float' office:value='0.575'/>\
               </table:table-row>";
    assert_eq!(ods_text(row).unwrap(), "\t57.5%\t0.575\n");
}

#[test]
fn a_stray_cell_in_the_far_corner_of_a_sheet_is_refused_at_once() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, 1).unwrap();
    sheet.write(100_000, 16_000, 1).unwrap();

    assert_eq!(
        xlsx(workbook).err().unwrap().cause(),
        "it is past the limit of 20,000,000 cells in a sheet"
    );
}

#[test]
fn an_ods_sheet_may_repeat_cells_and_be_empty_to_its_end() {
    let empty_to_the_end = "<table:table-row table:number-rows-repeated='1048000'>\
                            <table:table-cell table:number-columns-repeated='1024'/>\
                            </table:table-row>";
    let rows = repeated_cells(2, 2) + empty_to_the_end;
    assert_eq!(ods_text(&rows).unwrap(), "a\ta\na\ta\n");
}

#[test]
fn an_ods_sheet_may_not_repeat_cells_past_the_limits() {
    assert_eq!(
        ods_text(&repeated_cells(5000, 16_000)).unwrap_err().cause(),
        "it is past the limit of 20,000,000 cells in a sheet"
    );
    assert_eq!(
        ods_text(&repeated_cells(1000, 16_000)).unwrap_err().cause(),
        "it is past the limit of 200 MB for an unpacked workbook"
    );
}
