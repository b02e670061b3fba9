//! The one thread pool, seen from outside. Each test is a process of its own, so that it can count
//! that process's threads.
#![cfg(all(feature = "threads", target_os = "linux"))]
#![allow(unsafe_code)]

use std::process::Command;
use std::{env, fs, thread};

use lifeplane::analysis::Census;
use lifeplane::{Backend, Board, Engine, Universe};

/// Runs the calling test again in a new process with `RAYON_NUM_THREADS` set, unless this is it.
fn in_own_process(pool_size: usize, test: fn()) {
    if env::var_os("IN_OWN_PROCESS").is_some() {
        return test();
    }
    let output = Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        .env("IN_OWN_PROCESS", "1")
        .env("RAYON_NUM_THREADS", pool_size.to_string())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && printed.contains("1 passed"),
        "{printed}"
    );
}

fn thread_count() -> usize {
    fs::read_dir("/proc/self/task").unwrap().count()
}

/// Gives work that is worth sharing to both engines and a census.
fn work(threads: usize) {
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut life = Universe::new();
        let soup = Board::soup(1024, 1024, 0.5, 1).unwrap();
        life.paste_board(&soup, (0, 0)).unwrap();
        life.set_engine(engine).unwrap();
        life.set_backend(Backend::Portable).unwrap();
        life.set_threads(threads);
        life.advance(128).unwrap();
        assert_eq!(life.population(), 95_243, "bgolly's");
    }
    let mut census = Census::new("demo");
    census.set_threads(threads);
    census.search(0..40).unwrap();
}

#[test]
fn the_pool_does_not_grow_with_callers_or_thread_counts() {
    in_own_process(3, || {
        let before = thread_count();
        let callers: Vec<_> = (0..8).map(|n| thread::spawn(move || work(n))).collect();
        callers
            .into_iter()
            .for_each(|caller| caller.join().unwrap());
        // A thread that has been joined may stay listed for a moment.
        let settles = (0..1000).any(|_| {
            thread::sleep(std::time::Duration::from_millis(5));
            thread_count() == before + 2
        });
        assert!(settles, "{before} threads became {}", thread_count());
    });
}

#[test]
fn a_pool_of_one_starts_no_thread() {
    in_own_process(1, || {
        let before = thread_count();
        work(0);
        work(4);
        assert_eq!(thread_count(), before);
    });
}

#[test]
fn a_forked_child_starts_helpers_of_its_own() {
    in_own_process(2, || {
        work(0);
        // SAFETY: the only other threads are idle, so the child inherits no lock that is held.
        let child = unsafe { libc::fork() };
        if child == 0 {
            // SAFETY: it only sets a timer, which ends a child that hangs.
            unsafe { libc::alarm(60) };
            let is_sound = std::panic::catch_unwind(|| work(0)).is_ok() && thread_count() == 2;
            // SAFETY: the child must not return into the test harness.
            unsafe { libc::_exit(i32::from(!is_sound)) };
        }
        let mut status = -1;
        // SAFETY: `status` is valid for the call.
        assert_eq!(unsafe { libc::waitpid(child, &mut status, 0) }, child);
        assert_eq!(status, 0);
    });
}
