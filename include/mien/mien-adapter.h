#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-version.h>

G_BEGIN_DECLS

#define MIEN_TYPE_ADAPTER (mien_adapter_get_type())

MIEN_API
G_DECLARE_FINAL_TYPE(MienAdapter, mien_adapter, MIEN, ADAPTER, GObject)

MIEN_API
MienAdapter *mien_adapter_new(const char *format, GError **error);
MIEN_API
void mien_adapter_feed(MienAdapter *self, const char *chunk, gssize length);
MIEN_API
void mien_adapter_finish(MienAdapter *self);

G_END_DECLS
