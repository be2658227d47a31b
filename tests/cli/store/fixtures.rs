use crate::desk::Desk;

pub fn desk_with_one_grade() -> Desk {
    let desk = Desk::new();
    desk.ok("grade add Moe 50");
    desk
}

/// Counted as another program would, without running ours.
pub fn score_count(desk: &Desk) -> i64 {
    let sql = "SELECT count(score) FROM grade_sheet";
    desk.db().query_row(sql, [], |row| row.get(0)).unwrap()
}
