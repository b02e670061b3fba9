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
