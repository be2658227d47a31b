//! The rules against brute force and worked examples.

use num_rational::Ratio;
use proptest::prelude::*;

use super::drops::{self, DropItem};
use super::exact::{self, Exact};
use super::need::{Need, Outlook};
use super::{Calendar, Dropped, Grading, Marks, Policy, Scale, Standing, curves, stats};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{
    Assignment, Category, CurveKind, CurveRule, DAY, Extension, HOUR, HUNDRED, Span, StudentRecord,
    Within, Work,
};

fn number(text: &str) -> Decimal {
    text.parse().unwrap()
}

/// One student in a course of one category.
struct Example {
    policy: Policy,
    work: Vec<Work>,
}

impl Example {
    /// From scores written like `18/20`, `ungraded/20` or `excused/20`.
    fn new(mut category: Category, scores: &str) -> Self {
        category.weight = Some(HUNDRED);
        let mut assignments = Vec::new();
        let mut work = Vec::new();
        for text in scores.split(' ') {
            let (score, points) = text.split_once('/').unwrap();
            let assignment = Assignment {
                points: number(points),
                category: Some(category.id),
                ..Assignment::titled(text)
            };
            let given = Marks::default().read_score(&assignment, score).unwrap();
            work.push(given.late_by(0));
            assignments.push(assignment);
        }
        let policy = Policy::new(vec![category], assignments, Calendar::default());
        Self { policy, work }
    }

    fn dropping(drop_lowest: u32, scores: &str) -> Self {
        let category = Category {
            drop_lowest,
            ..Category::default()
        };
        Self::new(category, scores)
    }

    fn standing(&self) -> Standing {
        let record = record_of(&self.work);
        Grading::new(&self.policy, &record).standing(None).clone()
    }

    fn current_percent(&self) -> String {
        format!("{:.2}", self.standing().current.percent.unwrap())
    }
}

fn record_of(work: &[Work]) -> StudentRecord {
    StudentRecord {
        work: work.to_vec(),
        ..StudentRecord::default()
    }
}

/// The ratio of these items and those that cannot be dropped.
fn ratio(items: &[DropItem<i128>], mut kept: Vec<usize>) -> Option<Ratio<i128>> {
    kept.extend((0..items.len()).filter(|&position| !items[position].may_drop));
    let sums = drops::sum(items, &kept);
    (sums.possible > 0).then(|| Ratio::new(sums.earned, sums.possible))
}

/// The ratios of every way to keep so many candidates that leaves something to divide by.
fn every_ratio(items: &[DropItem<i128>], candidates: &[usize], keep: usize) -> Vec<Ratio<i128>> {
    let mut ratios = Vec::new();
    for subset in 0..1_u32 << candidates.len() {
        let members = (0..candidates.len()).filter(|bit| subset >> bit & 1 == 1);
        let kept: Vec<usize> = members.map(|bit| candidates[bit]).collect();
        if kept.len() == keep
            && let Some(ratio) = ratio(items, kept)
        {
            ratios.push(ratio);
        }
    }
    ratios
}

fn any_items() -> impl Strategy<Value = Vec<DropItem<i128>>> {
    let earned = -5..60_i128;
    let possible = prop_oneof![Just(0), 1..50_i128, Just(10)];
    let may_drop = prop::bool::weighted(0.8);
    let item = (earned, possible, may_drop).prop_map(|(earned, possible, may_drop)| DropItem {
        earned,
        possible,
        may_drop,
    });
    prop::collection::vec(item, 0..9)
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(1500))]

    #[test]
    fn drops_are_the_best_and_then_the_worst_that_brute_force_finds(
        items in any_items(),
        lowest in 0..5_u32,
        highest in 0..3_u32,
    ) {
        let dropped = drops::choose(&items, lowest, highest);
        let mut kept: Vec<usize> = (0..items.len()).filter(|&n| items[n].may_drop).collect();
        let counts = drops::counts(kept.len(), lowest, highest);
        prop_assert_eq!(dropped.len(), counts.lowest + counts.highest);

        let best = every_ratio(&items, &kept, kept.len() - counts.lowest).into_iter().max();
        kept.retain(|&position| !dropped.contains(&(position, Dropped::Lowest)));
        prop_assert_eq!(ratio(&items, kept.clone()), best);

        let worst = every_ratio(&items, &kept, kept.len() - counts.highest).into_iter().min();
        kept.retain(|&position| !dropped.contains(&(position, Dropped::Highest)));
        prop_assert_eq!(ratio(&items, kept), worst);
    }
}

#[test]
fn the_best_drop_is_not_the_lowest_percent() {
    let example = Example::dropping(1, "80/100 20/100 1/20");
    assert_eq!(example.current_percent(), "67.50");
}

#[test]
fn the_best_two_drops_are_not_found_one_at_a_time() {
    let example = Example::dropping(2, "100/100 42/91 14/55 3/38");
    let total = example.standing().current;
    let are_dropped = [0, 1, 2, 3].map(|index| total.dropped_as(index).is_some());
    assert_eq!(are_dropped, [false, true, true, false]);
}

#[test]
fn a_tie_drops_the_smaller_assignment_and_then_the_earlier() {
    let example = Example::dropping(1, "10/20 5/10 5/10");
    assert_eq!(example.standing().current.dropped, [(1, Dropped::Lowest)]);
}

#[test]
fn half_of_two_thousand_assignments_can_be_dropped() {
    let mut scores = Vec::new();
    for index in 0..2000 {
        let possible = 10 + index % 7;
        let earned = if index % 2 == 0 { possible } else { index % 5 };
        scores.push(format!("{earned}/{possible}"));
    }
    let example = Example::dropping(1000, &scores.join(" "));
    assert_eq!(example.current_percent(), "100.00");
}

