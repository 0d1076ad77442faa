<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/mien/companion">
    <file>row.ui</file>
    <file>setup-dialog.ui</file>
    <file>setup/claude-code.json</file>
    <file>setup/codex.toml</file>
    <file>setup/opencode.txt</file>
    <file>style.css</file>
    <file>window.ui</file>
  </gresource>
</gresources>
