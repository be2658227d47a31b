//! Which daily backups to keep. Only days, weeks and months that have one are counted, so a summer
//! away thins out nothing.

use chrono::{Datelike, NaiveDate};

use super::shelf::DailyBackup;

const DAYS: usize = 7;
const WEEKS: usize = 5;
const MONTHS: usize = 12;
const MOST_BYTES: u64 = 500_000_000;

/// Those of the backups, given newest first, that are no longer wanted. Today's always is.
pub(super) fn surplus(backups: &[DailyBackup], today: NaiveDate) -> Vec<&DailyBackup> {
    let days: Vec<NaiveDate> = backups.iter().map(|backup| backup.day).collect();
    let mut wanted = last_of_each(&days, DAYS, |day| *day);
    wanted.extend(last_of_each(&days, WEEKS, NaiveDate::iso_week));
    wanted.extend(last_of_each(&days, MONTHS, |day| (day.year(), day.month())));

    let mut surplus = Vec::new();
    let mut bytes = 0;
    for backup in backups {
        let is_wanted = backup.is_pinned || wanted.contains(&backup.day);
        let fits = bytes + backup.bytes <= MOST_BYTES;
        if backup.day == today || (is_wanted && fits) {
            bytes += backup.bytes;
        } else {
            surplus.push(backup);
        }
    }
    surplus
}

/// The last day of each of the latest periods.
fn last_of_each<Period: PartialEq>(
    newest_first: &[NaiveDate],
    periods: usize,
    period_of: impl Fn(&NaiveDate) -> Period,
) -> Vec<NaiveDate> {
    newest_first
        .chunk_by(|one, next| period_of(one) == period_of(next))
        .take(periods)
        .map(|period| period[0])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(text: &str) -> NaiveDate {
        text.parse().unwrap()
    }

    /// The days that are left after a backup on each of these.
    fn kept_after(days: impl IntoIterator<Item = NaiveDate>, bytes: u64) -> Vec<String> {
        let mut shelf: Vec<DailyBackup> = Vec::new();
        for day in days {
            shelf.push(DailyBackup {
                day,
                file: day.to_string().into(),
                bytes,
                is_pinned: false,
            });
            shelf.sort_by_key(|backup| std::cmp::Reverse(backup.day));
            let gone: Vec<NaiveDate> = surplus(&shelf, day).iter().map(|old| old.day).collect();
            shelf.retain(|backup| !gone.contains(&backup.day));
        }
        shelf.iter().map(|backup| backup.day.to_string()).collect()
    }

    #[test]
    fn two_years_of_daily_backups_leave_a_week_some_sundays_and_the_months_ends() {
        let kept = kept_after(day("2024-10-16").iter_days().take(730), 1000);
        assert_eq!(
            kept.join(" "),
            "2026-10-15 2026-10-14 2026-10-13 2026-10-12 2026-10-11 2026-10-10 2026-10-09 \
             2026-10-04 2026-09-30 2026-09-27 2026-09-20 2026-08-31 2026-07-31 2026-06-30 \
             2026-05-31 2026-04-30 2026-03-31 2026-02-28 2026-01-31 2025-12-31 2025-11-30"
        );
    }

    #[test]
    fn years_away_thin_out_nothing() {
        let days = ["2020-06-01", "2020-06-02", "2026-09-01"];
        assert_eq!(kept_after(days.map(day), 1000).len(), 3);
    }

    #[test]
    fn the_oldest_go_once_the_cap_is_reached_but_never_todays() {
        let week = || day("2026-10-01").iter_days().take(7);
        let half = MOST_BYTES / 2;
        assert_eq!(kept_after(week(), half), ["2026-10-07", "2026-10-06"]);
        assert_eq!(kept_after(week(), MOST_BYTES + 1), ["2026-10-07"]);
    }
}
