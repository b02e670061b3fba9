# Sourced by the scripts that need another Rust than the installed one, or another target.
# shellcheck shell=bash

# Puts a Rust of the given version first on PATH, with the standard libraries of the given targets
# and a build folder of its own. It comes from conda-forge if micromamba is there, or else from
# rustup, and is kept under target/toolchains or in the folder that TOOLCHAINS names.
use_rust() {
    local -r version=$1 prefix="${TOOLCHAINS:-$PWD/target/toolchains}/$1"
    shift
    local target
    if command -v micromamba >/dev/null; then
        local -a packages=("rust=$version")
        local action=
        [[ -x $prefix/bin/rustc ]] || action=create
        for target; do
            packages+=("rust-std-$target=$version")
            [[ -d $prefix/lib/rustlib/$target ]] || action=${action:-install}
        done
        if [[ $action ]]; then
            micromamba "$action" --yes --quiet --prefix "$prefix" --channel conda-forge "${packages[@]}"
        fi
        export PATH="$prefix/bin:$PATH"
    else
        rustup toolchain install --no-self-update --profile minimal "$version" "${@/#/--target=}"
        export RUSTUP_TOOLCHAIN=$version
    fi
    export CARGO_TARGET_DIR="$PWD/target/rust-$version"
    echo "== $(rustc --version) $*"
    [[ $(rustc --version) == "rustc $version."* ]]
}

# Sees to it that `cargo` can build for WebAssembly: with the installed Rust if that has the target
# or rustup can add it, and with conda-forge's if micromamba is there.
use_wasm_rust() {
    local -r target=wasm32-unknown-unknown
    if [[ -d $(rustc --print target-libdir --target $target 2>/dev/null) ]]; then
        return
    elif command -v micromamba >/dev/null; then
        use_rust 1.94 $target
    elif ! rustup target add $target; then
        echo "This needs Rust 1.89 or later with the target $target." >&2
        echo "Install rustup from https://rustup.rs, then run: rustup target add $target" >&2
        return 1
    fi
}
