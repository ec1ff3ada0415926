#!/usr/bin/env bash
# Checks, under Wine, the .zip that `.ci/package windows` has built.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tools
source .ci/tools
need_packages gcc-mingw-w64-x86-64-win32 icoutils unzip wine wine64 \
  imagemagick mesa-vulkan-drivers openbox python3 x11-utils xdotool xvfb

scratch=$(mktemp -d)
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
unzip -q -d "$scratch" target/packages/petri-*-windows-*.zip
folder=$(echo "$scratch"/petri-*)

x86_64-w64-mingw32-objdump -p "$folder/petri.exe" | grep 'Subsystem.*Windows GUI'
x86_64-w64-mingw32-objdump -p "$folder/petri.com" | grep 'Subsystem.*Windows CUI'
wrestool --list "$folder/petri.exe" | grep type=group_icon
wrestool --extract --raw --type=version "$folder/petri.exe" | strings -el | grep -A1 ProductVersion

wineboot --init 2>/dev/null
# Wine 8 lacks this library, from which Rust takes its random numbers.
x86_64-w64-mingw32-gcc -shared -xc - -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }
END
# Under Xvfb, XRandR gives Wine no refresh rate, which Windows always has and winit insists on.
wine reg add 'HKCU\Software\Wine\X11 Driver' /v UseXRandR /d N /f >/dev/null
wineserver -w

# Writes a command that runs one of the programs.
write_command() {
  {
    echo '#!/bin/bash'
    declare -p WINEPREFIX WINEDEBUG WINEDLLOVERRIDES folder
    echo "exec wine \"\$folder/$1\" \"\$@\""
  } >"$scratch/$1"
  chmod +x "$scratch/$1"
}
write_command petri.com
write_command petri.exe

# Otherwise Wine would start and stop for every command.
wineserver --persistent
wineboot 2>/dev/null
script --quiet --return --command "$scratch/petri.com identify glider" /dev/null | grep -a spaceship
status=0
"$scratch/petri.com" run missing.rle || status=$?
test "$status" = 1
if [ -x ../shared/bin/conformance ]; then
  ../shared/bin/conformance "$scratch/petri.com" basics
else
  echo "conformance: skipped, since its cases are not beside this checkout"
fi
# Wine must start again on the display of the window.
wineserver -k
python3 tests/window/under_wine.py "$scratch/petri.exe"
echo "Windows package: passed"
