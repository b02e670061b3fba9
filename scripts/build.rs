//! Sets the two `cfg`s that Rust has no word for: `unoptimized`, and `vectors` where the target has a
//! back end besides the portable one.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=scripts/build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimized, vectors)");
    if var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimized");
    }
    let features = var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    let has_vectors = match var("CARGO_CFG_TARGET_ARCH").as_deref() {
        Ok("x86_64" | "aarch64") => true,
        Ok("wasm32") => features.split(',').any(|feature| feature == "simd128"),
        _ => false,
    };
    if has_vectors {
        println!("cargo::rustc-cfg=vectors");
    }
}
