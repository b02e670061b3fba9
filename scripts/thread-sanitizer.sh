#!/usr/bin/env bash
# Runs the tests that share tiles or HashLife's table among threads under ThreadSanitizer.
# Needs a Rust from rustup on Linux, which comes with the sanitizer's runtime.
set -euo pipefail
cd "$(dirname "$0")/.."

# Sanitizers are not yet stable. The standard library stays as it was built, without the checks.
export RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=target/thread-sanitizer
export RUSTFLAGS="-Zsanitizer=thread -Cunsafe-allow-abi-mismatch=sanitizer"
export TSAN_OPTIONS="halt_on_error=1"
# Naming the target keeps the flags from build scripts and macros.
cargo test --locked --target "$(rustc --print host-tuple)" --no-default-features --features threads \
    --lib -- --test-threads 1 threads helpers tiny_budget
