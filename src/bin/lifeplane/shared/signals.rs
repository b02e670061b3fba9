//! Ctrl-C, SIGTERM and SIGHUP. Signal n ends the program with status 128 + n: at once, unless
//! there is something to save or to tidy first.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// `timeout` and shells send one signal twice, so only a later one is taken as a second request.
const GRACE: Duration = Duration::from_secs(1);

/// The number of the latest signal, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

pub fn catch_usual() {
    catch(SIGINT);
    catch(SIGTERM);
    // Where it cannot be told whether `nohup` has ignored it, it is left alone.
    #[cfg(unix)]
    if ignored_signals().is_some() {
        catch(signal_hook::consts::SIGHUP);
    }
}

/// Catches a signal, unless the program was started with it ignored.
pub fn catch(signal: c_int) {
    if ignored_signals().is_some_and(|mask| mask >> (signal - 1) & 1 == 1) {
        return;
    }
    // If this fails, the signal keeps its usual effect.
    let _ = flag::register_conditional_shutdown(signal, 128 + signal, Arc::clone(&ENDS_AT_ONCE))
        .and_then(|_| flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize));
}

/// A bit for each signal that was ignored at the start, on systems that tell.
fn ignored_signals() -> Option<u128> {
    static MASK: LazyLock<Option<u128>> = LazyLock::new(|| {
        let status = std::fs::read("/proc/self/status").ok()?;
        let status = String::from_utf8_lossy(&status);
        let mask = status
            .lines()
            .find_map(|line| line.strip_prefix("SigIgn:"))?;
        u128::from_str_radix(mask.trim(), 16).ok()
    });
    *MASK
}

/// The exit status that a signal has asked for, if one has come.
pub fn status() -> Option<u8> {
    static COUNTDOWN: Once = Once::new();
    let signal = CAUGHT.load(SeqCst);
    if signal == 0 {
        return None;
    }
    COUNTDOWN.call_once(|| {
        let _ = thread::Builder::new().spawn(|| {
            thread::sleep(GRACE);
            ENDS_AT_ONCE.store(true, SeqCst);
        });
    });
    Some(128 + signal as u8)
}

/// Counts Ctrl-C that came as a key, as it does in raw mode.
pub fn note_ctrl_c() {
    CAUGHT.store(SIGINT as usize, SeqCst);
}

/// Whether a first signal only sets [`status`], or has done so.
#[cfg(unix)]
pub fn are_deferred() -> bool {
    !ENDS_AT_ONCE.load(SeqCst) || CAUGHT.load(SeqCst) != 0
}

/// From now on a first signal only sets [`status`], as the command has work to keep.
pub fn defer_to_the_end() {
    ENDS_AT_ONCE.store(false, SeqCst);
}

/// While one of these lives, a first signal only sets [`status`], so that a bar can be cleared or a
/// temporary file removed. It ends the program when the last of them is dropped.
pub struct Deferral {
    is_outermost: bool,
}

impl Deferral {
    pub fn new() -> Self {
        Self {
            is_outermost: CAUGHT.load(SeqCst) == 0 && ENDS_AT_ONCE.swap(false, SeqCst),
        }
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        if self.is_outermost {
            ENDS_AT_ONCE.store(true, SeqCst);
            if let Some(status) = status() {
                std::process::exit(status.into());
            }
        }
    }
}
