<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/mien/studio">
    <file alias="icons/scalable/apps/mien-studio.svg">mien-studio.svg</file>
    <file>style.css</file>
    <file>window.ui</file>
  </gresource>
</gresources>
