/* The package or the shape that is being edited, its history, and its place on disk. Whatever fails
 * leaves it as it was.
 *
 *   changed                    the record or the files are different
 *   body-changed               so are the clips, expressions or parameters; it precedes "changed"
 *   opened                     it is another character; it follows "changed"
 *   status-changed             the work in progress is different
 *   saved
 *   reported (heading, cause)  something failed; two NULLs take that back
 *   ambiguous (manifests)      the folder to open has several models
 */
#pragma once

#include <mien-gtk/mien-gtk.h>

#include "shape.h"

typedef enum {
  STUDIO_WORK_NONE,
  STUDIO_WORK_OPENING,
  STUDIO_WORK_SAVING,
  STUDIO_WORK_RESCANNING,
} StudioWork;

G_DECLARE_FINAL_TYPE(StudioDocument, studio_document, STUDIO, DOCUMENT, GObject)

struct _StudioDocument {
  GObject parent_instance;

  /* For the pages to read. */
  char *path; /* that it was last read from */
  MienCharacter *character;
  MienPackage *package; /* one of these two, once something is open */
  StudioShape *shape;
  cJSON *record, *capabilities; /* replaced by each change */
  char *destination;   /* the package's folder or the shape's file; NULL until there is one */
  char **svg_findings; /* or NULL */
  StudioWork work;

  /* For document.c alone. */
  MienGtkActor *actor;
  GPtrArray *history; /* of the record's texts */
  guint position;
  char *merging_path;
  char *text_on_disk;
  gboolean has_conflict; /* another program wrote that text, under unsaved edits */

  char *svg_path;       /* that the shape came from, even once it is saved */
  GHashTable *monitors; /* by path */
  guint rescan_timeout;

  GPtrArray *followers; /* the closures of studio_document_follow() */
  GCancellable *cancellable;
  const char *reported; /* the heading, interned */
};

/* The actor shows each version of the character. */
StudioDocument *studio_document_new(MienGtkActor *actor);

void studio_document_start_mark(StudioDocument *self);
void studio_document_open(StudioDocument *self, const char *path);
void studio_document_save(StudioDocument *self, const char *destination);
/* Stops reading and watching files. */
void studio_document_close(StudioDocument *self);

gboolean studio_document_is_open(StudioDocument *self);
const char *studio_document_get_name(StudioDocument *self);
/* For the names of files. */
const char *studio_document_get_id(StudioDocument *self);
/* The file that a save replaces, without its folder. */
char *studio_document_dup_file_name(StudioDocument *self);
/* Whether a path leads to one of the character's files, or to the SVG that it came from. */
gboolean studio_document_has_file(StudioDocument *self, const char *path);

gboolean studio_document_is_modified(StudioDocument *self);
/* Whether a save in its own place would replace another program's changes. */
gboolean studio_document_has_conflict(StudioDocument *self);

void studio_document_report(StudioDocument *self, const char *heading, const char *cause);
/* Takes the last report back, if it had this heading. */
void studio_document_withdraw(StudioDocument *self, const char *heading);
/* Ends any gesture, clip or cue in the preview. */
void studio_document_stop_playing(StudioDocument *self);

cJSON *studio_document_copy_record(StudioDocument *self);
gboolean studio_document_replace_record(StudioDocument *self, const cJSON *record);
/* As studio_record_set(). A run of numbers or texts at one path is one step to undo. */
gboolean studio_document_set(StudioDocument *self, const char *path, cJSON *value);
/* Replaces the record. A run of these with one path is one step to undo, until it is ended. */
gboolean studio_document_adjust(StudioDocument *self, const cJSON *record, const char *path);
void studio_document_end_adjusting(StudioDocument *self);

gboolean studio_document_can_undo(StudioDocument *self);
gboolean studio_document_can_redo(StudioDocument *self);
void studio_document_undo(StudioDocument *self);
void studio_document_redo(StudioDocument *self);

/* Calls back with `data` now, and then on a signal for as long as the widget lives and this
 * character is open. */
void studio_document_follow(StudioDocument *self, const char *signal, gpointer widget,
                            GCallback callback, gpointer data);
