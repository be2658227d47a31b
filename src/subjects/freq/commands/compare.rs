//! `freq compare`.

use std::path::{Path, PathBuf};

use super::chart;
use super::count::count_paths;
use super::drawing::{BarChart, BarGroup};
use super::table::{bar_column, frequency_column, item_column, percent_cell};
use super::view::TallyView;
use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::report::{Cell, Column, Report, Tone, bar, row};
use crate::subjects::freq::count::{default_name, no_echo};
use crate::subjects::freq::model::{Accents, Counts, Tally, Unit};
use crate::subjects::freq::reports;
use crate::subjects::freq::rules::accents::with_accents;
use crate::subjects::freq::rules::compare::{ComparedItem, distance, side_by_side};
use crate::subjects::freq::rules::language::{Language, NearestLanguage};

const BAR_WIDTH: usize = 14;
/// A longer name is not used as a heading.
const WIDEST_HEADING: usize = 12;

#[derive(clap::Args)]
pub struct CompareArgs {
    /// A stored report, or a file
    #[arg(value_name = "REPORT|FILE")]
    text: String,
    /// Another, or English, Spanish, French or German (default: the nearest of those)
    #[arg(value_name = "REPORT|LANGUAGE|FILE")]
    other: Option<String>,
    // The same as `other`, for those who expect a flag.
    #[arg(long, alias = "language", value_name = "REPORT|LANGUAGE|FILE")]
    #[arg(hide = true, conflicts_with = "other")]
    with: Option<String>,
    #[command(flatten)]
    view: TallyView,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(session: &mut Session, args: &CompareArgs) -> Result<()> {
    let view = &args.view;
    let mut one = find_side(session, &args.text, args)?;
    let mut other = match args.other.as_ref().or(args.with.as_ref()) {
        Some(typed) => find_side(session, typed, args)?,
        None => {
            let language = one.nearest_language().unwrap_or(Language::English);
            ComparedSide::of_language(language, view.by)?
        }
    };

    // If either side has lost its accents, both must.
    if [view.accents(), one.accents, other.accents].contains(&Accents::Folded) {
        one.tally = with_accents(one.tally, Accents::Folded);
        other.tally = with_accents(other.tally, Accents::Folded);
    }

    let comparison = Comparison::new(&one, &other, view);
    if chart::is_wanted(session) {
        for verdict in comparison.language_verdicts() {
            session.tell(verdict);
        }
        return chart::save(session, comparison.chart(), view);
    }
    session.show(comparison.table())
}

/// A user's own report hides a language of the same name, and a language hides a file.
fn find_side(session: &mut Session, typed: &str, args: &CompareArgs) -> Result<ComparedSide> {
    let unit = args.view.by;
    let is_stored = session.read(|db| reports::named(db, typed))?.is_some();
    if !is_stored {
        if let Some(language) = Language::named(typed) {
            return ComparedSide::of_language(language, unit);
        }
        if typed == "-" || Path::new(typed).exists() {
            let paths = [PathBuf::from(typed)];
            let text = count_paths(session, &paths, &args.view, &args.reading, &mut no_echo)?;
            return ComparedSide::of_text(default_name(&paths), &text.counts, unit);
        }
    }
    session.read(|db| {
        let report = reports::find(db, typed)?;
        let counts = reports::counts_to_compare(db, &report, unit)?;
        ComparedSide::of_text(report.label(), &counts, unit)
    })
}

/// A text or a language.
struct ComparedSide {
    name: String,
    tally: Tally,
    accents: Accents,
    /// A language has none.
    nearest: Option<NearestLanguage>,
}

impl ComparedSide {
    fn of_language(language: Language, unit: Unit) -> Result<Self> {
        let name = language.name();
        let Some(tally) = language.profile(unit, Accents::Kept) else {
            let error = Error::new(format!("there are no figures for {name} {}", unit.plural()));
            return Err(error.hint("compare letters or bigrams, or give a second report"));
        };
        Ok(Self {
            name: name.to_owned(),
            tally,
            accents: Accents::Kept,
            nearest: None,
        })
    }

