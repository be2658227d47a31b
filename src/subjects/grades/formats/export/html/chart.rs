//! A small chart of a student's progress: each period's grade, as its work came in.

use maud::{Markup, html};

use crate::subjects::grades::card::PeriodProgress;

const WIDTH: f64 = 300.0;
const HEIGHT: f64 = 100.0;
const LEFT: f64 = 26.0;
const RIGHT: f64 = WIDTH - 4.0;
const TOP: f64 = 6.0;
const BOTTOM: f64 = HEIGHT - 14.0;
/// In percents. The scale reaches down to here at least, so that a steady pupil's line looks so.
const HIGHEST_FLOOR: f64 = 50.0;

struct Axes {
    points: usize,
    floor: f64,
    ceiling: f64,
}

impl Axes {
    fn x(&self, point: usize) -> f64 {
        LEFT + (RIGHT - LEFT) * (point as f64 + 0.5) / self.points as f64
    }

    fn y(&self, percent: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * (percent - self.floor) / (self.ceiling - self.floor)
    }
}

fn short(number: f64) -> String {
    format!("{number:.1}")
}

/// Nothing, until there are two grades to compare.
pub(super) fn chart(periods: &[PeriodProgress<'_>]) -> Markup {
    let all = periods.iter().flat_map(|period| &period.percents);
    let percents: Vec<f64> = all.map(|percent| percent.to_f64()).collect();
    if percents.len() < 2 {
        return html! {};
    }
    let axes = Axes {
        points: percents.len(),
        floor: (percents.iter().copied().fold(HIGHEST_FLOOR, f64::min) / 10.0).floor() * 10.0,
        ceiling: (percents.iter().copied().fold(100.0, f64::max) / 10.0).ceil() * 10.0,
    };

    let mut lines = Vec::new();
    let mut first_point = 0;
    for period in periods {
        lines.push(period_line(&axes, period, first_point));
        first_point += period.percents.len();
    }
    html! {
        figure {
            svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label="The grade as work came in" {
                @for percent in [axes.floor, axes.floor.midpoint(axes.ceiling), axes.ceiling] {
                    @let y = short(axes.y(percent));
                    line x1=(LEFT) x2=(RIGHT) y1=(y) y2=(y) {}
                    text x=(LEFT - 3.0) y=(y) dy="2.5" text-anchor="end" { (percent) "%" }
                }
                @for line in lines { (line) }
            }
            figcaption { "The grade as work came in" }
        }
    }
}

fn period_line(axes: &Axes, period: &PeriodProgress<'_>, first_point: usize) -> Markup {
    let places: Vec<(String, String)> = (first_point..)
        .zip(&period.percents)
        .map(|(point, percent)| (short(axes.x(point)), short(axes.y(percent.to_f64()))))
        .collect();
    let points: Vec<String> = places.iter().map(|(x, y)| format!("{x},{y}")).collect();
    let middle = axes
        .x(first_point)
        .midpoint(axes.x(first_point + places.len() - 1));
    html! {
        polyline points=(points.join(" ")) {}
        @for (x, y) in &places { circle cx=(x) cy=(y) r="1.6" {} }
        @if let Some(name) = period.name {
            text x=(short(middle)) y=(HEIGHT - 3.0) text-anchor="middle" { (name) }
        }
    }
}
