//! The unit in which every guess is measured.

/// The negative logarithm of a chance, in tenths of a nat. Lower is likelier.
pub type Cost = i32;

pub const NAT: Cost = 10;

pub fn nats(cost: Cost) -> f64 {
    f64::from(cost) / f64::from(NAT)
}

/// The cost of picking one thing from this many.
pub fn choice_cost(among: f64) -> Cost {
    (among.ln() * f64::from(NAT)).round() as Cost
}
