# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and says so.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

say() { printf '\n==> %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 2
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_system_packages() {
  if ! command -v dpkg-query >/dev/null; then
    say "This is not Debian or Ubuntu. Going on as if these were installed: $*"
    return
  fi
  local package missing=()
  for package in "$@"; do
    dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "Installing system packages: ${missing[*]}"
  as_root apt-get update --quiet
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends "${missing[@]}"
}

set_up_for_building() {
  command -v cargo >/dev/null || fail "Rust is not installed. Get it from https://rustup.rs."
  command -v npm >/dev/null || fail "Node is not installed. Get version 20.19 or later from https://nodejs.org."
  install_system_packages build-essential pkg-config git libwebkit2gtk-4.1-dev libdbus-1-dev librsvg2-dev
  if ! cmp --silent ui/package-lock.json ui/node_modules/.installed-lock.json; then
    say "Installing npm packages"
    npm --prefix ui ci
    cp ui/package-lock.json ui/node_modules/.installed-lock.json
  fi
}

set_up_for_testing() {
  set_up_for_building
  install_system_packages xvfb xauth dbus-x11 curl fonts-dejavu-core fonts-noto-cjk git-lfs openssh-client openssl poppler-utils procps python3-aiosmtpd python3-gi strace xclip xdotool zbar-tools
  if [ ! -x /usr/sbin/sshd ]; then
    install_system_packages openssh-server
    # The tests start their own on loopback. The package would also start one for the whole network.
    as_root systemctl disable --now ssh.service ssh.socket 2>/dev/null || true
  fi
  command -v WebKitWebDriver >/dev/null || install_system_packages webkit2gtk-driver
  [ -n "${CHROMIUM:-}" ] || command -v chromium >/dev/null || install_system_packages chromium
  install_peer backlog backlog.md@1.52.0
  install_peer gemini @google/gemini-cli@0.72.0
  install_peer openspec @fission-ai/openspec@1.13.2
  install_peer gsd-tools @opengsd/gsd-core@1.14.0
}

# Another tool, to test Baton against. The first argument is its command.
install_peer() {
  local folder=target/peers/$1
  [ "$(cat "$folder/installed" 2>/dev/null)" != "$2" ] || return 0
  say "Installing $2"
  npm install --silent --ignore-scripts --prefix "$folder" "$2"
  echo "$2" >"$folder/installed"
}

# The page is embedded in the program, so building it again for nothing would relink that too.
build_page() {
  if [ -f ui/dist/index.html ] && [ -z "$(find ui icons docs/glossary.md -name node_modules -prune -o -name dist -prune -o -newer ui/dist/index.html -print -quit)" ]; then
    return
  fi
  say "Building the page"
  npm --prefix ui run --silent build -- --logLevel warn
}
