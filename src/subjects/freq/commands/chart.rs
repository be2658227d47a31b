//! `-o chart.svg` and `-o chart.png`: saving shares as a bar chart.

use super::drawing::{BarChart, BarGroup};
use super::view::TallyView;
use crate::base::error::Result;
use crate::cli::Session;
use crate::picture::{self, Sheet, Size};
use crate::subjects::freq::model::{Tally, Unit};

/// With no --top, a chart of anything but letters has this many bars.
const USUAL_BARS: usize = 25;
const MOST_BARS: usize = 100;
const SHEET: Sheet = Sheet {
    size: Size::Longest(1200),
    background: None,
};

pub fn is_wanted(session: &Session) -> bool {
    matches!(session.output_extension().as_deref(), Some("svg" | "png"))
}

pub fn most_bars(session: &Session, view: &TallyView) -> usize {
    match view.top.or(session.row_limit()) {
        Some(asked) => asked.min(MOST_BARS),
        None if view.by == Unit::Letters => MOST_BARS,
        None => USUAL_BARS,
    }
}

/// Saves the chart of one text.
pub fn save_tally(
    session: &mut Session,
    name: &str,
    tally: &Tally,
    view: &TallyView,
) -> Result<()> {
    let mut groups = Vec::new();
    for (item, count) in view.rows(tally) {
        let shares = vec![tally.share(count)];
        groups.push(BarGroup { item, shares });
    }
    let chart = BarChart {
        unit: tally.unit(),
        text_names: vec![name],
        groups,
    };
    save(session, chart, view)
}

pub fn save(session: &mut Session, mut chart: BarChart<'_>, view: &TallyView) -> Result<()> {
    let most = most_bars(session, view);
    if chart.groups.len() > most {
        let items = chart.unit.plural();
        session.tell(format!("The chart has the first {most} {items}."));
        chart.groups.truncate(most);
    }

    let scene = chart.draw();
    let bytes = match session.output_extension().as_deref() {
        Some("png") => picture::png(&scene, SHEET)?,
        _ => picture::svg(&scene, SHEET)?.into_bytes(),
    };
    session.write_result(|out| Ok(out.write_all(&bytes)?))
}
