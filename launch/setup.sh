#!/bin/sh
# Installs what `make run`, `make test` or `make lint` needs, and nothing that is already there.
# For `make run` it also starts the browser.
set -eu
cd "$(dirname "$0")/.."

purpose=${1:-}
venv=.venv

say() { printf '%s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

if have apt-get; then
    manager=apt
elif have brew; then
    manager=brew
else
    manager=none
fi

# --- System packages: `want` notes a missing one, `install_wanted` installs them all at once.

names=""
packages=""
unavailable=""

# want DESCRIPTION APT_PACKAGES BREW_PACKAGES
want() {
    names="${names:+$names, }$1"
    case $manager in
        apt) package=$2 ;;
        brew) package=$3 ;;
        none) package="" ;;
    esac
    if [ -n "$package" ]; then
        packages="${packages:+$packages }$package"
    else
        unavailable="${unavailable:+$unavailable, }$1"
    fi
}

want_command() { have "$1" || want "$1" "$2" "$3"; }

# For what only Debian's family can be asked about.
want_deb() {
    [ $manager = apt ] || return 0
    dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed' || want "$1" "$1" ""
}

# shellcheck disable=SC2086 # the list of packages is split on purpose
install_packages() {
    if [ $manager = brew ]; then
        say "Installing with Homebrew: $packages"
        brew install $packages
        return
    fi
    sudo=""
    [ "$(id -u)" = 0 ] || sudo=sudo
    if [ -n "$sudo" ] && ! have sudo; then
        say "This needs root: apt-get install $packages"
        return 1
    fi
    say "Installing with ${sudo:+sudo }apt-get: $packages"
    # One unreachable source fails the update, though the packages may well come from another.
    $sudo apt-get update -qq || true
    # Without --no-remove, pulseaudio would push out PipeWire and the desktop that depends on it.
    # Slim container images drop /usr/share/doc, where the tests find a site.
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120 \
        -o 'DPkg::Options::=--path-include=/usr/share/doc/python3*' \
        install -y -qq --no-install-recommends --no-remove $packages
}

install_wanted() {
    if [ -n "$packages" ] && ! install_packages; then
        unavailable=$names
    fi
    left=$unavailable
    names="" packages="" unavailable=""
    [ -n "$left" ] || return 0
    say "Please install these with your system's package manager: $left."
    return 1
}

# --- Python

# The speech libraries have wheels up to this Python 3.x.
newest=14
case $(uname -smr 2>/dev/null) in
    Darwin*x86_64 | "Darwin 22."*) newest=13 ;; # an Intel Mac, or macOS 13
esac

python_fits() {
    "$1" -c "import sys, sysconfig
sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $newest)
         or bool(sysconfig.get_config_var('Py_GIL_DISABLED')))" >/dev/null 2>&1
}

installation_of() { "$1" -c 'import sys; print(sys.base_prefix, sys.version)' 2>/dev/null; }

find_python() {
    for python in "$venv/bin/python" python3.11 python3.12 python3.13 python3.14 python3 python; do
        if python_fits "$python"; then return 0; fi
    done
    return 1
}

ensure_python() {
    needed="Python 3.11 to 3.$newest"
    if [ -n "${PYTHON:-}" ]; then
        python_fits "$PYTHON" || die "cdpagent needs $needed, and PYTHON=$PYTHON is none of those."
        python=$venv/bin/python
        [ "$(installation_of "$python")" = "$(installation_of "$PYTHON")" ] || python=$PYTHON
    elif ! find_python; then
        apt_name=python3.11
        have python3 || apt_name=python3
        want "$needed" "$apt_name" python@3.13
        install_wanted || true
        find_python || die "cdpagent needs $needed. Install one, for instance with" \
            "'uv python install 3.13', and name it in PYTHON if it is not on your PATH."
    fi
    python_name=$("$python" -c 'import sys; print("python%d.%d" % sys.version_info[:2])')
}

# True if STAMP was not written for these very files. stale STAMP FILE...
stale() {
    stamp=$1
    shift
    state=$( (pwd -P && cat "$@") | cksum)
    [ "$(cat "$stamp" 2>/dev/null)" != "$state" ]
}
mark_done() { printf '%s\n' "$state" >"$stamp"; }

# pip_install [EXTRA]
pip_install() {
    stale "$venv/installed-${1:-core}" pyproject.toml constraints.txt || return 0
    say "Installing Python packages${1:+ ($1)} into $venv"
    "$venv/bin/python" -m pip install --disable-pip-version-check --quiet --prefer-binary \
        --constraint constraints.txt --editable ".${1:+[$1]}" && mark_done
}

