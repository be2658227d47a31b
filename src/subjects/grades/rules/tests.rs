//! The rules against brute force and worked examples.

use num_rational::Ratio;
use proptest::prelude::*;

use super::drops::{self, Item};
use super::need::{Need, Outlook};
use super::*;
use crate::subjects::grades::model::{Curve, CurveKind, DAY, HOUR, Within};

fn number(text: &str) -> Decimal {
    text.parse().unwrap()
}

/// One category, from scores written like `18/20`, `-/20` or `excused/20`.
fn course(category: Category, scores: &str) -> (Policy, Vec<Work>) {
    let read = |text: &str| {
        let (score, points) = text.split_once('/').unwrap();
        let assignment = Assignment {
            points: number(points),
            category: Some(0),
            ..Assignment::titled(text)
        };
        let score = assignment.read_score(score).unwrap_or_default();
        (
            assignment,
            Work {
                score,
                late_seconds: 0,
            },
        )
    };
    let (assignments, work) = scores.split(' ').map(read).unzip();
    (
        Policy::new(
            vec![Category {
                weight: Some(HUNDRED),
                ..category
            }],
            assignments,
        ),
        work,
    )
}

fn dropping(lowest: u32) -> Category {
    Category {
        drop_lowest: lowest,
        ..Category::default()
    }
}

fn current((policy, work): &(Policy, Vec<Work>)) -> String {
    format!("{:.2}", policy.standing(work, &[]).current.percent.unwrap())
}

/// The ratios of every way to keep so many candidates that leaves something to divide by.
fn every_ratio(items: &[Item<i128>], candidates: &[usize], keep: usize) -> Vec<Ratio<i128>> {
    let subset = |bits: u32| {
        (0..candidates.len())
            .filter(move |at| bits >> at & 1 == 1)
            .map(|at| candidates[at])
    };
    let subsets = (0..1_u32 << candidates.len()).filter(|bits| bits.count_ones() as usize == keep);
    subsets
        .filter_map(|bits| ratio(items, subset(bits)))
        .collect()
}

fn ratio(items: &[Item<i128>], kept: impl Iterator<Item = usize>) -> Option<Ratio<i128>> {
    let (earned, possible) = drops::totals(
        items,
        kept.chain((0..items.len()).filter(|&at| !items[at].may_drop)),
    );
    (possible > 0).then(|| Ratio::new(earned, possible))
}

fn items() -> impl Strategy<Value = Vec<Item<i128>>> {
    let item = (
        -5..60_i128,
        prop_oneof![Just(0), 1..50_i128, Just(10)],
        prop::bool::weighted(0.8),
    );
    prop::collection::vec(
        item.prop_map(|(earned, possible, may_drop)| Item {
            earned,
            possible,
            may_drop,
        }),
        0..9,
    )
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(1500))]

    #[test]
    fn drops_are_the_best_and_then_the_worst_that_brute_force_finds(items in items(), lowest in 0..5_u32, highest in 0..3_u32) {
        let dropped = drops::choose(&items, lowest, highest);
        let mut kept: Vec<usize> = (0..items.len()).filter(|&at| items[at].may_drop).collect();
        let (low, high) = drops::counts(kept.len(), lowest, highest);
        prop_assert_eq!(dropped.len(), low + high);
        for (count, end) in [(low, Dropped::Lowest), (high, Dropped::Highest)] {
            let all = every_ratio(&items, &kept, kept.len() - count).into_iter();
            kept.retain(|&at| !dropped.contains(&(at, end)));
            prop_assert_eq!(ratio(&items, kept.iter().copied()), if end == Dropped::Lowest { all.max() } else { all.min() });
        }
    }
}

#[test]
fn the_best_drop_is_not_the_lowest_percent_nor_one_at_a_time() {
    assert_eq!(current(&course(dropping(1), "80/100 20/100 1/20")), "67.50");
    let (policy, work) = course(dropping(2), "100/100 42/91 14/55 3/38");
    let total = policy.standing(&work, &[]).current;
    assert_eq!(
        [0, 1, 2, 3].map(|at| total.dropped_as(at).is_some()),
        [false, true, true, false]
    );
}

#[test]
fn a_tie_drops_the_smaller_assignment_and_then_the_earlier() {
    let (policy, work) = course(dropping(1), "10/20 5/10 5/10");
    assert_eq!(
        policy.standing(&work, &[]).current.dropped,
        [(1, Dropped::Lowest)]
    );
}

#[test]
fn half_of_two_thousand_assignments_can_be_dropped() {
    let scores: Vec<String> = (0..2000)
        .map(|at| {
            format!(
                "{}/{}",
                if at % 2 == 0 { 10 + at % 7 } else { at % 5 },
                10 + at % 7
            )
        })
        .collect();
    assert_eq!(
        current(&course(dropping(1000), &scores.join(" "))),
        "100.00"
    );
}

