<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/mien/data">
    <file>starters/humanoid.spec.in</file>
    <file>starters/quadruped.spec.in</file>
    <file>starters/serpent.spec.in</file>
    <file>starters/spider.spec.in</file>
  </gresource>
</gresources>
