#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-version.h>

G_BEGIN_DECLS

#define MIEN_TYPE_DIRECTIVE_FILTER (mien_directive_filter_get_type())

MIEN_API
G_DECLARE_FINAL_TYPE(MienDirectiveFilter, mien_directive_filter, MIEN, DIRECTIVE_FILTER, GObject)

MIEN_API
MienDirectiveFilter *mien_directive_filter_new(void);
MIEN_API
void mien_directive_filter_feed(MienDirectiveFilter *self, const char *chunk, gssize length);
MIEN_API
void mien_directive_filter_finish(MienDirectiveFilter *self);

G_END_DECLS
