//! Made-up school years, against the manual's rules worked out here in another way.

use num_rational::Ratio;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::desk_after;

type Fraction = Ratio<i128>;

const PERIODS: [(&str, &str); 3] = [("Q1", "2026-09"), ("Q2", "2026-10"), ("Q3", "2026-11")];
const COMBINED: [(&str, [(&str, i128); 2]); 2] = [
    ("S1", [("Q1", 1), ("Q2", 2)]),
    ("Year", [("S1", 65), ("Q3", 35)]),
];
const CATEGORIES: [(&str, i128); 2] = [("Homework", 30), ("Tests", 70)];
/// Each with what it is worth, in half percents.
const MARKS: [(&str, i128); 3] = [("check", 170), ("B+", 177), ("missing", 0)];

struct Task {
    period: &'static str,
    category: &'static str,
    points: i128,
    typed: String,
    /// A percent, of which no more than 80 counts.
    retake: Option<i128>,
}

impl Task {
    fn made_up(random: &mut Xoshiro256PlusPlus) -> Self {
        let points = *[10, 25, 80].choose(random).unwrap();
        let words = ["ungraded", "excused", "check", "B+", "missing"];
        let typed = match words.get(random.random_range(0..12)) {
            Some(word) => word.to_string(),
            None => random.random_range(0..=points).to_string(),
        };
        let may_be_retaken = typed != "ungraded" && typed != "excused";
        Self {
            period: PERIODS.choose(random).unwrap().0,
            category: CATEGORIES.choose(random).unwrap().0,
            points,
            retake: (may_be_retaken && random.random_bool(0.2))
                .then(|| random.random_range(0..100)),
            typed,
        }
    }

    /// None if it is left out.
    fn earned(&self, basis: &str) -> Option<Fraction> {
        let first = match (self.typed.as_str(), basis) {
            ("excused", _) | ("ungraded", "current") => return None,
            ("ungraded", _) => 0.into(),
            (typed, _) => match MARKS.iter().find(|(mark, _)| *mark == typed) {
                Some((_, halves)) => Fraction::new(halves * self.points, 200),
                None => typed.parse().unwrap(),
            },
        };
        let retake = self
            .retake
            .map(|percent| Fraction::new(percent.min(80) * self.points, 100));
        Some(first.max(retake.unwrap_or_default()))
    }
}

fn rounded_mean(parts: Vec<(i128, Fraction)>) -> Option<Fraction> {
    let weight: i128 = parts.iter().map(|(weight, _)| weight).sum();
    let sum: Fraction = parts.iter().map(|(weight, percent)| percent * weight).sum();
    (weight > 0).then(|| (sum / weight * 100).round() / 100)
}

fn percent(tasks: &[Task], term: &str, basis: &str) -> Option<Fraction> {
    let mut parts = Vec::new();
    if let Some((_, made_of)) = COMBINED.iter().find(|(name, _)| *name == term) {
        for &(part, weight) in made_of {
            parts.extend(percent(tasks, part, basis).map(|percent| (weight, percent)));
        }
        return rounded_mean(parts);
    }
    for (category, weight) in CATEGORIES {
        let mut earned = Fraction::default();
        let mut possible = 0;
        for task in tasks {
            if (task.period, task.category) == (term, category)
                && let Some(points) = task.earned(basis)
            {
                earned += points;
                possible += task.points;
            }
        }
        if possible > 0 {
            parts.push((weight, earned * 100 / possible));
        }
    }
    rounded_mean(parts)
}

fn script_for(tasks: &[Task]) -> String {
    let mut lines = vec!["student add Ann\nmark set check=85".to_owned()];
    for (name, month) in PERIODS {
        lines.push(format!(
            "term add {name} --from {month}-01 --until {month}-28"
        ));
    }
    for (name, [(first, first_weight), (second, second_weight)]) in COMBINED {
        lines.push(format!(
            "term add {name} {first}={first_weight} {second}={second_weight}"
        ));
    }
    for (name, weight) in CATEGORIES {
        lines.push(format!("category add {name} --weight {weight}"));
    }
    for (number, task) in tasks.iter().enumerate() {
        let Task {
            period,
            category,
            points,
            typed,
            ..
        } = task;
        lines.push(format!(
            "assignment add W{number} --points {points} --category {category} --term {period}"
        ));
        lines.push(format!("grade set Ann W{number} {typed}"));
        if let Some(percent) = task.retake {
            lines.push(format!("grade retake Ann W{number} {percent}% --cap 80%"));
        }
    }
    lines.join("\n")
}

fn hundredths(value: &Value) -> Option<i128> {
    Some((value.as_f64()? * 100.0).round() as i128)
}

#[test]
fn reports_and_sql_agree_with_plain_arithmetic_in_every_term() {
    for seed in 0..6 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let tasks: Vec<Task> = (0..2 + seed * 3)
            .map(|_| Task::made_up(&mut random))
            .collect();
        let desk = desk_after(&script_for(&tasks));

        let in_sql = desk.rows(r#"sql "select * from course_grades""#);
        assert_eq!(in_sql.len(), PERIODS.len() + COMBINED.len() + 1);
        for row in in_sql {
            let term = row["term"].as_str();
            let reported = &desk.rows(&format!("grade report --term {}", term.unwrap_or("all")))[0];
            for basis in ["current", "final"] {
                let expected = percent(&tasks, term.unwrap_or("Year"), basis);
                let expected = expected.map(|percent| (percent * 100).to_integer());
                assert_eq!(
                    hundredths(&row[basis]),
                    expected,
                    "seed {seed}, {term:?}, {basis}"
                );
                assert_eq!(hundredths(&reported[basis]), expected);
                let letter = format!("{basis}_letter");
                assert_eq!(row[&letter], reported[&letter]);
            }
        }
    }
}