#[test]
fn numbers_too_large_for_the_quick_path_are_still_exact() {
    let scores = "999999999/1000000000 ".repeat(3000) + "0/1000000000";
    assert_eq!(Example::dropping(1, &scores).current_percent(), "100.00");
}

#[test]
fn equal_weighting_averages_percents() {
    let category = Category {
        within: Within::Equal,
        ..Category::default()
    };
    let example = Example::new(category, "70/100 20/80 10/10");
    assert_eq!(example.current_percent(), "65.00");
}

#[test]
fn a_half_rounds_up_and_earns_the_letter() {
    let example = Example::dropping(0, "89.995/100");
    assert_eq!(example.current_percent(), "90.00");
    assert_eq!(Scale::default().letter(number("90.00")), "A-");
}

/// What 18 out of 20 counts as when it is 25 hours late, at 10% a day but for the change.
fn late_score(change: fn(&mut Policy), extension_seconds: i64) -> String {
    let Example {
        mut policy,
        mut work,
    } = Example::dropping(0, "18/20");
    work[0].late_seconds = 25 * HOUR;
    policy.late.percent = number("10");
    change(&mut policy);
    let mut record = record_of(&work);
    record.extensions = vec![(0, Extension::BySeconds(extension_seconds))];
    Grading::new(&policy, &record).adjusted(0).to_string()
}

#[test]
fn lateness_costs_a_share_of_the_points_after_grace_slip_days_and_extensions() {
    assert_eq!(late_score(|_| {}, 0), "14");
    assert_eq!(late_score(|policy| policy.slip_days = 1, 0), "16");
    assert_eq!(
        late_score(|policy| policy.late.floor = number("75"), 0),
        "15"
    );
    assert_eq!(
        late_score(|policy| policy.late.grace_seconds = HOUR, 0),
        "16"
    );
    assert_eq!(late_score(|policy| policy.late.unit_seconds = HOUR, 0), "0");
    assert_eq!(late_score(|_| {}, 2 * DAY), "18");
}

#[test]
fn slip_days_go_in_order_of_due_date_and_not_to_excused_work() {
    let Example {
        mut policy,
        mut work,
    } = Example::dropping(0, "10/10 10/10 excused/10");
    policy.late.percent = number("10");
    policy.slip_days = 1;
    let due_dates = ["2026-09-20", "2026-09-10", "2026-09-01"];
    for (index, due) in due_dates.into_iter().enumerate() {
        policy.assignments[index].due = due.parse().ok();
        work[index].late_seconds = 1;
    }

    let record = record_of(&work);
    let grading = Grading::new(&policy, &record);
    let counted = [0, 1].map(|index| grading.adjusted(index).to_string());
    assert_eq!(counted, ["9", "10"]);
}

fn curve(kind: CurveKind, amount: &str) -> CurveRule {
    let amount = amount.parse().unwrap();
    CurveRule { kind, amount }
}

#[test]
fn curves_follow_one_another_and_are_exact() {
    let scores = ["10", "20", "30"].map(number);
    let possible = number("50");

    let added = curves::fit(None, curve(CurveKind::Add, "10"), possible, &scores);
    let to_mean = curve(CurveKind::Mean, "80%");
    let scaled = curves::fit(Some(added), to_mean, possible, &scores);
    let eighty_thirds = Exact::new(80.into(), 3.into());
    assert_eq!(scaled.apply(&exact::whole(10)), eighty_thirds);

    let topped = curves::fit(None, curve(CurveKind::Top, "100%"), possible, &scores);
    assert_eq!(topped.apply(&exact::whole(30)), exact::whole(50));
}

#[test]
fn what_is_needed_is_enough_and_a_hundredth_less_is_not() {
    let example = Example::dropping(1, "30/50 41/50 9/10 ungraded/70 ungraded/20");
    let outlook = Outlook::new(&example.policy, &record_of(&example.work), Span::Course);
    let target = number("87");
    let Need::Percent(needed) = outlook.need(target) else {
        panic!("87 is within reach")
    };
    let a_hundredth_less = Decimal::from_millionths(needed.millionths() - 10_000);

    assert!(outlook.grade_with(needed) >= Some(target));
    assert!(outlook.grade_with(a_hundredth_less) < Some(target));
    assert_eq!(outlook.need(number("50")), Need::Secured);
    assert_eq!(outlook.need(number("99")), Need::OutOfReach);
}

#[test]
fn statistics_agree_with_a_spreadsheet() {
    let scores = ["2", "4", "4", "4", "5", "5", "7", "9"].map(number);
    let summary = stats::summary(&scores).unwrap();
    assert_eq!(summary.mean, number("5"));
    assert_eq!(summary.deviation, Some(number("2.14")));
    assert_eq!(summary.quartiles, ["4", "4.5", "5.5"].map(number));

    let bins = stats::histogram(&scores, number("9"));
    assert_eq!(bins, [0, 0, 1, 0, 3, 2, 0, 1, 0, 1]);
}

#[test]
fn a_scale_needs_distinct_steps_down_to_zero() {
    let scale = Scale::read("F:0, B 80, A=90%").unwrap();
    assert_eq!(scale.letter(number("120")), "A");

    for text in ["A=90 B=80", "A=90 B=90 F=0", "A=90 a=80 F=0", "A", ""] {
        assert!(Scale::read(text).is_err(), "{text}");
    }
}
