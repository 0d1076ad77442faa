/* The slow work on a package's files, done on another thread. */
#pragma once

#include <mien/mien.h>

typedef struct {
  char *path;
  MienPackage *package; /* NULL if it did not load */
  char *problems;       /* then all the reasons, one a line */
  char **models;        /* and the manifests, if the reason is that there are several */
  char *own_folder;     /* NULL for a bare model or spec */
  GPtrArray *watched;   /* the files and folders in which a change may matter */
} StudioReading;

void studio_reading_free(StudioReading *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StudioReading, studio_reading_free)

/* Reads a path, after saving a package there unless that is NULL. */
void studio_disk_read_async(gpointer owner, const char *path, MienPackage *to_save,
                            GCancellable *cancellable, GAsyncReadyCallback callback);
/* NULL once cancelled. */
StudioReading *studio_disk_read_finish(GAsyncResult *result);
