# Without the feature, models are still found, so as to be refused.
core_sources += files('model-find.c', 'model-manifest.c')
switched_sources += files('kind.c', 'scan.c')

live2d_sources = files(
  'body.c',
  'display-names.c',
  'evaluator.c',
  'face-features.c',
  'face-finder.c',
  'framing-hints.c',
  'framing.c',
  'hints.c',
  'import.c',
  'lenient-json.c',
  'moc.c',
  'moc3.c',
  'model-files.c',
  'model.c',
  'part-groups.c',
  'physics.c',
  'reach.c',
  'rig.c',
  'scan-json.c',
  'silhouette.c',
  'still-pose.c',
  'suggest.c',
  'vetting.c',
  'visibility.c',
  'words.c',
)
