if not build_live2d
  subdir_done()
endif

rig_kit = files(
  '../fixtures/live2d/make-doll.py',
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

models = []
foreach name : ['doll', 'sitters', 'tess', 'wanderers']
  models += custom_target(
    output: f'@name@.stamp',
    command: [find_program(f'../fixtures/live2d/make-@name@.py'), '@OUTDIR@' / name, '@OUTPUT@'],
    depend_files: rig_kit,
    env: {'PYTHONDONTWRITEBYTECODE': '1'},
  )
endforeach

live2d_tests = files(
  '../support/allocations.c',
  '../support/posed-model.c',
  'face-check.c',
  'rigs.c',
  'test-body.c',
  'test-corpus.c',
  'test-directives.c',
  'test-edit.c',
  'test-framing.c',
  'test-layers.c',
  'test-moc-damage.c',
  'test-moc.c',
  'test-part-groups.c',
  'test-physics.c',
  'test-pictures.c',
  'test-playback.c',
  'test-visibility.c',
)

suites += {'live2d': live2d_tests + [test_rigs] + models}

executable('check-faces', 'check-faces.c', 'face-check.c', dependencies: mien_internal_dep)