    fn of_text(name: String, counts: &Counts, unit: Unit) -> Result<Self> {
        let Some(tally) = counts.of(unit).filter(|tally| tally.total() > 0) else {
            let items = unit.plural();
            return Err(Error::new(format!("{name} has no {items} to compare")));
        };
        Ok(Self {
            name,
            tally: tally.clone(),
            accents: counts.accents,
            nearest: Some(NearestLanguage::to(counts)),
        })
    }

    fn nearest_language(&self) -> Option<Language> {
        self.nearest?.language()
    }

    fn language_verdict(&self) -> Option<String> {
        let name = &self.name;
        Some(match self.nearest? {
            NearestLanguage::Like(language) => {
                format!("The nearest language to {name} is {}.", language.name())
            }
            NearestLanguage::FarFrom(language) => format!(
                "The nearest language to {name} is {}, but it is not near.\n\
                 It may be in another language, or in cipher.",
                language.name()
            ),
            NearestLanguage::TooShort => {
                format!("There are too few letters in {name} to tell its language.")
            }
        })
    }

    /// Its name, if that is short enough.
    fn heading(&self) -> Option<&str> {
        if self.name.chars().count() > WIDEST_HEADING {
            return None;
        }
        Some(&self.name)
    }
}

struct Comparison<'a> {
    unit: Unit,
    one: &'a ComparedSide,
    other: &'a ComparedSide,
    /// Those that are shown.
    items: Vec<ComparedItem<'a>>,
}

impl<'a> Comparison<'a> {
    fn new(one: &'a ComparedSide, other: &'a ComparedSide, view: &TallyView) -> Self {
        let mut items = side_by_side(&one.tally, &other.tally);
        if view.by != Unit::Letters || view.top.is_some() {
            items.sort_by(ComparedItem::by_frequency);
        }
        if let Some(top) = view.top {
            items.truncate(top);
        }
        Self {
            unit: view.by,
            one,
            other,
            items,
        }
    }

    fn language_verdicts(&self) -> Vec<String> {
        let sides = [self.one, self.other].into_iter();
        sides.filter_map(ComparedSide::language_verdict).collect()
    }

    fn chart(&self) -> BarChart<'_> {
        let groups = self.items.iter().map(|row| BarGroup {
            item: row.item,
            shares: vec![row.share, row.other_share],
        });
        BarChart {
            unit: self.unit,
            text_names: vec![&self.one.name, &self.other.name],
            groups: groups.collect(),
        }
    }

    fn table(&self) -> Report {
        let title = format!("{} beside {}", self.one.name, self.other.name);
        let mut table = Report::new(self.columns()).titled(title);

        let shares = self.items.iter().map(|row| row.share.max(row.other_share));
        let full_bar = shares.fold(f64::MIN_POSITIVE, f64::max);
        let nearest_language = self.one.nearest_language().map(Language::name);
        for compared in &self.items {
            let gap = (compared.share - compared.other_share) * 100.0;
            table.push(row![
                compared.item,
                compared.count,
                percent_cell(compared.share),
                bar(compared.share / full_bar, BAR_WIDTH),
                &self.other.name,
                percent_cell(compared.other_share),
                bar(compared.other_share / full_bar, BAR_WIDTH),
                Cell::rounded(gap, 2).shown_as(format!("{gap:+.2}")),
                nearest_language,
            ]);
        }

        let percent = distance(&self.one.tally, &self.other.tally) * 100.0;
        let items = self.unit.plural();
        table.note(format!(
            "To match, {percent:.1}% of the {items} would have to change."
        ));
        for verdict in self.language_verdicts() {
            table.note(verdict);
        }
        table
    }

    fn columns(&self) -> Vec<Column> {
        let heading = match self.one.heading() {
            Some(name) => name,
            // `First` would read oddly beside `English`.
            None if self.other.heading().is_some() => "Share",
            None => "First",
        };
        let other_heading = self.other.heading().unwrap_or("Second");
        vec![
            item_column(self.unit),
            frequency_column().for_programs(),
            Column::new("share").headed(heading).highest_first(),
            bar_column("bar", Tone::Accent),
            Column::new("other").for_programs(),
            Column::new("other_share")
                .headed(other_heading)
                .highest_first(),
            bar_column("other_bar", Tone::Caution),
            Column::new("difference").headed("Gap").highest_first(),
            Column::new("nearest_language").for_programs(),
        ]
    }
}
