//! Counting the memory that programs hold, for `--max-list`.
//!
//! Whatever holds memory carries a [`HeldItems`], so the count falls again when it is dropped.

use std::cell::Cell;

thread_local! {
    static HELD: Cell<usize> = const { Cell::new(0) };
}

/// How many items live on this thread. An item is at most about a hundred bytes.
#[inline]
pub fn items_held() -> usize {
    HELD.get()
}

/// Counts towards [`items_held`] until it is dropped.
pub struct HeldItems(u32);

impl HeldItems {
    #[inline]
    pub fn new(items: usize) -> Self {
        let items = u32::try_from(items).unwrap_or(u32::MAX);
        HELD.set(HELD.get() + items as usize);
        Self(items)
    }
}

impl Drop for HeldItems {
    #[inline]
    fn drop(&mut self) {
        HELD.set(HELD.get() - self.0 as usize);
    }
}
