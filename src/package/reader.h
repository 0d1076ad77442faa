/* For the files that together read a package. No mistake stops them: each becomes a finding. */
#pragma once

#include "base/json.h"
#include "package/package.h"

typedef struct {
  MienLoader loader;
  MienPackage *package;
  GHashTable *clips_tried; /* by their paths in the root */
} MienPackageReader;

/* A JSON file of the package. Its bad fields are reported as they are read. */
typedef struct {
  MienPackageReader *reader;
  char *source;
  GBytes *bytes;
  MienJsonReader *json;
  MienJson top;
} MienDocument;

/* NULL, with a finding, unless the bytes hold an object. It takes them. */
MienDocument *mien_document_new(MienPackageReader *reader, const char *path, GBytes *bytes);
void mien_document_free(MienDocument *document);
void mien_document_check_version(MienDocument *document);
/* From 0, which is also what it gives for none. */
int mien_document_read_integer(MienJson json, int max);
/* Warns of other keys. */
void mien_document_check_keys(MienDocument *document, MienJson json, const char *const *keys);
/* Warns of each of some keys that an object has, since `reason` makes them do nothing. */
void mien_document_check_unread(MienDocument *document, MienJson json, const char *const *keys,
                                const char *reason);
/* Whether a warning would still be kept. Past that, none is worth wording. */
gboolean mien_document_takes_warnings(const MienDocument *document);
void mien_document_report(MienDocument *document, MienJson place, MienSeverity severity,
                          const char *code, const char *format, ...) G_GNUC_PRINTF(5, 6);

/* The path in the root of the file that a string names, or NULL. It is looked for from each of some
 * folders, such as "" and "avatar/". `if_absent` is how bad it is not to find it. */
char *mien_document_find_file(MienDocument *document, MienJson json, const char *const *folders,
                              MienSeverity if_absent);
#define MIEN_FOLDERS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Loads a clip, unless that has been tried. */
void mien_package_read_clip(MienPackageReader *reader, const char *path);
void mien_package_read_profile(MienDocument *record, MienJson avatar);
void mien_package_read_wear(MienDocument *record, MienJson avatar);
/* If the body that lists the clips could not be read, every name of one would seem to miss. */
gboolean mien_document_knows_clips(const MienDocument *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienDocument, mien_document_free)
