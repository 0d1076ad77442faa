/* Reads files in a root. No mistake stops it: each becomes a finding. */
#pragma once

#include "bodies/asset.h"

typedef struct {
  const MienRoot *root;
  GCancellable *cancellable;
  MienFindings *findings;
  MienAsset *asset; /* NULL unless the files are a body's */
} MienLoader;

/* Whether a finding would be kept. An asset's stop at a limit, but for its first error. */
gboolean mien_loader_has_room(const MienLoader *loader, MienSeverity severity);
/* Takes an error about a file. It has that code, unless the file is over a limit. */
void mien_loader_take(MienLoader *loader, const char *path, MienSeverity severity, const char *code,
                      GError *error);
/* A finding about a file, whose name starts the message. */
void mien_loader_report(MienLoader *loader, const char *path, MienSeverity severity,
                        const char *code, const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Makes a file one of the asset's, to be copied with it. */
void mien_loader_use(MienLoader *loader, const char *path);

/* `source` names the file, and starts the message of an error. */
typedef gpointer (*MienParseFunc)(GBytes *bytes, const char *source, GError **error);

/* These give NULL after a finding of that severity, if `path` is NULL, or once it is cancelled. */
GBytes *mien_loader_read(MienLoader *loader, const char *path, gsize limit, MienSeverity severity);
gpointer mien_loader_parse(MienLoader *loader, const char *path, gsize limit, MienSeverity severity,
                           const char *code, MienParseFunc parse);
MienClip *mien_loader_read_clip(MienLoader *loader, const char *path, MienSeverity severity);
MienExpression *mien_loader_read_expression(MienLoader *loader, const char *path,
                                            MienSeverity severity);
