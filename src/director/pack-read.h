#pragma once

#include <gio/gio.h>

#include "director/pack-folder.h"
#include "director/pack.h"

MienPack *mien_pack_read(const MienPackFolder *folder, GCancellable *cancellable, GError **error);
