#!/usr/bin/env bash
# Checks the library on two targets other than this x86-64 Linux machine:
#   aarch64   the unit tests, the kernel's among them, and the engine tests, under qemu-user
#   wasm      scripts/wasm-check under Node, with simd128, and without it but with `threads`
# Usage: scripts/other-processors.sh [aarch64] [wasm]    (both by default)
# docs/portability.md lists what must be installed.
set -euo pipefail
cd "$(dirname "$0")/.."

source scripts/toolchains.sh

need() {
    local program
    for program; do
        command -v "$program" >/dev/null || {
            echo "error: $program is not installed: see docs/portability.md" >&2
            exit 1
        }
    done
}

check_aarch64() (
    local -r target=aarch64-unknown-linux-gnu
    need qemu-aarch64 aarch64-linux-gnu-gcc
    use_rust 1.94 $target
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
    cargo test --locked --target $target --no-default-features --features threads \
        --lib --test engines
)

check_wasm() (
    local -r target=wasm32-unknown-unknown crate=scripts/wasm-check
    need node
    use_rust 1.94 $target
    # Builds with the library's own versions of its dependencies.
    cp Cargo.lock $crate/Cargo.lock
    build_and_run() {
        echo "-- RUSTFLAGS: ${1:-none}, features: ${2:-none}"
        RUSTFLAGS=$1 cargo build --quiet --release --manifest-path $crate/Cargo.toml \
            --target $target --features "$2"
        node $crate/run.mjs "$CARGO_TARGET_DIR/$target/release/wasm-check.wasm"
    }
    build_and_run "-C target-feature=+simd128" ""
    build_and_run "" lifeplane/threads
)

(($#)) || set -- aarch64 wasm
for name; do
    case $name in
    aarch64 | wasm) "check_$name" ;;
    *) echo "usage: $0 [aarch64] [wasm]" >&2 && exit 2 ;;
    esac
done
