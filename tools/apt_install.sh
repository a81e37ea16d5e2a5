#!/usr/bin/env bash
# Install the Debian packages that are named, if any are. The other tools say which are missing.
set -euo pipefail
[ $# -gt 0 ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. Install this system's own packages for: $*" >&2
    exit 2
fi
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
[ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
echo "Installing $*..." >&2
if ! { "${apt[@]}" update && "${apt[@]}" install --no-install-recommends "$@" >/dev/null; }; then
    echo "That failed. As root, run: apt install $*" >&2
    exit 2
fi
