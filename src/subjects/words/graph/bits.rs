//! Going through a set that is kept as the bits of a `u32`.

/// The positions of a mask's set bits, lowest first.
pub fn bits(mut mask: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let lowest = mask.trailing_zeros() as u8;
        // This clears the lowest set bit.
        mask &= mask - 1;
        Some(lowest)
    })
}
