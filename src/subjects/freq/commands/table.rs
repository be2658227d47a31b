//! A tally as a table.

use super::view::TallyView;
use crate::base::names::{counted, grouped};
use crate::report::{Cell, Column, Report, Tone, bar, row};
use crate::subjects::freq::model::{Tally, Unit};

const BAR_WIDTH: usize = 30;

pub fn item_column(unit: Unit) -> Column {
    let key = match unit {
        Unit::Bigrams | Unit::Trigrams => "gram",
        Unit::Letters | Unit::Words => unit.singular(),
    };
    Column::new(key).also_called("item")
}

pub fn frequency_column() -> Column {
    Column::new("frequency")
        .also_called("count")
        .highest_first()
}

pub fn bar_column(key: &str, tone: Tone) -> Column {
    Column::new(key).headed("").for_people().toned(tone)
}

/// A share from 0 to 1, as a percentage.
pub fn percent_cell(share: f64) -> Cell {
    let percent = share * 100.0;
    Cell::rounded(percent, 2).shown_as(format!("{percent:.2}%"))
}

pub fn tally_table(tally: &Tally, view: &TallyView) -> Report {
    let unit = tally.unit();
    let mut table = Report::new([
        item_column(unit),
        frequency_column(),
        Column::new("share").highest_first(),
        bar_column("bar", Tone::Accent),
    ])
    .when_empty(format!("There are no {}.", unit.plural()));

    let full_bar = tally.highest_count().max(1) as f64;
    for (item, count) in view.rows(tally) {
        let share = percent_cell(tally.share(count));
        let bar = bar(count as f64 / full_bar, BAR_WIDTH);
        table.push(row![item, count, share, bar]);
    }

    if let Some(coincidence) = tally.coincidence()
        && let Some(entropy) = tally.entropy()
    {
        let item = unit.singular();
        let total = counted(tally.total(), item);
        let different = grouped(tally.different());
        table.note(format!("{total}, {different} different."));
        table.note(format!(
            "Index of coincidence {coincidence:.4}. Entropy {entropy:.2} bits a {item}."
        ));
    }
    table
}
