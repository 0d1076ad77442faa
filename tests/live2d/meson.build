rig_kit = files(
  '../fixtures/live2d/moc3_writer.py',
  '../fixtures/live2d/moc_writer.py',
  '../fixtures/live2d/rigkit.py',
)

test_rigs = custom_target(
  output: 'rigs.stamp',
  command: [find_program('../fixtures/live2d/make-test-rigs.py'), '@OUTDIR@/rigs', '@OUTPUT@'],
  depend_files: rig_kit,
  env: {'PYTHONDONTWRITEBYTECODE': '1'},
)

tess = custom_target(
  output: 'tess.stamp',
  command: [find_program('../fixtures/live2d/make-tess.py'), '@OUTDIR@/tess', '@OUTPUT@'],
  depend_files: rig_kit,
  env: {'PYTHONDONTWRITEBYTECODE': '1'},
)

live2d_tests = files(
  '../support/posed-model.c',
  'rigs.c',
  'test-corpus.c',
  'test-directives.c',
  'test-moc-damage.c',
  'test-moc.c',
  'test-part-groups.c',
  'test-physics.c',
  'test-pictures.c',
)

suites += {'live2d': live2d_tests + [test_rigs, tess]}
