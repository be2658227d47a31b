//! Ctrl-C as an ordinary error.
//!
//! While a [`Shield`] is up, Ctrl-C only raises a flag. Long work polls it with [`check`], and
//! SQLite through its progress handler. With no shield there is nothing to tidy, and Ctrl-C ends
//! the process as usual.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::error::{Error, Result};

static PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static UNSHIELDED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));

pub fn requested() -> bool {
    PRESSED.load(Relaxed)
}

/// Fails if Ctrl-C was pressed. Cheap enough for every line or every few thousand steps.
pub fn check() -> Result<()> {
    if requested() {
        return Err(Error::cancelled());
    }
    Ok(())
}

/// Forgets a press, once the command that it cancelled has ended.
pub fn clear() {
    PRESSED.store(false, Relaxed);
}

/// Keeps Ctrl-C from ending the process, until it is dropped. Shields may be nested.
pub struct Shield {
    was_unshielded: bool,
}

impl Shield {
    pub fn raise() -> Self {
        static INSTALL: Once = Once::new();
        INSTALL.call_once(|| {
            // If this fails Ctrl-C ends the process, and the journal still rolls the write back.
            let _ = install_handlers();
        });
        Self {
            was_unshielded: UNSHIELDED.swap(false, Relaxed),
        }
    }
}

impl Drop for Shield {
    fn drop(&mut self) {
        UNSHIELDED.store(self.was_unshielded, Relaxed);
    }
}

/// Makes a request to end the process act as Ctrl-C does under a [`Shield`], and grants it once this
/// is dropped. It is for work that must give the terminal back first.
pub struct TerminationShield(());

static TERMINATED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static MAY_TERMINATE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

impl TerminationShield {
    pub fn raise() -> Self {
        static INSTALL: Once = Once::new();
        MAY_TERMINATE.store(false, Relaxed);
        INSTALL.call_once(|| {
            // If this fails, the signal ends the process at once, as it would have.
            let _ = flag::register(SIGTERM, Arc::clone(&TERMINATED))
                .and(flag::register(SIGTERM, Arc::clone(&PRESSED)))
                .and(flag::register_conditional_default(
                    SIGTERM,
                    Arc::clone(&MAY_TERMINATE),
                ));
        });
        Self(())
    }
}

impl Drop for TerminationShield {
    fn drop(&mut self) {
        MAY_TERMINATE.store(true, Relaxed);
        if TERMINATED.load(Relaxed) {
            let _ = signal_hook::low_level::emulate_default_handler(SIGTERM);
        }
    }
}

fn install_handlers() -> io::Result<()> {
    flag::register(SIGINT, Arc::clone(&PRESSED))?;
    flag::register_conditional_default(SIGINT, Arc::clone(&UNSHIELDED))?;
    Ok(())
}
