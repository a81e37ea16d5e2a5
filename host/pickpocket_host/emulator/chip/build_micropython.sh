#!/usr/bin/env bash
# Build MicroPython for a Raspberry Pi Pico or Pico 2, unpatched, from Debian's source packages.
# Usage: build_micropython.sh MIRROR FOLDER BOARD     It leaves FOLDER/build/firmware.{bin,elf}.
set -euo pipefail
mirror=$1 board=$3
cd "$2"

# An apt of our own for one suite, so that nothing on the system changes.
suite() {
  local root=$PWD/apt-$1 options=[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]
  mkdir -p "$root"/{lists/partial,cache/archives/partial,none}
  touch "$root/status"
  for kind in "${@:2}"; do echo "$kind $options $mirror $1 main"; done >"$root/sources.list"
  cat >"$root/apt.conf" <<CONF
Dir::Etc::SourceList "$root/sources.list";
Dir::Etc::SourceParts "$root/none";
Dir::State::Lists "$root/lists";
Dir::State::Status "$root/status";
Dir::Cache "$root/cache";
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
Acquire::Retries "3";
CONF
  apt-get -qq -c "$root/apt.conf" update
}

suite sid deb-src # Debian 13's MicroPython is too old to have hard timers
suite trixie deb deb-src
apt-get -qq -c apt-sid/apt.conf source --download-only micropython
apt-get -qq -c apt-trixie/apt.conf source --download-only mbedtls
apt-get -qq -c apt-trixie/apt.conf download pico-sdk-source tinyusb-source

mkdir micropython
tar -xf micropython_*.orig.tar.?z -C micropython --strip-components=1
for package in *.deb; do dpkg -x "$package" unpacked; done
lib=micropython/lib
rm -rf $lib/{pico-sdk,tinyusb,mbedtls}
mv unpacked/usr/src/{pico-sdk,tinyusb} $lib
mkdir -p $lib/{mbedtls,micropython-lib}
tar -xf mbedtls_*.orig.tar.*[z2] -C $lib/mbedtls --strip-components=1

# The firmware uses nothing of micropython-lib, but the build looks for its README.
touch $lib/micropython-lib/README.md
# shellcheck disable=SC2016
echo 'freeze("$(PORT_DIR)/modules")' >manifest.py

make -C micropython/mpy-cross -j "$(nproc)"
cmake -G Ninja -S micropython/ports/rp2 -B build -DMICROPY_BOARD="$board" \
  -DMICROPY_FROZEN_MANIFEST="$PWD/manifest.py" -DPICO_NO_PICOTOOL=1 -DPICO_BUILD_DOCS=0
ninja -C build
