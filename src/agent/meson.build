core_sources += files(
  'acp.c',
  'adapter.c',
  'ag-ui.c',
  'arbiter.c',
  'claude-code.c',
  'codex.c',
  'conversation.c',
  'event.c',
  'framer.c',
  'id-map.c',
  'opencode.c',
  'protocol.c',
)
