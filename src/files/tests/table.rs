use super::saved::cells_of;
use crate::base::error::Result;
use crate::files::{Separator, Source};

fn table(text: &str) -> Result<Vec<Vec<String>>> {
    cells_of(&Source::from_bytes("f.csv", text))
}

#[test]
fn the_separator_is_found_under_titles_and_among_decimal_commas() {
    let cases = [
        ("a,b\nc,d\n", Some(',')),
        ("a|b\nc|d\n", Some('|')),
        ("Marks, autumn\nName;Test\nAnn;12,5\nBo;9,5\n", Some(';')),
        ("Howard, Moe\t50\nFine, Larry\t80\nShemp\t\n", Some('\t')),
        ("the,el\nfox,zorro; raposa\n", Some(',')),
        ("a,\"x; y\"\nb,\"z; w\"\n", Some(',')),
        ("a,b\t\nc,d\t\n", Some(',')),
        ("a,b,c\nd,x | y,1\ne,x | z,2\nf,x | y,3\n", Some(',')),
        ("Class 4, May\na;1,5\nb;2,5\nc;3,5\n", Some(';')),
        ("sep=|\na,1|b\n", Some('|')),
        ("a b\nc d\n", None),
    ];
    for (text, separator) in cases {
        let found = Separator::of(text).map(Separator::as_char);
        assert_eq!(found, separator, "{text:?}");
    }
}

#[test]
fn cells_come_unquoted_and_trimmed() {
    let rows = table("a , \"b, \"\"c\"\"\" ,\"two\nlines\",\u{a0}x,,\n").unwrap();
    assert_eq!(rows, [["a", "b, \"c\"", "two\nlines", "x"]]);
}

#[test]
fn a_quote_within_a_cell_is_plain_text() {
    let rows = table("\"Curly\" H,5\" disk\n").unwrap();
    assert_eq!(rows, [["\"Curly\" H", "5\" disk"]]);
}

#[test]
fn guards_against_formulas_are_taken_off() {
    let rows = table("'=1+1,=\"007\",'tis\n").unwrap();
    assert_eq!(rows, [["=1+1", "007", "'tis"]]);
}

#[test]
fn excels_sep_line_and_empty_rows_are_passed_over() {
    let rows = table("sep=;\na;1\n;;\n\nb;2\n").unwrap();
    assert_eq!(rows, [["a", "1"], ["b", "2"]]);
}

#[test]
fn a_quote_that_is_never_closed_is_refused_where_it_opens() {
    for text in ["a,1\n\"b,2\nc,3\n", "a,1\n\"b,2\n\"c\",3\n"] {
        assert_eq!(table(text).unwrap_err().line(), Some(2), "{text:?}");
    }
}
