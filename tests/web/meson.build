rlottie = dependency('rlottie', required: false, include_type: 'system')
if rlottie.found()
  rlottie_frames = executable('rlottie-frames', 'rlottie-frames.c', dependencies: [rlottie, gobject])
endif
