//! The answers of several courses to one question, shown as one table or one file of pages.

use std::iter::repeat_n;

use crate::base::error::Result;
use crate::cli::Session;
use crate::report::{Cell, Column, Report};
use crate::subjects::grades::card::CardBatch;
use crate::subjects::grades::formats::export::html;
use crate::subjects::grades::model::Course;

#[derive(Default)]
pub struct Gathering {
    /// The one that is being asked.
    course: Option<Course>,
    reports: Vec<(Course, Report)>,
    pages: Vec<CardBatch>,
}

impl Gathering {
    pub fn turn_to(mut self, course: &Course) -> Self {
        self.course = Some(course.clone());
        self
    }

    pub fn add_report(&mut self, report: Report) {
        if let Some(course) = self.course.take() {
            self.reports.push((course, report));
        }
    }

    pub fn add_pages(&mut self, batch: CardBatch) {
        self.pages.push(batch);
    }

    /// People see the course first. Programs get it last, after the columns that they know.
    pub fn show(self, session: &mut Session) -> Result<()> {
        if !self.pages.is_empty() {
            return session.write_result(|out| html::write(&self.pages, out));
        }
        let parts = self.reports.iter();
        let parts: Vec<_> = parts
            .map(|(course, report)| (course.label.as_str(), report))
            .collect();
        let mut report = Report::stacked(&parts);
        let labels = self.for_each_row(|course| Cell::from(&course.label));
        let names = self.for_each_row(|course| Cell::from(&course.name));
        let years = self.for_each_row(|course| Cell::from(course.year.map(|year| year.0)));
        report.insert_column(0, Column::new("course").for_people(), labels);
        report.insert_column(usize::MAX, Column::new("course").for_programs(), names);
        report.insert_column(usize::MAX, Column::new("year").for_programs(), years);
        session.show(report)
    }

    fn for_each_row(&self, cell_of: fn(&Course) -> Cell) -> impl Iterator<Item = Cell> {
        let parts = self.reports.iter();
        parts.flat_map(move |(course, report)| repeat_n(cell_of(course), report.row_count()))
    }
}
