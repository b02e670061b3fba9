//! Stack for the tallest trees. HashLife recurses once for each level, and in a build without
//! optimisation each takes over 3 KB, where a thread has 2 MiB and some have less.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::{panic, thread};

use num_bigint::BigUint;

use crate::limits::DEEP_STACK_BYTES;

/// So many levels fit on any thread.
pub(super) const SHALLOW_LEVELS: u64 = 256;

pub(super) type Observer<'a> = dyn FnMut(&BigUint) -> ControlFlow<()> + 'a;

/// Runs `task` on a thread with a deep stack, or here if there can be none. The observer stays here.
pub(super) fn run_deep<T: Send>(
    observer: &mut Observer<'_>,
    mut task: impl FnMut(&mut Observer<'_>) -> T + Send,
) -> T {
    let outcome = thread::scope(|scope| {
        // Should the observer panic, these are dropped, and that cancels the task.
        let ((report, reports), (answer, answers)) = (mpsc::channel(), mpsc::channel());
        let task = &mut task;
        let work = move || {
            task(&mut |done| {
                let _ = report.send(done.clone());
                answers.recv().unwrap_or(ControlFlow::Break(()))
            })
        };
        let builder = thread::Builder::new().stack_size(DEEP_STACK_BYTES);
        let worker = builder.spawn_scoped(scope, work).ok()?;
        for done in reports {
            let _ = answer.send(observer(&done));
        }
        Some(
            worker
                .join()
                .unwrap_or_else(|cause| panic::resume_unwind(cause)),
        )
    });
    outcome.unwrap_or_else(|| task(observer))
}
