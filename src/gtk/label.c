#include <glib/gi18n-lib.h>
#include <mien-gtk/mien-gtk.h>

#include "init.h"

typedef struct {
  const char *name, *label;
} Label;

static const Label STATES[] = {
  /* Translators: each “state” says what an AI agent is doing. */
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

static const Label SHAPES[] = {
  /* Translators: each “shape” is the body of a character. The last five are hairstyles. */
  { "mochi", NC_("shape", "Mochi") },
  { "circle", NC_("shape", "Circle") },
  { "blob", NC_("shape", "Blob") },
  { "pebble", NC_("shape", "Pebble") },
  { "egg", NC_("shape", "Egg") },
  { "bun", NC_("shape", "Bun") },
  { "tofu", NC_("shape", "Tofu") },
  { "pill", NC_("shape", "Pill") },
  { "hex", NC_("shape", "Hexagon") },
  { "onigiri", NC_("shape", "Onigiri") },
  { "gem", NC_("shape", "Gem") },
  { "cloud", NC_("shape", "Cloud") },
  { "drop", NC_("shape", "Drop") },
  { "leaf", NC_("shape", "Leaf") },
  { "flower", NC_("shape", "Flower") },
  { "clover", NC_("shape", "Clover") },
  { "sprout", NC_("shape", "Sprout") },
  { "mushroom", NC_("shape", "Mushroom") },
  { "acorn", NC_("shape", "Acorn") },
  { "cactus", NC_("shape", "Cactus") },
  { "pear", NC_("shape", "Pear") },
  { "apple", NC_("shape", "Apple") },
  { "strawberry", NC_("shape", "Strawberry") },
  { "cherry", NC_("shape", "Cherry") },
  { "star", NC_("shape", "Star") },
  { "heart", NC_("shape", "Heart") },
  { "flame", NC_("shape", "Flame") },
  { "bell", NC_("shape", "Bell") },
  { "ghost", NC_("shape", "Ghost") },
  { "bot", NC_("shape", "Robot") },
  { "crescent", NC_("shape", "Crescent") },
  { "boba", NC_("shape", "Bubble tea") },
  { "fish", NC_("shape", "Fish") },
  { "octopus", NC_("shape", "Octopus") },
  { "cat", NC_("shape", "Cat") },
  { "bunny", NC_("shape", "Bunny") },
  { "bear", NC_("shape", "Bear") },
  { "chick", NC_("shape", "Chick") },
  { "penguin", NC_("shape", "Penguin") },
  { "pig", NC_("shape", "Pig") },
  { "fox", NC_("shape", "Fox") },
  { "bob", NC_("shape", "Bob cut") },
  { "topknot", NC_("shape", "Topknot") },
  { "spiky", NC_("shape", "Spiky hair") },
  { "curly", NC_("shape", "Curly hair") },
  { "twinbuns", NC_("shape", "Twin buns") },
  { NULL, NULL },
};

static const Label COLORS[] = {
  /* Translators: each “color” is that of a character’s body. */
  { "black", NC_("color", "Black") },
  { "brown", NC_("color", "Brown") },
  { "red", NC_("color", "Red") },
  { "orange", NC_("color", "Orange") },
  { "yellow", NC_("color", "Yellow") },
  { "green", NC_("color", "Green") },
  { "cyan", NC_("color", "Cyan") },
  { "blue", NC_("color", "Blue") },
  { "violet", NC_("color", "Violet") },
  { "magenta", NC_("color", "Magenta") },
  { "pink", NC_("color", "Pink") },
  { "gray", NC_("color", "Gray") },
  { NULL, NULL },
};

static const Label FACES[] = {
  /* Translators: each “face” is a style in which a face is drawn. Keep them short. */
  { "cute", NC_("face", "Cute") },
  { "eyes", NC_("face", "Eyes") },
  { "line", NC_("face", "Line") },
  { NULL, NULL },
};

static const Label NOSES[] = {
  /* Translators: each “nose” is a nose drawn as one line. */
  { "slant", NC_("nose", "Slanted") }, { "angular", NC_("nose", "Angular") },
  { "hook", NC_("nose", "Hooked") },   { "long", NC_("nose", "Long") },
  { "curve", NC_("nose", "Curved") },  { "bow", NC_("nose", "Bowed") },
  { "none", NC_("nose", "No nose") },  { NULL, NULL },
};

static const Label SERIES[] = {
  /* Translators: each “series” is a way of drawing a character. */
  { "vector", NC_("series", "Vector") },
  { "pixel", NC_("series", "Pixel") },
  { "kaomoji", NC_("series", "Kaomoji") },
  { NULL, NULL },
};

static const Label VARIANTS[] = {
  /* Translators: each “variant” is the finish of a drawing. */
  { "solid", NC_("variant", "Solid") },
  { "outline", NC_("variant", "Outline") },
  { "glass", NC_("variant", "Glass") },
  { "sticker", NC_("variant", "Sticker") },
  { "soft", NC_("variant", "Soft") },
  { "crisp", NC_("variant", "Crisp") },
  { "dot", NC_("variant", "Dots") },
  { "block", NC_("variant", "Blocks") },
  { "plain", NC_("variant", "Plain") },
  { "bubble", NC_("variant", "Speech bubble") },
  { NULL, NULL },
};

static const Label HUDS[] = {
  /* Translators: each “dial” is a kind of meter drawn round a character. */
  { "progress", NC_("dial", "Progress") },
  { "timer", NC_("dial", "Timer") },
  { "clock", NC_("dial", "Clock") },
  { "voice", NC_("dial", "Voice") },
  { "context", NC_("dial", "Context") },
  { "balance", NC_("dial", "Balance") },
  { "gauge", NC_("dial", "Gauge") },
  { "kpi", NC_("dial", "Key figure") },
  { "notify", NC_("dial", "Notifications") },
  { "sync", NC_("dial", "Sync") },
  { NULL, NULL },
};

static const Label GESTURES[] = {
  /* Translators: each “gesture” is a short movement that a character can make. */
  { "thinking", NC_("gesture", "Think") },
  { "nod", NC_("gesture", "Nod") },
  { "shake_head", NC_("gesture", "Shake head") },
  { "wave", NC_("gesture", "Wave") },
  { "look_at_user", NC_("gesture", "Look at you") },
  { "celebrate", NC_("gesture", "Celebrate") },
  { NULL, NULL },
};

static const Label EMOTIONS[] = {
  /* Translators: each “emotion” is how a character feels. */
  { "neutral", NC_("emotion", "Neutral") },
  { "focused", NC_("emotion", "Focused") },
  { "happy", NC_("emotion", "Happy") },
  { "concerned", NC_("emotion", "Concerned") },
  { "confused", NC_("emotion", "Confused") },
  { "annoyed", NC_("emotion", "Annoyed") },
  { "embarrassed", NC_("emotion", "Embarrassed") },
  { NULL, NULL },
};

static const struct {
  const char *context;
  const Label *labels;
} KINDS[] = {
  [MIEN_KIND_STATE] = { "state", STATES },       [MIEN_KIND_SHAPE] = { "shape", SHAPES },
  [MIEN_KIND_COLOR] = { "color", COLORS },       [MIEN_KIND_FACE] = { "face", FACES },
  [MIEN_KIND_NOSE] = { "nose", NOSES },          [MIEN_KIND_SERIES] = { "series", SERIES },
  [MIEN_KIND_VARIANT] = { "variant", VARIANTS }, [MIEN_KIND_HUD] = { "dial", HUDS },
  [MIEN_KIND_GESTURE] = { "gesture", GESTURES }, [MIEN_KIND_EMOTION] = { "emotion", EMOTIONS },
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
