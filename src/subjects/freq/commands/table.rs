//! A tally as a table or a chart, with the flags that shape it.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::chart::Chart;
use crate::base::error::Result;
use crate::base::names::{counted, grouped};
use crate::cli::Session;
use crate::report::{Cell, Column, Report, Tone, bar, row};
use crate::subjects::freq::{Accents, Tally, Unit};

const BAR_WIDTH: usize = 30;

#[derive(clap::Args)]
pub struct View {
    /// What to count
    #[arg(long, value_name = "UNIT", default_value = "letters", ignore_case = true, value_parser = unit_parser())]
    pub by: Unit,
    /// Count É as E
    #[arg(long)]
    fold: bool,
    /// Only the N most frequent
    #[arg(long, value_name = "N")]
    pub top: Option<usize>,
}

fn unit_parser() -> impl TypedValueParser<Value = Unit> {
    PossibleValuesParser::new(
        Unit::ALL.map(|unit| PossibleValue::new(unit.plural()).alias(unit.singular())),
    )
    .try_map(|name| Unit::named(&name).ok_or("it is not a unit"))
}

impl View {
    pub fn accents(&self) -> Accents {
        if self.fold {
            Accents::Folded
        } else {
            Accents::Kept
        }
    }

    fn rows<'a>(&self, tally: &'a Tally) -> Vec<(&'a str, u64)> {
        match self.top {
            Some(top) => tally.by_count().into_iter().take(top).collect(),
            None => tally.in_usual_order(),
        }
    }
}

pub fn item_column(unit: Unit) -> Column {
    let key = if matches!(unit, Unit::Bigrams | Unit::Trigrams) {
        "gram"
    } else {
        unit.singular()
    };
    Column::new(key).also_called("item")
}

/// A share from 0 to 1, as a percentage.
pub fn percent(share: f64) -> Cell {
    Cell::rounded(share * 100.0, 2).shown_as(format!("{:.2}%", share * 100.0))
}

pub fn report(tally: &Tally, view: &View) -> Report {
    let unit = tally.unit();
    let mut report = Report::new([
        item_column(unit),
        Column::new("frequency")
            .also_called("count")
            .highest_first(),
        Column::new("share").highest_first(),
        Column::new("bar")
            .headed("")
            .for_people()
            .toned(Tone::Accent),
    ])
    .when_empty(format!("There are no {}.", unit.plural()));
    let most = tally
        .by_item()
        .map(|(_, count)| count)
        .max()
        .unwrap_or(0)
        .max(1);
    report.extend(view.rows(tally).into_iter().map(|(item, count)| {
        row![
            item,
            count,
            percent(tally.share(count)),
            bar(count as f64 / most as f64, BAR_WIDTH)
        ]
    }));
    if let (Some(coincidence), Some(entropy)) = (tally.coincidence(), tally.entropy()) {
        let (total, different) = (
            counted(tally.total(), unit.singular()),
            grouped(tally.different()),
        );
        report.note(format!("{total}, {different} different."));
        report.note(format!(
            "Index of coincidence {coincidence:.4}. Entropy {entropy:.2} bits a {}.",
            unit.singular()
        ));
    }
    report
}

pub fn save_chart(session: &mut Session, name: &str, tally: &Tally, view: &View) -> Result<()> {
    let rows = view
        .rows(tally)
        .into_iter()
        .map(|(item, count)| (item, vec![tally.share(count)]))
        .collect();
    Chart {
        unit: tally.unit(),
        series: vec![name],
        rows,
    }
    .save(session, view)
}
