#!/usr/bin/env bash
# Checks the .deb and the .tar.xz that `.ci/package linux` has built. It installs the .deb, and removes it again.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tools
source .ci/tools
need_packages appstream binutils desktop-file-utils libglib2.0-bin lintian shared-mime-info \
  imagemagick mesa-vulkan-drivers openbox python3 x11-utils xdotool xvfb

id=org.petrilife.Petri
deb=$(echo "$PWD"/target/packages/petri_*.deb)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

expect_type() {
  printf '%b' "$2" >"$scratch/$1"
  gio info --attributes standard::content-type "$scratch/$1" | grep "content-type: $3$"
  gio mime "$3" | grep "^Default.*$id.desktop"
}

lintian --fail-on error,warning "$deb"
as_root apt-get install -y -qq --no-install-recommends "$deb"
desktop-file-validate "/usr/share/applications/$id.desktop"
appstreamcli validate --no-net "/usr/share/metainfo/$id.metainfo.xml"
expect_type row.rle 'x = 3, y = 1\n3o!\n' application/x-life-rle
expect_type named.rle '#N Blinker\r\nx = 3, y = 1\r\n3o!\r\n' application/x-life-rle
expect_type block.cells 'OO\nOO\n' application/x-life-plaintext
expect_type mine.petri-level 'title = "Mine"\n' application/x-petri-level
python3 tests/window/first_minutes.py /usr/bin/petri
installed=$(dpkg --listfiles petri | grep -i petri)
as_root apt-get purge -y -qq petri
for path in $installed; do
  test ! -e "$path"
done

tar -C "$scratch" -xf target/packages/petri-*-linux-*.tar.xz
petri=$(echo "$scratch"/petri-*/bin/petri)
newest=$(objdump -T "$petri" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)
echo "the newest symbol is of $newest"
printf '%s\n' "$newest" GLIBC_2.31 | sort -V --check
python3 tests/window/first_minutes.py "$petri"
echo "Linux packages: passed"
