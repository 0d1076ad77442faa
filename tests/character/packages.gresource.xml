<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/packages">
    <file>wick/character.json</file>
    <file>wick/avatar/lantern.json</file>
    <file>wick/avatar/expressions/dim.exp3.json</file>
    <file>wick/avatar/expressions/glowing.exp3.json</file>
    <file>wick/avatar/motions/Flicker/calm.motion3.json</file>
    <file>wick/avatar/motions/Flicker/draft.motion3.json</file>
    <file>wick/avatar/motions/swing.motion3.json</file>
  </gresource>
  <gresource prefix="/fixtures">
    <file alias="brand.json">tests/fixtures/brand.json</file>
    <file alias="gear.json">tests/fixtures/entries/gear.json</file>
    <file alias="kite.json">tests/fixtures/kite.json</file>
    <file alias="team.json">tests/fixtures/team.json</file>
    <file alias="lowpoly.png">golden/lowpoly.png</file>
  </gresource>
</gresources>
