# shellcheck shell=bash
# Sourced by the scripts that compile for another system. What it installs goes to target/cross.
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

cross=$PWD/target/cross
windows=x86_64-pc-windows-gnu

# Where `rustup target add TARGET` has not been run, this compiles the standard library from its source.
# The second argument is `build`, or `check` where nothing will be linked.
provide_standard_library() {
  local target=$1 root=$cross/$1 version source
  [ ! -d "$(rustc --print target-libdir --target "$target")" ] || return 0
  export "CARGO_TARGET_$(tr a-z- A-Z_ <<<"$target")_RUSTFLAGS=--sysroot $root"
  version=$(rustc --version | cut -d' ' -f2)
  [ "$(cat "$root/installed" 2>/dev/null)" != "$version" ] || return 0
  command -v micromamba >/dev/null || fail "Run \`rustup target add $target\`, or install micromamba."
  say "Compiling the standard library for $target"
  rm -rf "$root"
  micromamba create --quiet --yes --prefix "$root" --channel conda-forge --no-deps "rust-src=$version"
  source=$root/lib/rustlib/src/rust/library
  local library=$root/lib/rustlib/$target/lib
  mkdir -p "$library"
  RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Zforce-unstable-if-unmarked -Copt-level=1 -Cdebuginfo=0" cargo "$2" --quiet --release \
    --manifest-path "$source/sysroot/Cargo.toml" --target "$target" --target-dir "$root/work" --features panic-unwind,backtrace
  cp "$root/work/$target/release/deps/"*."$([ "$2" = build ] && echo rlib || echo rmeta)" "$library"
  if [ "$target" = $windows ]; then
    for part in rsbegin rsend; do
      RUSTC_BOOTSTRAP=1 rustc --target $windows --emit obj -o "$library/$part.o" "$source/rtstartup/$part.rs"
    done
  fi
  echo "$version" >"$root/installed"
}

set_up_for_windows() {
  install_system_packages gcc-mingw-w64-x86-64-win32
  provide_standard_library $windows build
}
