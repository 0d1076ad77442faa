#!/bin/sh
# Lists the apps' sources in POTFILES, and renews the template and the translations from them.
# Usage: update.sh BUILD_FOLDER
set -eu

build=$(realpath "${1:?name a build folder}")
cd "$(dirname "$0")/../../.."
find demos/gallery src/apps -name '*.c' -o -name '*.desktop' -o -name '*.ui' |
  LC_ALL=C sort >src/apps/po/POTFILES
ninja -C "$build" mien-apps-update-po
