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
</gresources>
