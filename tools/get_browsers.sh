#!/usr/bin/env bash
# Install the browsers that `make test-web` tries beside Chromium, on Debian: Firefox and WebKitGTK.
set -euo pipefail

missing=()
command -v firefox-esr >/dev/null || missing+=(firefox-esr)
command -v WebKitWebDriver >/dev/null || missing+=(webkit2gtk-driver)
command -v Xvfb >/dev/null || missing+=(xvfb)
"$(dirname "$0")/apt_install.sh" ${missing[@]+"${missing[@]}"}
