# Without the feature, models are still found, so as to be refused.
core_sources += files('model-find.c', 'model-manifest.c', 'model-paths.c')
switched_sources += files('kind.c', 'scan.c')

live2d_sources = files(
  'body.c',
  'display-names.c',
  'evaluator.c',
  'framing.c',
  'hints.c',
  'import.c',
  'lenient-json.c',
  'moc.c',
  'moc3.c',
  'model-files.c',
  'model-infer.c',
  'model-lookup.c',
  'model-textures.c',
  'model.c',
  'part-groups.c',
  'physics.c',
  'rig.c',
  'scan-json.c',
  'suggest.c',
  'toggles.c',
  'words.c',
)
