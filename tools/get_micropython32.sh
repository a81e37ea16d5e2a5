#!/usr/bin/env bash
# Unpack Debian 13's 32-bit MicroPython as .tools/micropython-i386. Nothing is installed system-wide.
set -euo pipefail
arch=i386
tools=$(cd "$(dirname "$0")/.." && pwd)/.tools
tree=$tools/$arch
[ -x "$tools/micropython-$arch" ] && exit 0

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 2>/dev/null | grep -m1 '/debian/$' || true)
if [ -z "$mirror" ]; then
  echo "The 32-bit MicroPython comes from Debian, and apt here names no Debian mirror." >&2
  echo "Build MicroPython's unix port with MICROPY_FORCE_32BIT=1 and set MICROPYTHON32 to it." >&2
  exit 2
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists/partial,cache/archives/partial,none} "$tree"
touch "$work/status"
echo "deb [arch=$arch signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" \
  >"$work/sources.list"
cat >"$work/apt.conf" <<CONF
Dir::Etc::SourceList "$work/sources.list";
Dir::Etc::SourceParts "$work/none";
Dir::State::Lists "$work/lists";
Dir::State::Status "$work/status";
Dir::Cache "$work/cache";
APT::Architecture "$arch";
APT::Architectures { "$arch"; };
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
CONF
cd "$work"
apt-get -qq -c apt.conf update
apt-get -qq -c apt.conf download micropython libc6 libgcc-s1 libffi8 \
  libmbedcrypto16 libmbedtls21 libmbedx509-7
for package in *.deb; do dpkg -x "$package" "$tree"; done

cat >"$tools/micropython-$arch" <<RUN
#!/bin/sh
tree=\$(dirname "\$0")/$arch
libs=\$tree/usr/lib/i386-linux-gnu
exec "\$libs/ld-linux.so.2" --library-path "\$libs" "\$tree/usr/bin/micropython" "\$@"
RUN
chmod +x "$tools/micropython-$arch"
