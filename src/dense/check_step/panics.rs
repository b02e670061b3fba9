//! Catching a panic of the caller's function without its message reaching the terminal.
//!
//! The panic hook prints before `catch_unwind` sees anything, and shrinking may panic dozens of
//! times. The hook belongs to the whole process, so swapping it for each call would race with other
//! threads. It is therefore wrapped once, and the wrapper keeps quiet only for a thread in [`catch`].

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    /// The file, line and column of the last panic that was kept quiet. Only a hook is told them.
    static PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// What `task` returns, or a description of its panic.
pub(super) fn catch<T>(task: impl FnOnce() -> T) -> Result<T, String> {
    wrap_hook();
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(task));
    IS_CATCHING.set(was_catching);
    let place = PLACE.take();
    outcome.map_err(|payload| {
        let place = place.map_or(String::new(), |place| format!(" at {place}"));
        let message = (payload.downcast_ref::<&str>().copied())
            .or_else(|| payload.downcast_ref::<String>().map(String::as_str));
        let message = message.map_or(String::new(), |message| format!(": {message}"));
        format!("the step panicked{place}{message}")
    })
}

fn wrap_hook() {
    static WRAPPED: Once = Once::new();
    // A panic that aborts must print, and a thread that is panicking may not change the hook.
    if !cfg!(panic = "unwind") || std::thread::panicking() {
        return;
    }
    WRAPPED.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if IS_CATCHING.get() {
                PLACE.set(info.location().map(ToString::to_string));
            } else {
                earlier(info);
            }
        }));
    });
}
