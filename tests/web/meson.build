rlottie = dependency('rlottie', required: false, include_type: 'system')
node = find_program('node', required: false)

if rlottie.found()
  rlottie_frames = executable('rlottie-frames', 'rlottie-frames.c', dependencies: [rlottie, gobject])
endif

# The cases have an SVG drawing and a dotLottie file.
if rlottie.found() and node.found() and build_svg and libarchive.found()
  test(
    'web',
    node,
    args: files('test-web.mjs'),
    depends: [mien_programs, rlottie_frames],
    env: test_environment + {'MIEN_BUILD_ROOT': meson.project_build_root()},
    timeout: 600,
  )
endif
