#include <glib/gi18n-lib.h>
#include <mien-gtk/mien-gtk.h>

#include "init.h"

typedef struct {
  const char *name, *label;
} Label;

/* Translators: each of these says what an AI agent is doing. */
static const Label STATES[] = {
  { "idle", NC_("state", "Idle") },
  { "listening", NC_("state", "Listening") },
  { "thinking", NC_("state", "Thinking") },
  { "working", NC_("state", "Working") },
  { "waiting_user", NC_("state", "Waiting for you") },
  { "speaking", NC_("state", "Speaking") },
  { "success", NC_("state", "Done") },
  { "error", NC_("state", "Failed") },
  { "reading", NC_("state", "Reading") },
  { "searching", NC_("state", "Searching") },
  { "writing", NC_("state", "Writing") },
  { "planning", NC_("state", "Planning") },
  { "running", NC_("state", "Running") },
  { "loading", NC_("state", "Loading") },
  { "uploading", NC_("state", "Uploading") },
  { "downloading", NC_("state", "Downloading") },
  { "sending", NC_("state", "Sending") },
  { "receiving", NC_("state", "Receiving") },
  { "messaging", NC_("state", "Messaging") },
  { "composing", NC_("state", "Composing") },
  { "dictating", NC_("state", "Dictating") },
  { "drowsy", NC_("state", "Drowsy") },
  { "sleeping", NC_("state", "Sleeping") },
  { "waking", NC_("state", "Waking up") },
  { "bored", NC_("state", "Bored") },
  { "arriving", NC_("state", "Arriving") },
  { "leaving", NC_("state", "Leaving") },
  { "happy", NC_("state", "Happy") },
  { "excited", NC_("state", "Excited") },
  { "laughing", NC_("state", "Laughing") },
  { "playful", NC_("state", "Playful") },
  { "proud", NC_("state", "Proud") },
  { "celebrating", NC_("state", "Celebrating") },
  { "shy", NC_("state", "Shy") },
  { "sad", NC_("state", "Sad") },
  { "angry", NC_("state", "Angry") },
  { "confused", NC_("state", "Confused") },
  { "suspicious", NC_("state", "Suspicious") },
  { "surprised", NC_("state", "Surprised") },
  { "scared", NC_("state", "Scared") },
  { "curious", NC_("state", "Curious") },
  { "humming", NC_("state", "Humming") },
  { "refusing", NC_("state", "Refusing") },
  { "notifying", NC_("state", "Notifying") },
  { NULL, NULL },
};

static const struct {
  const char *context;
  const Label *labels;
} KINDS[] = {
  [MIEN_KIND_STATE] = { "state", STATES },
};

/**
 * mien_gtk_get_label:
 * @kind: the kind of thing
 * @name: its canonical name, such as `waiting_user`
 *
 * Gets what to call something in front of the user, in the user's language.
 *
 * Returns: the label, or @name itself if there is none, as for an app's own shape
 */
const char *
mien_gtk_get_label(MienKind kind, const char *name)
{
  g_return_val_if_fail(name != NULL, NULL);

  const Label *label = kind < G_N_ELEMENTS(KINDS) ? KINDS[kind].labels : NULL;

  mien_gtk_bind_text_domain();
  for (; label && label->name; label++) {
    if (g_str_equal(label->name, name))
      return g_dpgettext2(GETTEXT_PACKAGE, KINDS[kind].context, label->label);
  }
  return name;
}
