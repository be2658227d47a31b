//! The demo's sample school: last year, closed and archived, and this year as far as today.

use chrono::{Datelike, Days, NaiveDate};

use super::book::{load_calendar, load_marks};
use super::edit::categories::{self, CategoryEdit};
use super::edit::copying::{self, Copied};
use super::edit::terms::{self, TermEdit};
use super::edit::{assignments, closing, courses, marks, roster};
use super::model::{Assignment, Course, Due, Person, Remark, SchoolYear, ScorePlace, Student};
use super::rules::Marks;
use super::sql;
use crate::base::clock;
use crate::base::dates::Moment;
use crate::base::decimal::Decimal;
use crate::base::error::{Notices, Result};
use crate::store::Tx;

const OLDER_PUPILS: [&str; 6] = ["Ivy", "Jon", "Kai", "Lea", "Max", "Noor"];
const YOUNGER_PUPILS: [&str; 6] = ["Oli", "Pia", "Quinn", "Rosa", "Sam", "Tess"];

/// Each with the month in which it starts, counted from the January before the school year.
const QUARTERS: [(&str, u32); 4] = [("Q1", 9), ("Q2", 11), ("Q3", 14), ("Q4", 16)];
const MONTH_AFTER_THE_LAST: u32 = 19;
const COMBINED_TERMS: [(&str, [&str; 2]); 3] = [
    ("S1", ["Q1=50", "Q2=50"]),
    ("S2", ["Q3=50", "Q4=50"]),
    ("Year", ["S1=50", "S2=50"]),
];

/// Every quarter has these, each with its points and the days into the quarter when it is due.
const WORK: [(&str, i32, u64); 5] = [
    ("HW 1", 10, 7),
    ("Lab", 20, 17),
    ("HW 2", 10, 28),
    ("Quiz", 25, 38),
    ("Test", 50, 52),
];
const DAYS_OF_NOTICE: Days = Days::new(14);

pub fn add_school(tx: &Tx<'_>) -> Result<()> {
    let today = clock::today();
    let this_year = today.year() - i32::from(today.month() < QUARTERS[0].1);
    let mut school = School {
        tx,
        today,
        notices: Notices::default(),
    };

    let model = courses::add_in_year(tx, "Science 7", Some(SchoolYear(this_year - 1)))?;
    school.set_policy(&model, this_year - 1)?;
    let mut classes = vec![(model.clone(), OLDER_PUPILS)];
    for (name, year, pupils) in [
        ("Maths 7", this_year - 1, OLDER_PUPILS),
        ("Science 7", this_year, YOUNGER_PUPILS),
        ("Science 8", this_year, OLDER_PUPILS),
        ("Maths 8", this_year, OLDER_PUPILS),
    ] {
        let class = courses::add_in_year(tx, name, Some(SchoolYear(year)))?;
        copying::copy(tx, &model, &class, Copied::Policy, &mut school.notices)?;
        classes.push((class, pupils));
    }

    for (class, pupils) in &classes {
        school.teach(class, pupils)?;
        if class.year < Some(SchoolYear(this_year)) {
            courses::set_archived(tx, class, true)?;
        }
    }
    Ok(())
}

struct School<'a> {
    tx: &'a Tx<'a>,
    today: NaiveDate,
    /// Nobody reads them.
    notices: Notices,
}

