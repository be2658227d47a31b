//! A progress bar that appears only on a terminal, and only once work has lasted a second.

use std::io::IsTerminal;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);
const PERCENT_TEMPLATE: &str = "{bar:24} {percent:>3}%  {wide_msg}";
const ELAPSED_TEMPLATE: &str = "{elapsed:>4}  {wide_msg}";

static MUTED: AtomicBool = AtomicBool::new(false);

/// May be shared between threads. The bar is wiped when this is dropped.
pub struct Progress {
    label: String,
    total: Option<u64>,
    done: AtomicU64,
    started: Instant,
    /// Set when the delay has passed, and then None if there is no terminal.
    bar: OnceLock<Option<ProgressBar>>,
}

impl Progress {
    /// With no total, the time so far is shown instead of a bar.
    pub fn new(label: &str, total: Option<u64>) -> Self {
        let label = label.replace(char::is_control, " ");
        // One of many tasks run side by side would write over the others' bars, and their parent's.
        let is_one_of_many = rayon::current_thread_index().is_some();
        Self {
            label,
            total,
            done: AtomicU64::new(0),
            started: Instant::now(),
            bar: if is_one_of_many {
                OnceLock::from(None)
            } else {
                OnceLock::new()
            },
        }
    }

    /// Reads the clock, so call it for a block of work, not for every byte.
    pub fn advance(&self, amount: u64) {
        let done = self.done.fetch_add(amount, Relaxed) + amount;
        if self.started.elapsed() < DELAY || MUTED.load(Relaxed) {
            return;
        }
        if let Some(bar) = self.bar.get_or_init(|| self.new_bar()) {
            bar.set_position(done);
        }
    }

    fn new_bar(&self) -> Option<ProgressBar> {
        if !std::io::stderr().is_terminal() {
            return None;
        }
        let bar = match self.total {
            Some(total) => {
                let style = ProgressStyle::with_template(PERCENT_TEMPLATE).ok()?;
                ProgressBar::new(total).with_style(style)
            }
            None => {
                let style = ProgressStyle::with_template(ELAPSED_TEMPLATE).ok()?;
                ProgressBar::no_length().with_style(style)
            }
        };
        let bar = bar.with_elapsed(self.started.elapsed());
        Some(bar.with_message(self.label.clone()))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Some(bar)) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

/// Keeps bars away while results are streaming to the same terminal.
pub fn muted<T>(work: impl FnOnce() -> T) -> T {
    let was_muted = MUTED.swap(true, Relaxed);
    let outcome = work();
    MUTED.store(was_muted, Relaxed);
    outcome
}
