#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-enums.h>

G_BEGIN_DECLS

typedef struct MienFindings MienFindings;

#define MIEN_TYPE_FINDINGS (mien_findings_get_type())

MIEN_API
GType mien_findings_get_type(void);
MIEN_API
MienFindings *mien_findings_ref(MienFindings *self);
MIEN_API
void mien_findings_unref(MienFindings *self);

MIEN_API
guint mien_findings_get_length(const MienFindings *self);
MIEN_API
const char *mien_findings_get_message(const MienFindings *self, guint index, MienSeverity *severity,
                                      const char **code, const char **path);
MIEN_API
gboolean mien_findings_check(const MienFindings *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienFindings, mien_findings_unref)

G_END_DECLS
