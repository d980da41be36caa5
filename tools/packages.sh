# shellcheck shell=bash
# Finds the system packages that hblank lacks, and installs them. `play` and `tests/run` source it.
#
# A package is judged by what it provides, so the check works on any Linux. The names are Debian's.

missing_packages=()

# need PACKAGE COMMAND...: notes PACKAGE as missing unless COMMAND succeeds.
need() {
    local package=$1
    shift
    "$@" >/dev/null 2>&1 || missing_packages+=("$package")
}

has_library() {
    [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p) == *"$1"* ]]
}

need_build_packages() {
    need build-essential command -v cc
    need pkg-config command -v pkg-config
    need libasound2-dev pkg-config --exists alsa
    need libudev-dev pkg-config --exists libudev
}

# The window loads these as it opens, so the build does not notice their absence.
need_window_packages() {
    need libxkbcommon-x11-0 has_library libxkbcommon-x11.so
    need libx11-xcb1 has_library libX11-xcb.so
    need libxcursor1 has_library libXcursor.so
    need libxi6 has_library libXi.so
}

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    if ((EUID != 0)); then
        command -v sudo >/dev/null || return 1
        apt=(sudo "${apt[@]}")
    fi
    "${apt[@]}" update >&2 || true # One broken source need not stop the install.
    "${apt[@]}" install -y --no-install-recommends "$@" >&2
}

# Installs what `need` has noted, or names it and fails. Other systems need no packages.
install_missing_packages() {
    if ! command -v cargo >/dev/null; then
        echo "hblank is built with Rust, which is missing. Install it from https://rustup.rs." >&2
        return 1
    fi
    [[ $OSTYPE == linux* && ${#missing_packages[@]} -gt 0 ]] || return 0
    if command -v apt-get >/dev/null; then
        echo "Installing missing system packages: ${missing_packages[*]}" >&2
        apt_install "${missing_packages[@]}" && return 0
    fi
    echo "Install these packages, or your system's equivalents, and run this again:" >&2
    echo "    ${missing_packages[*]}" >&2
    return 1
}
