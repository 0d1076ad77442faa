# Without the feature, models are still found, so as to be refused.
core_sources += files('model-find.c', 'model-manifest.c')
switched_sources += files('kind.c', 'scan.c')

live2d_sources = files(
  'body.c',
  'deformer.c',
  'draw-order.c',
  'evaluator.c',
  'framing.c',
  'import.c',
  'keyforms.c',
  'moc-stream.c',
  'moc.c',
  'moc3-columns.c',
  'moc3-keyforms.c',
  'moc3-order.c',
  'moc3.c',
  'model-files.c',
  'model.c',
  'odd-json.c',
  'part-groups.c',
  'pendulums.c',
  'physics.c',
  'rig-builder.c',
  'rig.c',
  'scan-json.c',
  'suggest.c',
)
