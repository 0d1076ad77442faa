public_includes = include_directories('.')

subdir('mien')
