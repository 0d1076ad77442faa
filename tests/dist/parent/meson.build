# An app with Mien as a subproject. check.sh adds its sources and its wrap file.
project('parent', 'c')

executable('parent-still', 'consumer.c', dependencies: dependency('mien-1'), install: true)
executable('parent-widget', 'widget.c', dependencies: dependency('mien-gtk-1'), install: true)
