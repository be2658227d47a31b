//! `freq compare`.

use std::cmp::Ordering;
use std::path::Path;

use super::chart::{self, Chart};
use super::count;
use super::table::{View, item_column, percent};
use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::report::{Cell, Column, Report, Tone, bar, row};
use crate::subjects::freq::language::{self, Language, Nearest};
use crate::subjects::freq::{Accents, Counts, Tally, Unit, sql};

const BAR_WIDTH: usize = 14;
/// A longer name is not used as a heading.
const WIDEST_HEADING: usize = 12;

#[derive(clap::Args)]
pub struct Compare {
    /// A stored report, or a file
    #[arg(value_name = "REPORT|FILE")]
    text: String,
    /// Another, or English, Spanish, French or German (default: the nearest of those)
    #[arg(value_name = "REPORT|LANGUAGE|FILE")]
    other: Option<String>,
    #[arg(
        long = "with",
        alias = "language",
        value_name = "REPORT|LANGUAGE|FILE",
        hide = true,
        conflicts_with = "other"
    )]
    flagged: Option<String>,
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    reading: ReadingFlags,
}

struct Side {
    name: String,
    tally: Tally,
    accents: Accents,
    /// A language has none.
    nearest: Option<Nearest>,
}

impl Side {
    fn of_language(language: Language, unit: Unit) -> Result<Self> {
        let tally = language.profile(unit, Accents::Kept).ok_or_else(|| {
            Error::new(format!(
                "there are no figures for {} {}",
                language.name(),
                unit.plural()
            ))
            .hint("compare letters or bigrams, or give a second report")
        })?;
        Ok(Self {
            name: language.name().into(),
            tally,
            accents: Accents::Kept,
            nearest: None,
        })
    }

    /// A user's own report hides a language of the same name.
    fn named(session: &mut Session, typed: &str, args: &Compare) -> Result<Self> {
        let unit = args.view.by;
        let stored = session.read(|db| sql::versions(db, typed))?.pop();
        let (name, counts) = match (stored, Language::named(typed)) {
            (None, Some(language)) => return Self::of_language(language, unit),
            (None, None) if Path::new(typed).exists() || typed == "-" => {
                let (files, reading) = ([typed.into()], args.reading.reading());
                let (_, counts) =
                    count::count(session, &files, &args.view, &reading, &mut |_| Ok(()))?;
                (count::default_name(&files), counts)
            }
            _ => session.read(|db| {
                let stored = sql::find(db, typed)?;
                let is_needed = |&other: &Unit| {
                    other == unit || (other <= Unit::Bigrams && stored.total(other).is_some())
                };
                let tallies = Unit::ALL
                    .into_iter()
                    .filter(is_needed)
                    .map(|unit| sql::tally(db, &stored, unit));
                Ok((
                    stored.label(),
                    Counts {
                        accents: stored.accents,
                        tallies: tallies.collect::<Result<_>>()?,
                    },
                ))
            })?,
        };
        let (accents, nearest) = (counts.accents, Some(Nearest::to(&counts)));
        let tally = counts.of(unit).filter(|tally| tally.total() > 0).cloned();
        let tally = tally
            .ok_or_else(|| Error::new(format!("{name} has no {} to compare", unit.plural())))?;
        Ok(Self {
            name,
            tally,
            accents,
            nearest,
        })
    }

    fn verdict(&self) -> Option<String> {
        let name = &self.name;
        Some(match self.nearest? {
            Nearest::Like(language) => {
                format!("The nearest language to {name} is {}.", language.name())
            }
            Nearest::FarFrom(language) => format!(
                "The nearest language to {name} is {}, but it is not near.\nIt may be in another language, or in cipher.",
                language.name()
            ),
            Nearest::TooShort => {
                format!("There are too few letters in {name} to tell its language.")
            }
        })
    }
}

