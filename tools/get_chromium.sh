#!/usr/bin/env bash
# Install what the browser's tests need, on Debian: Chromium, and npm.
# $CHROMIUM can name a Chromium or a Chrome that is not on PATH.
set -euo pipefail

missing=()
[ -n "${CHROMIUM:-}" ] || command -v chromium >/dev/null || missing+=(chromium fonts-dejavu-core)
command -v npm >/dev/null || missing+=(nodejs npm)
"$(dirname "$0")/apt_install.sh" ${missing[@]+"${missing[@]}"}