#[test]
fn numbers_too_large_for_the_quick_path_are_still_exact() {
    let scores = vec!["999999999/1000000000"; 3000].join(" ") + " 0/1000000000";
    assert_eq!(current(&course(dropping(1), &scores)), "100.00");
}

#[test]
fn equal_weighting_averages_percents_and_halves_round_up() {
    assert_eq!(
        current(&course(
            Category {
                within: Within::Equal,
                ..dropping(0)
            },
            "70/100 20/80 10/10"
        )),
        "65.00"
    );
    assert_eq!(current(&course(dropping(0), "89.995/100")), "90.00");
    assert_eq!(Scale::default().letter(number("90.00")), "A-");
}

#[test]
fn lateness_costs_a_share_of_the_points_after_grace_slip_days_and_extensions() {
    let counted = |change: fn(&mut LatePolicy), extension: i64| {
        let (mut policy, mut work) = course(dropping(0), "18/20");
        (policy.late.percent, work[0].late_seconds) = (number("10"), 25 * HOUR);
        change(&mut policy.late);
        policy
            .standing(&work, &[(0, Extension::By(extension))])
            .adjusted(0, work[0].score)
            .to_string()
    };
    assert_eq!(counted(|_| {}, 0), "14");
    assert_eq!(counted(|late| late.slip_days = 1, 0), "16");
    assert_eq!(counted(|late| late.floor = number("75"), 0), "15");
    assert_eq!(counted(|late| late.grace_seconds = HOUR, 0), "16");
    assert_eq!(counted(|late| late.unit_seconds = HOUR, 0), "0");
    assert_eq!(counted(|_| {}, 2 * DAY), "18");
}

#[test]
fn slip_days_go_in_order_of_due_date_and_not_to_excused_work() {
    let (mut policy, mut work) = course(dropping(0), "10/10 10/10 excused/10");
    (policy.late.percent, policy.late.slip_days) = (number("10"), 1);
    for (at, due) in ["2026-09-20", "2026-09-10", "2026-09-01"]
        .into_iter()
        .enumerate()
    {
        (policy.assignments[at].due, work[at].late_seconds) = (due.parse().ok(), 1);
    }
    let standing = policy.standing(&work, &[]);
    assert_eq!(
        [0, 1].map(|at| standing.adjusted(at, work[at].score).to_string()),
        ["9", "10"]
    );
}

#[test]
fn curves_follow_one_another_and_are_exact() {
    let curve = |kind, amount: &str| Curve {
        id: 0,
        assignment: None,
        kind,
        amount: amount.parse().unwrap(),
    };
    let scores = ["10", "20", "30"].map(number);
    let added = curves::fit(None, curve(CurveKind::Add, "10"), number("50"), &scores);
    let scaled = curves::fit(
        Some(added),
        curve(CurveKind::Mean, "80%"),
        number("50"),
        &scores,
    );
    assert_eq!(
        scaled.apply(&exact::whole(10)),
        Exact::new(80.into(), 3.into())
    );
    let topped = curves::fit(None, curve(CurveKind::Top, "100%"), number("50"), &scores);
    assert_eq!(topped.apply(&exact::whole(30)), exact::whole(50));
}

#[test]
fn what_is_needed_is_enough_and_a_hundredth_less_is_not() {
    let (policy, work) = course(dropping(1), "30/50 41/50 9/10 -/70 -/20");
    let outlook = Outlook {
        policy: &policy,
        work: &work,
        extensions: &[],
        remaining: need::remaining(&policy, &work),
    };
    let Need::Percent(needed) = outlook.need(number("87")) else {
        panic!("87 is within reach")
    };
    assert!(outlook.grade_with(needed) >= Some(number("87")));
    assert!(
        outlook.grade_with(Decimal::from_millionths(needed.millionths() - 10_000))
            < Some(number("87"))
    );
    assert_eq!(
        [outlook.need(number("50")), outlook.need(number("99"))],
        [Need::Secured, Need::OutOfReach]
    );
}

#[test]
fn statistics_agree_with_a_spreadsheet() {
    let scores = ["2", "4", "4", "4", "5", "5", "7", "9"].map(number);
    let summary = stats::summary(&scores).unwrap();
    assert_eq!(
        (summary.mean, summary.deviation),
        (number("5"), Some(number("2.14")))
    );
    assert_eq!(summary.quartiles, ["4", "4.5", "5.5"].map(number));
    assert_eq!(
        stats::histogram(&scores, number("9")),
        [0, 0, 1, 0, 3, 2, 0, 1, 0, 1]
    );
}

#[test]
fn a_scale_needs_distinct_steps_down_to_zero() {
    assert_eq!(
        Scale::read("F:0, B 80, A=90%")
            .unwrap()
            .letter(number("120")),
        "A"
    );
    assert!(
        ["A=90 B=80", "A=90 B=90 F=0", "A=90 a=80 F=0", "A", ""]
            .iter()
            .all(|text| Scale::read(text).is_err())
    );
}