impl School<'_> {
    fn set_policy(&mut self, class: &Course, year: i32) -> Result<()> {
        for (position, (name, month)) in QUARTERS.into_iter().enumerate() {
            let next_month = QUARTERS
                .get(position + 1)
                .map_or(MONTH_AFTER_THE_LAST, |next| next.1);
            let edit = TermEdit {
                first_day: Some(first_of(year, month)),
                last_day: Some(first_of(year, next_month).and_then(|day| day.pred_opt())),
                parts: Vec::new(),
            };
            terms::add(self.tx, class, name, &edit, &mut self.notices)?;
        }
        for (name, parts) in COMBINED_TERMS {
            let edit = TermEdit {
                first_day: None,
                last_day: None,
                parts: parts.map(String::from).into(),
            };
            terms::add(self.tx, class, name, &edit, &mut self.notices)?;
        }
        for (name, weight, pattern) in [("Homework", 30, "hw*,lab"), ("Tests", 70, "quiz,test")] {
            let edit = CategoryEdit {
                weight: Some(Some(Decimal::whole(weight))),
                pattern: Some(Some(pattern.into())),
                drop_lowest: None,
                drop_highest: None,
                within: None,
            };
            categories::add(self.tx, class, name, &edit, &mut self.notices)?;
        }
        for setting in ["check+=100", "check=85", "check-=70", "abs=missing"] {
            marks::set(
                self.tx,
                class,
                &[marks::read_setting(setting)?],
                &mut self.notices,
            )?;
        }
        Ok(())
    }

    fn teach(&mut self, class: &Course, pupils: &[&str]) -> Result<()> {
        let mut students = Vec::new();
        for first_name in pupils {
            let new = Student {
                person: sample_pupil(first_name),
                ..Student::default()
            };
            students.push(roster::add(self.tx, class, new, &mut self.notices)?);
        }

        let marks = load_marks(self.tx, class)?;
        for term in load_calendar(self.tx, class)?.terms() {
            let Some(days) = term.days() else {
                continue;
            };
            for (title, points, days_in) in WORK {
                let due = days.first + Days::new(days_in);
                if due <= self.today + DAYS_OF_NOTICE {
                    let assignment = self.set_work(class, title, points, due)?;
                    if due < self.today {
                        self.mark_work(&students, &assignment, &marks)?;
                    }
                }
            }
            if days.last < self.today {
                let praise = Remark {
                    overridden: None,
                    comment: Some("Asks good questions".into()),
                };
                let praised = &students[term.id.0 as usize % students.len()];
                sql::term_grades::put_remark(self.tx, praised.id, term.id, &praise)?;
            }
        }
        self.close_past_terms(class)
    }

    fn set_work(
        &mut self,
        class: &Course,
        title: &str,
        points: i32,
        date: NaiveDate,
    ) -> Result<Assignment> {
        let new = Assignment {
            points: Decimal::whole(points),
            due: Some(Due(Moment { date, time: None })),
            ..Assignment::titled(title)
        };
        assignments::add(self.tx, class, new, &mut self.notices)
    }

    fn mark_work(
        &self,
        students: &[Student],
        assignment: &Assignment,
        marks: &Marks,
    ) -> Result<()> {
        for (seat, student) in (0..).zip(students) {
            let typed = made_up_score(assignment, seat);
            let mut stored = sql::scores::at(self.tx, ScorePlace::new(student.id, assignment.id))?;
            stored.set_work(marks.read_score(assignment, &typed)?.late_by(0), self.tx);
            sql::scores::put(self.tx, &stored)?;
        }
        Ok(())
    }

    /// Each as if on its last day.
    fn close_past_terms(&mut self, class: &Course) -> Result<()> {
        let calendar = load_calendar(self.tx, class)?;
        for term in calendar.terms() {
            if let Some(last_day) = calendar.last_day(term.id).filter(|&day| day < self.today) {
                closing::close(self.tx, class, &term.name, None, &mut self.notices)?;
                let mut closed = term.clone();
                closed.closed_on = Some(last_day);
                sql::terms::update(self.tx, &closed)?;
            }
        }
        Ok(())
    }
}

fn first_of(year: i32, month: u32) -> Option<NaiveDate> {
    let months_before = month - 1;
    NaiveDate::from_ymd_opt(year + months_before as i32 / 12, months_before % 12 + 1, 1)
}

/// The id is the same in every class, so that each pupil is known as one person.
fn sample_pupil(first_name: &str) -> Person {
    let initial = first_name.bytes().next().unwrap_or_default();
    Person {
        school_id: Some(format!("S{:03}", initial - b'A' + 1)),
        ..Person::of_parts(first_name, "Sample")
    }
}

/// Varied, and the same on every run.
fn made_up_score(assignment: &Assignment, seat: i64) -> String {
    let luck = (assignment.id.0 * 37 + seat * 11 + assignment.id.0 * seat * 7) % 23;
    let percent = (92 - seat * 5 % 23 + luck - 14).min(100);
    match (assignment.title.as_str(), percent) {
        ("HW 2", _) if luck == 0 => "abs".into(),
        ("HW 1" | "HW 2", 90..) => "check+".into(),
        ("HW 1" | "HW 2", 75..) => "check".into(),
        ("HW 1" | "HW 2", _) => "check-".into(),
        ("Lab", 90..) => "A".into(),
        ("Lab", 80..) => "B+".into(),
        ("Lab", _) => "C+".into(),
        _ => format!("{}%", percent - percent % 2),
    }
}
