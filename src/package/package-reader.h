/* For the files that together read a package. No mistake stops them: each becomes a finding. */
#pragma once

#include "base/json.h"
#include "package/package.h"

typedef struct {
  MienPackage *package;
  GCancellable *cancellable;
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

/* NULL, with a finding, unless the file holds an object. */
MienDocument *mien_document_open(MienPackageReader *reader, const char *path);
/* The same for a text that stands for a file. It takes the bytes. */
MienDocument *mien_document_new(MienPackageReader *reader, const char *path, GBytes *bytes);
void mien_document_free(MienDocument *document);
void mien_document_check_version(MienDocument *document);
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

/* Takes an error about a file. It has that code, unless the file is over a limit. */
void mien_package_reader_refuse(MienPackageReader *reader, const char *path, const char *code,
                                GError *error);
/* NULL after a finding, or once the load is cancelled. */
GBytes *mien_package_reader_load(MienPackageReader *reader, const char *path, gsize limit);

/* Checks all that is in avatar/, voice/ and persona/, and loads loose clips and expressions. */
void mien_package_read_assets(MienPackageReader *reader);
/* Loads a clip, unless that has been tried. */
void mien_package_read_clip(MienPackageReader *reader, const char *path);

/* Whether a file that the user gave is a low-poly spec, and not a record or a manifest. */
gboolean mien_package_is_spec(const MienRoot *root, const char *path);
void mien_package_read_spec(MienPackageReader *reader, const char *path);
/* The record that a spec stands for, once it has been read. */
GBytes *mien_package_write_spec_record(const MienPackage *package, const char *path);

void mien_package_read_look(MienDocument *record, MienJson json);
void mien_package_read_model(MienDocument *record, MienJson avatar);
void mien_package_read_profile(MienDocument *record, MienJson avatar);
void mien_package_read_voice(MienDocument *record);
void mien_package_read_persona(MienDocument *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienDocument, mien_document_free)