pub fn run(session: &mut Session, args: &Compare) -> Result<()> {
    chart::refuse_other_pictures(session)?;
    let (unit, one) = (args.view.by, Side::named(session, &args.text, args)?);
    let other = match args.other.as_ref().or(args.flagged.as_ref()) {
        Some(typed) => Side::named(session, typed, args)?,
        None => Side::of_language(
            one.nearest
                .and_then(Nearest::language)
                .unwrap_or(Language::English),
            unit,
        )?,
    };
    // Like is set beside like: if either has lost its accents, both do.
    let folds = [args.view.accents(), one.accents, other.accents].contains(&Accents::Folded);
    let sides = [one, other].map(|side| {
        if folds {
            Side {
                tally: side.tally.folded(),
                ..side
            }
        } else {
            side
        }
    });
    let [one, other] = &sides;

    let shares = |[a, b]: [u64; 2]| [one.tally.share(a), other.tally.share(b)];
    let mut rows = language::side_by_side(&one.tally, &other.tally);
    if unit != Unit::Letters || args.view.top.is_some() {
        rows.sort_by(|a, b| {
            shares(b.1)
                .partial_cmp(&shares(a.1))
                .unwrap_or(Ordering::Equal)
        });
        rows.truncate(args.view.top.unwrap_or(usize::MAX));
    }
    if chart::is_wanted(session) {
        sides
            .iter()
            .filter_map(Side::verdict)
            .for_each(|verdict| session.tell(verdict));
        let rows = rows
            .into_iter()
            .map(|(item, counts)| (item, shares(counts).to_vec()))
            .collect();
        return Chart {
            unit,
            series: vec![&one.name, &other.name],
            rows,
        }
        .save(session, &args.view);
    }

    let mut report = empty_report(&sides, unit);
    let most = rows
        .iter()
        .flat_map(|&(_, counts)| shares(counts))
        .fold(f64::MIN_POSITIVE, f64::max);
    let nearest = one.nearest.and_then(Nearest::language).map(Language::name);
    for (item, counts) in rows {
        let [share, other_share] = shares(counts);
        let difference = (share - other_share) * 100.0;
        report.push(row![
            item,
            counts[0],
            percent(share),
            bar(share / most, BAR_WIDTH),
            &other.name,
            percent(other_share),
            bar(other_share / most, BAR_WIDTH),
            Cell::rounded(difference, 2).shown_as(format!("{difference:+.2}")),
            nearest
        ]);
    }
    let distance = language::distance(&one.tally, &other.tally) * 100.0;
    report.note(format!(
        "To match, {distance:.1}% of the {} would have to change.",
        unit.plural()
    ));
    sides
        .iter()
        .filter_map(Side::verdict)
        .for_each(|verdict| report.note(verdict));
    session.show(report)
}

fn empty_report([one, other]: &[Side; 2], unit: Unit) -> Report {
    let heading = |side: &Side, otherwise: &str| {
        if side.name.chars().count() <= WIDEST_HEADING {
            side.name.clone()
        } else {
            otherwise.to_owned()
        }
    };
    // `First` would read oddly beside `English`.
    let first = if other.name.chars().count() <= WIDEST_HEADING {
        "Share"
    } else {
        "First"
    };
    Report::new([
        item_column(unit),
        Column::new("frequency")
            .also_called("count")
            .highest_first()
            .for_programs(),
        Column::new("share")
            .headed(heading(one, first))
            .highest_first(),
        Column::new("bar")
            .headed("")
            .for_people()
            .toned(Tone::Accent),
        Column::new("other").for_programs(),
        Column::new("other_share")
            .headed(heading(other, "Second"))
            .highest_first(),
        Column::new("other_bar")
            .headed("")
            .for_people()
            .toned(Tone::Caution),
        Column::new("difference").headed("Gap").highest_first(),
        Column::new("nearest_language").for_programs(),
    ])
    .titled(format!("{} beside {}", one.name, other.name))
}
