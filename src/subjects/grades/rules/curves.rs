//! Curves, fitted afresh to the raw scores each time, so that they follow a regrade.

use num_traits::{One, Signed, Zero};

use super::exact::{self, Exact};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{Amount, CurveKind, CurveRule};

/// Any run of curves comes to a multiplication and an addition.
#[derive(Debug, Clone)]
pub struct FittedCurve {
    factor: Exact,
    addend: Exact,
}

impl FittedCurve {
    fn unchanging() -> Self {
        Self {
            factor: Exact::one(),
            addend: Exact::zero(),
        }
    }

    pub fn apply(&self, raw: &Exact) -> Exact {
        raw * &self.factor + &self.addend
    }

    /// Scales the curve so that one raw score comes out as `aim`. It does nothing until there is
    /// such a score, and the curve takes it above zero.
    fn scale_to(&mut self, raw: Option<Exact>, aim: Exact) {
        let Some(raw) = raw else {
            return;
        };
        let curved = self.apply(&raw);
        if curved.is_positive() {
            let scaling = aim / curved;
            self.factor *= &scaling;
            self.addend *= scaling;
        }
    }
}

/// Puts a curve on top of the earlier ones.
pub fn fit(
    earlier: Option<FittedCurve>,
    rule: CurveRule,
    possible: Decimal,
    scores: &[Decimal],
) -> FittedCurve {
    let mut curve = earlier.unwrap_or_else(FittedCurve::unchanging);
    let amount = match rule.amount {
        Amount::Points(points) => exact::of(points),
        Amount::Percent(percent) => exact::percent_of(percent, possible),
    };
    match rule.kind {
        CurveKind::Add => curve.addend += amount,
        CurveKind::Mean => curve.scale_to(exact::mean(scores), amount),
        CurveKind::Top => curve.scale_to(scores.iter().copied().max().map(exact::of), amount),
    }
    curve
}
