package_resources = gnome.compile_resources(
  'packages',
  'packages.gresource.xml',
  source_dir: meson.project_source_root() / 'demos/packages',
)

suites += {'character': files(
  'test-animation.c',
  'test-canvas.c',
  'test-card.c',
  'test-character.c',
  'test-loop.c',
  'test-package.c',
  'test-page.c',
  'test-source.c',
  'test-stack.c',
  'test-time.c',
) + property_sources + package_resources}

# A program of its own, since it replaces malloc().
suites += {'allocations': files('../support/allocations.c', 'test-allocations.c')}
