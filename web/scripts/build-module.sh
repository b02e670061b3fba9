#!/usr/bin/env bash
# Builds the WebAssembly module and its loader into web/module, and fetches the target if need be.
set -euo pipefail
cd "$(dirname "$0")/../.."
source scripts/toolchains.sh
use_wasm_rust

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
flags=(
    -Ctarget-feature=+simd128
    # HashLife recurses once for each level of a tree, and there is no thread to lend it a deep stack.
    -Clink-arg=-zstack-size=4194304
    # The places of panics would otherwise name the folders of whoever builds.
    "--remap-path-prefix=$PWD=lifeplane"
    "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo"
)
cd web
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
    cargo build --locked --release --package lifeplane-wasm --target wasm32-unknown-unknown
cargo run --locked --package lifeplane-bindgen -- \
    "$CARGO_TARGET_DIR/wasm32-unknown-unknown/release/lifeplane_wasm.wasm" module
