mien_gtk_headers = files('mien-gtk-avatar.h', 'mien-gtk-init.h', 'mien-gtk.h')

install_headers(mien_gtk_headers, subdir: f'mien-@api_version@/mien-gtk')
