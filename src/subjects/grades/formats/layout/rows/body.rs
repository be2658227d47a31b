//! What one row below the header shows by itself.

use crate::files::GridRow;
use crate::subjects::grades::formats::layout::class::Naming;
use crate::subjects::grades::formats::layout::{Layout, RowRole, Shape, described};
use crate::subjects::grades::formats::sheet::System;
use crate::subjects::grades::formats::{cells, vocabulary as words};

pub struct BodyRow<'g> {
    pub cells: GridRow<'g>,
    pub label: String,
    pub wording: Wording,
    pub is_odd: bool,
    pub has_figures: bool,
}

/// What a row's label says by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wording {
    Blank,
    Describing(RowRole),
    /// `Class average`.
    Summary,
    /// `Max`, `Min` or `Section A mean`, which could be a name.
    PerhapsSummary,
    Other,
}

impl<'g> BodyRow<'g> {
    pub fn new(cells: GridRow<'g>, layout: &Layout, naming: &Naming, scores: &[usize]) -> Self {
        let label = layout.label(cells);
        let is_odd = naming.is_odd(cells) || words::is_about_marking(&label);
        // In our own sheet, and in a system's, a student may be called anything.
        let may_describe =
            layout.system == System::Plain && !layout.is_own_sheet && layout.shape() == Shape::Wide;
        let is_summary_like =
            is_odd || (layout.shape() == Shape::Wide && naming.has_one_part(cells));
        let mut role = None;
        if may_describe {
            role = described::role_by_label(cells);
        }
        let wording = match role {
            Some(role) => Wording::Describing(role),
            None if words::is_summary_label(&label) && !layout.is_own_sheet => Wording::Summary,
            None if is_summary_like && words::could_be_summary_label(&label) => {
                Wording::PerhapsSummary
            }
            None if naming.is_nameless(cells) => Wording::Blank,
            None => Wording::Other,
        };
        Self {
            has_figures: scores.iter().any(|&at| cells::is_figure(cells.get(at))),
            cells,
            label,
            wording,
            is_odd,
        }
    }

    pub fn is_ordinary(&self) -> bool {
        self.wording == Wording::Other && !self.is_odd && self.has_figures
    }

    pub fn is_worded_as_summary(&self) -> bool {
        matches!(self.wording, Wording::Summary | Wording::PerhapsSummary)
    }

    /// Two words or more, of which the first and the last have a capital.
    pub fn has_a_persons_name(&self) -> bool {
        let words = self.label.split_whitespace();
        let ends = [words.clone().next(), words.last()];
        self.wording == Wording::Other
            && !words::is_about_marking(&self.label)
            && self.label.contains(' ')
            && ends
                .into_iter()
                .flatten()
                .all(|word| word.starts_with(char::is_uppercase))
    }
}

pub fn is_a_gap(pair: &[BodyRow<'_>]) -> bool {
    pair[1].cells.number > pair[0].cells.number + 1
}
