<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/mien/companion">
    <file>row.ui</file>
    <file>setup-dialog.ui</file>
    <file>style.css</file>
    <file>window.ui</file>
  </gresource>
</gresources>
