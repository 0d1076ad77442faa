mien_gtk_headers = files(
  'mien-gtk-actor.h',
  'mien-gtk-avatar-stack.h',
  'mien-gtk-avatar.h',
  'mien-gtk-clock.h',
  'mien-gtk-hud-plate.h',
  'mien-gtk-init.h',
  'mien-gtk-label.h',
  'mien-gtk-paintable.h',
  'mien-gtk-picker-button.h',
  'mien-gtk-picker.h',
  'mien-gtk-wearer.h',
  'mien-gtk.h',
)

install_headers(mien_gtk_headers, subdir: f'mien-@api_version@/mien-gtk')
