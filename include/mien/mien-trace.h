#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-version.h>

G_BEGIN_DECLS

typedef struct MienTrace MienTrace;

#define MIEN_TYPE_TRACE (mien_trace_get_type())

MIEN_API
GType mien_trace_get_type(void);
MIEN_API
MienTrace *mien_trace_ref(MienTrace *self);
MIEN_API
void mien_trace_unref(MienTrace *self);

MIEN_API
guint mien_trace_get_length(const MienTrace *self);
MIEN_API
const char *mien_trace_get_step(const MienTrace *self, guint index, const char **kind,
                                gboolean *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienTrace, mien_trace_unref)

G_END_DECLS
