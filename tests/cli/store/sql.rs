//! `sql`.

use super::fixtures::desk_with_one_grade;

#[test]
fn sql_shows_every_kind_of_value_and_tells_equal_columns_apart() {
    let transcript = desk_with_one_grade().transcript(&[
        "sql select student, score, score, 0.1 + 0.2, null, x'00ff' from grade_sheet",
        "sql select score, score, score_2, x'00ff' b from grade_sheet, (select 1 score_2) \
         --format json",
        "sql pragma user_version",
    ]);
    insta::assert_snapshot!(transcript);
}

#[test]
fn sql_alone_lists_the_views() {
    insta::assert_snapshot!(desk_with_one_grade().transcript(&["sql --format csv"]));
}

#[test]
fn sql_explains_a_wrong_query() {
    let transcript = desk_with_one_grade().transcript(&[
        "sql select * from grade_shet",
        "sql select g.scor from grade_sheet g",
        "sql select * from pragma_foreign_key_check('scor')",
        "sql select *",
        "sql select nope(1)",
        "sql selec 1",
        "sql select (1 +",
        "sql select 'open",
        "sql select json('{')",
        "sql select 1; select 2",
        "sql delete from student",
        "sql pragma user_version = 7",
        "sql ;",
    ]);
    insta::assert_snapshot!(transcript);
}
