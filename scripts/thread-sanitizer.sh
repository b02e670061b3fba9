#!/usr/bin/env bash
# Runs the tests that share tiles or HashLife's table among threads under ThreadSanitizer.
# Needs Linux, and a Rust from rustup with `rustup component add rust-src`.
set -euo pipefail
cd "$(dirname "$0")/.."

# Sanitizers are not yet stable.
export RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=thread TSAN_OPTIONS=halt_on_error=1
export CARGO_TARGET_DIR=target/thread-sanitizer
# The standard library is built with the checks too, or its locks would go unseen and pass for races.
cargo test --locked -Zbuild-std --target "$(rustc --print host-tuple)" \
    --no-default-features --features threads --lib -- --test-threads 1 threads helpers tiny_budget
