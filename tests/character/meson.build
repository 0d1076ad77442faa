package_resources = gnome.compile_resources(
  'packages',
  'packages.gresource.xml',
  source_dir: [meson.project_source_root() / 'demos/packages', meson.project_source_root()],
)

plain_rigs = custom_target(
  output: ['rig.moc', 'rig.moc3'],
  command: [find_program('python3'), '-B', files('../fixtures/live2d/plain_rig.py'), '@OUTPUT@'],
  depend_files: files(
    '../fixtures/live2d/moc3_writer.py',
    '../fixtures/live2d/moc_writer.py',
    '../fixtures/live2d/rigkit.py',
  ),
)

unnamed_rig = custom_target(
  output: 'unnamed.moc3',
  command: [find_program('python3'), '-B', files('../fixtures/live2d/unnamed_rig.py'), '@OUTPUT@'],
  depend_files: files('../fixtures/live2d/moc3_writer.py', '../fixtures/live2d/rigkit.py'),
)

if build_live2d
  suites += {'mapping': files('model-folder.c', 'test-mapping.c') + [plain_rigs, unnamed_rig]}
  suites += {'scan': files('model-folder.c', 'test-cache.c', 'test-loading.c', 'test-save.c', 'test-scan.c', 'test-suggest.c', 'test-wear.c') + [plain_rigs]}
endif

suites += {'character': files(
  '../director/rig.c',
  'test-animation.c',
  'test-auto-theme.c',
  'test-budget.c',
  'test-canvas.c',
  'test-card.c',
  'test-character.c',
  'test-loop.c',
  'test-package.c',
  'test-page.c',
  'test-photo.c',
  'test-resources.c',
  'test-source.c',
  'test-stack.c',
  'test-state-markers.c',
  'test-time.c',
) + property_sources + package_resources + (has_every_body ? files('test-overlay.c') : [])}

# A program of its own, since it replaces malloc().
suites += {
  'allocations': files(
    '../paint/sketch.c',
    '../paint/test-mesh-allocations.c',
    '../paint/tiles.c',
    '../support/allocations.c',
    'test-allocations.c',
  ),
}