ensure_venv() {
    if [ ! -x "$venv/bin/pip" ] || [ "$python" != "$venv/bin/python" ]; then
        "$python" -c 'import ensurepip' 2>/dev/null || want "Python's venv" "$python_name-venv" ""
        # text2num has no wheel for an Intel Mac.
        [ "$(uname -sm)" != "Darwin x86_64" ] || want_command cargo "" rust
        install_wanted
        say "Creating $venv with $python_name"
        "$python" -m venv --clear "$venv"
    fi
    pip_install "$@" || die "The Python packages could not be installed; pip gives the reason above."
}

# --- What each part of the product needs

can_import() { "$venv/bin/python" -c "import $1" >/dev/null 2>&1; }

want_compiler() {
    case $names in *"a C compiler"* | *"Python's headers"*) return 0 ;; esac
    have cc || want "a C compiler" "gcc libc6-dev" ""
    include=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
    [ -f "$include/Python.h" ] || want "Python's headers" "$python_name-dev" ""
}

want_audio() {
    want_command espeak-ng espeak-ng espeak-ng
    # PortAudio speaks ALSA, which reaches PulseAudio and PipeWire through these.
    want_deb libasound2-plugins
    if can_import pyaudio; then return 0; fi
    want_compiler
    # pynput, which is installed along with PyAudio, builds evdev from the kernel's headers.
    want_deb linux-libc-dev
    for folder in /usr/include /usr/local/include "${HOMEBREW_PREFIX:-/opt/homebrew}/include"; do
        if [ -f "$folder/portaudio.h" ]; then return 0; fi
    done
    want "PortAudio with its headers" portaudio19-dev portaudio
}

# A build that failed for want of system packages is not tried again while they are missing.
install_audio() {
    if install_wanted || [ ! -f "$venv/failed-desktop" ]; then
        pip_install desktop && return 0
        : >"$venv/failed-desktop"
    fi
    can_import pyaudio || say "PyAudio could not be built, so there will be no sound."
}

# On Linux the tray's menu is GTK's.
want_tray() {
    want_deb gir1.2-gtk-3.0
    want_deb gir1.2-ayatanaappindicator3-0.1
    if can_import gi; then return 0; fi
    want_compiler
    want_deb libgirepository1.0-dev
    want_deb libcairo2-dev
    want_command pkg-config pkg-config ""
}

# Tried once, since it may ask for a password, and the daemon works without it.
install_tray() {
    [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] && [ "$(uname)" = Linux ] || return 0
    [ ! -f "$venv/failed-tray" ] || return 0
    want_tray
    if install_wanted && pip_install tray; then return 0; fi
    : >"$venv/failed-tray"
    say "The tray icon could not be set up. To try again, remove $venv/failed-tray."
}

# Ubuntu's Chromium is a snap, which cannot see the tests' temporary folders.
want_test_browser() {
    if have google-chrome; then return 0; fi
    case $(command -v chromium) in "" | /snap/*) ;; *) return 0 ;; esac
    if grep -qis ubuntu /etc/os-release; then
        want "Google Chrome, or a Chromium that is no snap" "" ""
    else
        want chromium chromium ""
    fi
}

want_node() { have npm || want "Node.js with npm" "nodejs npm" node; }

npm_install() {
    stale "$1/node_modules/installed" "$1/package.json" || return 0
    say "Installing the npm packages of $1"
    (cd "$1" && npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error)
    mark_done
}

fetch_models() { "$venv/bin/python" -m cdpagent.cli.models "$purpose"; }

case $purpose in
    run)
        ensure_python
        ensure_venv
        browser=$("$venv/bin/python" -m cdpagent.cli.browser_need)
        [ "$browser" != install ] ||
            want "Chrome, Chromium, Edge or Brave" "chromium fonts-liberation" google-chrome
        want_audio
        # Typed commands work without sound, so nothing here ends the run.
        install_audio
        install_tray
        fetch_models
        [ "$browser" = none ] || "$venv/bin/cdpagent" launch --private
        ;;
    test)
        ensure_python
        want_test_browser
        want_command pulseaudio pulseaudio ""
        want_command paplay pulseaudio-utils ""
        want_command Xvfb xvfb ""
        want_command xdotool xdotool ""
        want_command trayer trayer ""
        want_command dbus-daemon dbus-daemon ""
        want_command gnome-keyring-daemon gnome-keyring ""
        want_command systemd-analyze systemd ""
        want_command git git git
        want_deb fonts-liberation
        want_deb fonts-noto-color-emoji
        set -- /usr/share/doc/python3*/html/index.html
        [ -f "$1" ] || want "Python's HTML documentation" python3-doc ""
        want_node
        want_audio
        want_tray
        install_wanted
        ensure_venv desktop,tray,dev
        for manifest in tests/*/package.json; do
            [ ! -f "$manifest" ] || npm_install "${manifest%/*}"
        done
        fetch_models
        ;;
    lint)
        ensure_python
        want_node
        want_command shellcheck shellcheck shellcheck
        install_wanted
        ensure_venv dev
        npm_install .ci/eslint
        ;;
    *) die "usage: $0 run|test|lint" ;;
esac
