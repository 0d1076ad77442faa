executable('frames', 'frames.c', dependencies: mien_internal_dep)
