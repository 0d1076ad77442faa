#!/usr/bin/env bash
# Usage: check.sh [PART...]
# Builds the last commit as users get it, installs it, removes every source and build folder, and
# then uses what was installed.
set -euo pipefail
shopt -s inherit_errexit

# Each has a function check_PART.
parts=(archive bare subproject static bodies)

root=$(git -C "$(dirname "${BASH_SOURCE[0]}")" rev-parse --show-toplevel)
work=$(mktemp -d -t mien-dist-XXXXXX)
trap 'rm -rf "$work"' EXIT
log=$work/log

fail() {
  echo "distcheck: $*" >&2
  exit 1
}

quietly() {
  "$@" >"$log" 2>&1 </dev/null && return
  tail -n 100 "$log" >&2
  fail "failed: $*"
}

# Leaves the archive, and a repository for a wrap to name, but no checkout.
make_archive() {
  quietly git clone "$root" "$work/checkout"
  quietly git clone --bare "$work/checkout" "$work/mien.git"
  cp "$work"/checkout/tests/{project/consumer.c,dist/{consumer.py,widget.c,parent/meson.build}} "$work"
  quietly meson setup -Dauto_features=disabled "$work/checkout/build" "$work/checkout"
  quietly meson dist -C "$work/checkout/build" --no-tests
  mv "$work"/checkout/build/meson-dist/mien-*.tar.xz "$work/mien.tar.xz"
  rm -rf "$work/checkout"
}

unpack() {
  mkdir source
  tar -xf "$work/mien.tar.xz" -C source --strip-components=1
}

# Without debugging data, no object names its folder, so ccache serves the next run too.
speed=(-Doptimization=0 -Ddebug=false)

build() {
  quietly meson setup --prefix="$PWD/prefix" --libdir=lib -Dwerror=true "${speed[@]}" "$@" \
    source/build source
  quietly meson compile -C source/build
}

install_and_forget() {
  quietly meson install -C source/build
  rm -rf source
  export PATH=$PWD/prefix/bin:$PATH PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig
  export LD_LIBRARY_PATH=$PWD/prefix/lib GI_TYPELIB_PATH=$PWD/prefix/lib/girepository-1.0
  quietly mien render --key agent-42 -o command.png
}

# compile NAME PKG-CONFIG-ARGUMENT...
compile() {
  local flags
  read -ra flags < <(pkg-config --cflags --libs "${@:2}")
  quietly "${CC:-cc}" "$work/$1.c" -o "$1" "${flags[@]}"
}

# draws FILE COMMAND...: it writes what `mien render` wrote.
draws() {
  quietly "${@:2}"
  quietly mien diff --tolerance 0 command.png "$1"
  rm "$1"
}

shows_a_widget() {
  quietly env G_DEBUG=fatal-warnings GDK_BACKEND=x11 GTK_A11Y=none GSETTINGS_BACKEND=memory \
    xvfb-run --auto-servernum "$1"
}

# serves_c [PKG-CONFIG-OPTION]
serves_c() {
  compile consumer "$@" mien-1
  draws consumer.png ./consumer
  compile widget "$@" mien-gtk-1
  shows_a_widget ./widget
}

check_archive() {
  local file
  unpack
  build -D{gtk,live2d,lowpoly,zip,pixbuf,webp,assimp,introspection,vapi,docs,demos}=enabled -Dtests=disabled
  install_and_forget
  serves_c
  draws script.png python3 "$work/consumer.py"
  quietly mien animate --duration 0.2 -o command.webp
  for file in doc/Mien{,Gtk}-1/index.html man/man1/mien{,-companion,-studio}.1; do
    [[ -s prefix/share/$file ]] || fail "share/$file was not installed"
  done
}

check_bare() {
  unpack
  build -Dauto_features=disabled
  grep -E 'gtk-?4|src/(live2d|lowpoly)/[a-z0-9-]+\.c' source/build/build.ninja &&
    fail "the build has something that is off"
  quietly env MIEN_BUILD_ROOT="$PWD/source/build" CC="${CC:-cc}" \
    python3 source/tests/project/test_symbols.py
  install_and_forget
  compile consumer mien-1
  draws consumer.png ./consumer
  [[ $(mien render -o command.webp 2>&1) == *-Dwebp=enabled ]] || fail "WebP is not refused by name"
}

build_parent() {
  mkdir -p source/subprojects
  cp "$work"/{consumer.c,widget.c,meson.build} source
  cat >source/subprojects/mien.wrap <<END
[wrap-git]
url = file://$work/mien.git
revision = HEAD

[provide]
dependency_names = mien-1, mien-gtk-1
END
  build --force-fallback-for=mien -Dmien:werror=true "$@"
  install_and_forget
  draws consumer.png parent-still
  shows_a_widget parent-widget
}

check_subproject() {
  build_parent
  serves_c
  draws script.png python3 "$work/consumer.py"
}

check_static() {
  build_parent -Dmien:default_library=static
  [[ ! -e prefix/lib/libmien-1.so ]] || fail "a static build installed a shared library"
  serves_c --static
}

# The tests that are left must pass with both bodies off, and each body must link without the other.
check_bodies() {
  # Unoptimized, the tests would take longer than the build.
  local speed=()
  unpack
  build -D{gtk,demos,tests}=enabled -D{docs,live2d,lowpoly}=disabled
  quietly meson test -C source/build --print-errorlogs --timeout-multiplier 4
  quietly meson configure source/build -Dlive2d=enabled
  quietly meson compile -C source/build src/cli/mien src/mien-1
  quietly meson configure source/build -Dlive2d=disabled -Dlowpoly=enabled
  quietly meson compile -C source/build src/cli/mien src/mien-1
}

(($# > 0)) || set -- "${parts[@]}"
for part; do
  [[ $(type -t "check_$part") == function ]] || fail "there is no part '$part'; there are: ${parts[*]}"
done
git -C "$root" diff --quiet HEAD || echo "distcheck: changes that are not committed are left out" >&2

make_archive
for part; do
  start=$SECONDS
  mkdir "$work/$part"
  (
    cd "$work/$part"
    "check_$part"
  )
  rm -rf "${work:?}/$part"
  echo "distcheck: $part passed in $((SECONDS - start)) s"
done
