//! The flags that choose a tally and how much of it is shown.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::subjects::freq::model::{Accents, Tally, Unit};

#[derive(clap::Args)]
pub struct TallyView {
    /// What to count
    #[arg(long, value_name = "UNIT", default_value = "letters")]
    #[arg(ignore_case = true, value_parser = unit_parser())]
    pub by: Unit,
    /// Count É as E
    #[arg(long)]
    fold: bool,
    /// Only the N most frequent
    #[arg(long, value_name = "N")]
    pub top: Option<usize>,
}

fn unit_parser() -> impl TypedValueParser<Value = Unit> {
    let values = Unit::ALL.map(|unit| PossibleValue::new(unit.plural()).alias(unit.singular()));
    PossibleValuesParser::new(values).try_map(|name| Unit::named(&name).ok_or("it is not a unit"))
}

impl TallyView {
    pub fn accents(&self) -> Accents {
        if self.fold {
            Accents::Folded
        } else {
            Accents::Kept
        }
    }

    /// The items to show, with their counts.
    pub fn rows<'a>(&self, tally: &'a Tally) -> Vec<(&'a str, u64)> {
        match self.top {
            Some(top) => tally.by_count().into_iter().take(top).collect(),
            None => tally.in_usual_order(),
        }
    }
}
