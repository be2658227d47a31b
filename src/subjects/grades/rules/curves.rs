//! Curves, fitted afresh to the raw scores each time, so that they follow a regrade.

use num_traits::{One, Signed, Zero};

use super::exact::{self, Exact};
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{Amount, Curve, CurveKind};

/// Any run of curves comes to a multiplication and an addition.
#[derive(Debug, Clone)]
pub struct Fitted {
    pub factor: Exact,
    pub addend: Exact,
}

impl Fitted {
    pub fn apply(&self, raw: &Exact) -> Exact {
        raw * &self.factor + &self.addend
    }
}

/// Puts a curve on top of the earlier ones. Scaling does nothing until the mean or top score is above zero.
pub fn fit(earlier: Option<Fitted>, curve: Curve, possible: Decimal, scores: &[Decimal]) -> Fitted {
    let so_far = earlier.unwrap_or_else(|| Fitted {
        factor: Exact::one(),
        addend: Exact::zero(),
    });
    let amount = match curve.amount {
        Amount::Points(points) => exact::of(points),
        Amount::Percent(percent) => exact::of(percent) * exact::of(possible) / exact::whole(100),
    };
    let anchor = match curve.kind {
        CurveKind::Add => {
            return Fitted {
                addend: so_far.addend + amount,
                ..so_far
            };
        }
        CurveKind::Mean => exact::mean(scores),
        CurveKind::Top => scores.iter().max().map(|&top| exact::of(top)),
    };
    match anchor
        .map(|raw| so_far.apply(&raw))
        .filter(Signed::is_positive)
        .map(|anchor| amount / anchor)
    {
        Some(factor) => Fitted {
            factor: so_far.factor * &factor,
            addend: so_far.addend * factor,
        },
        None => so_far,
    }
}
