#!/bin/sh
# Usage: weston-run.sh SCALE COMMAND...
# Runs a command on a headless Weston of its own, as xvfb-run does on X11.
set -eu

XDG_RUNTIME_DIR=$(mktemp -d)
export XDG_RUNTIME_DIR WAYLAND_DISPLAY=mien-test GDK_BACKEND=wayland
unset DISPLAY GDK_SCALE

weston --no-config --backend=headless-backend.so --socket="$WAYLAND_DISPLAY" --scale="$1" \
  --idle-time=0 --log="$XDG_RUNTIME_DIR/log" &
weston=$!
trap 'kill "$weston"; wait; rm -r "$XDG_RUNTIME_DIR"' EXIT
shift

until [ -S "$XDG_RUNTIME_DIR/$WAYLAND_DISPLAY" ]; do
  kill -0 "$weston"
  sleep 0.05
done
"$@"
