<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/mien/gallery">
    <file>style.css</file>
    <file>ui/bodies.ui</file>
    <file>ui/boot.ui</file>
    <file>ui/cast.ui</file>
    <file>ui/catalog.ui</file>
    <file>ui/chat.ui</file>
    <file>ui/playground.ui</file>
    <file>ui/resources.ui</file>
    <file>ui/restricted.ui</file>
    <file>ui/roster.ui</file>
    <file>ui/template-dialog.ui</file>
    <file>ui/template.ui</file>
    <file>ui/walkthrough.ui</file>
    <file>ui/window.ui</file>
  </gresource>
</gresources>
