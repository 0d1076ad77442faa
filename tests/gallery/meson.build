test(
  'gallery',
  xvfb_run,
  # Its own range of displays, as two xvfb-runs that start together can pick the same one.
  args: [
    ['--server-num=300', '--auto-servernum', '--server-args=-screen 0 1280x800x24 -noreset'],
    executable(
      'test-gallery',
      'pages.c',
      'playground.c',
      'recipes.c',
      'visit.c',
      '../gtk/window.c',
      dependencies: [support_dep, gallery_dep],
    ),
  ],
  env: gtk_environment,
  timeout: 300,
)
