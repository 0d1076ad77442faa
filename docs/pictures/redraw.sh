#!/usr/bin/env bash
# Draws the apps' icons, and every picture of the manual but its screenshots, with the mien
# command, whose path is the argument.
set -euo pipefail

mien=$(readlink -f "$1")
cd "$(dirname "$0")"

sheet() {
  "$mien" sheet "${@:2}" -o "$1.png"
}

sheet shapes shapes --columns 12 --size 72 --scale 1.5
for face in cute eyes line; do
  sheet "states-$face" states --face $face --columns 10 --size 88
done
sheet emotions emotions --size 96 --color blue --columns 9
sheet gestures gestures --size 104 --shape cat --color orange
sheet huds huds --columns 5 --size 128 --color violet
sheet colors colors --size 64 --theme dark
sheet variants variants faces --shape cat --color orange --size 96 --background "#f3f4f6"
sheet eyes eyes --size 80 --color violet --columns 9
sheet mouths mouths --size 80 --color green --columns 7
sheet noses noses --size 104 --color orange
sheet eye-styles eye-styles --size 80 --color blue
sheet accessories accessories --size 96 --color violet --columns 8
sheet coats coats --size 96 --shape cat --color orange
sheet presets presets --size 64
sheet mascot states --shape ../../demos/mascot/fenn.svg --columns 10 --size 88
sheet lowpoly gestures --character ../../demos/lowpoly/quadruped.spec.py --color orange --size 144
sheet photo-states states --character ../../demos/portrait.png --size 72 --columns 13
sheet sorrel emotions --character ../../demos/packages/sorrel --size 112 --columns 9

entry() {
  "$mien" render --catalog "../../tests/fixtures/entries/$1.json" --size 112 "${@:3}" -o "entry-$2.png"
}

entry gear beacon --accessory beacon --color teal
entry gear blaze --coat blaze --shape cat --color orange
entry faces doe --eye-style doe --shape bunny --color magenta
entry faces doodle --face doodle --color violet
entry deploy deploying --state custom.deploying
entry deploy testing --state custom.testing --color green

wave() {
  "$mien" render --gesture wave --size 160 "${@:2}" -o "body-$1.png"
}

wave mark --shape cat --color blue
wave live2d --character ../../demos/packages/sorrel
wave lowpoly --character ../../demos/lowpoly/humanoid.spec.py --color violet
"$mien" render --character ../../demos/portrait.png --state speaking --size 160 -o body-image.png

"$mien" animate --script day.json --loop --size 144 --theme auto -o day.svg
"$mien" stack agent-{1..9} --max 6 --size 96 -o stack.png
"$mien" card --preset fern --state success --name Fern --caption 'Reviews every pull request' \
  -o card.png

"$mien" render --shape bot --color blue -o ../../src/apps/companion/mien-companion.svg
"$mien" render --shape cat --color orange -o ../../src/apps/studio/mien-studio.svg
