#include <glib/gi18n-lib.h>

#include "private.h"

static const struct {
  MienKind kind;
  const char *name, *label;
} LABELS[] = {
  /* Translators: each “state” says what an AI agent is doing. */
  { MIEN_KIND_STATE, "idle", NC_("state", "Idle") },
  { MIEN_KIND_STATE, "listening", NC_("state", "Listening") },
  { MIEN_KIND_STATE, "thinking", NC_("state", "Thinking") },
  { MIEN_KIND_STATE, "working", NC_("state", "Working") },
  { MIEN_KIND_STATE, "waiting_user", NC_("state", "Waiting for you") },
  { MIEN_KIND_STATE, "speaking", NC_("state", "Speaking") },
  { MIEN_KIND_STATE, "success", NC_("state", "Done") },
  { MIEN_KIND_STATE, "error", NC_("state", "Failed") },
  { MIEN_KIND_STATE, "reading", NC_("state", "Reading") },
  { MIEN_KIND_STATE, "searching", NC_("state", "Searching") },
  { MIEN_KIND_STATE, "writing", NC_("state", "Writing") },
  { MIEN_KIND_STATE, "planning", NC_("state", "Planning") },
  { MIEN_KIND_STATE, "running", NC_("state", "Running") },
  { MIEN_KIND_STATE, "loading", NC_("state", "Loading") },
  { MIEN_KIND_STATE, "uploading", NC_("state", "Uploading") },
  { MIEN_KIND_STATE, "downloading", NC_("state", "Downloading") },
  { MIEN_KIND_STATE, "sending", NC_("state", "Sending") },
  { MIEN_KIND_STATE, "receiving", NC_("state", "Receiving") },
  { MIEN_KIND_STATE, "messaging", NC_("state", "Messaging") },
  { MIEN_KIND_STATE, "composing", NC_("state", "Composing") },
  { MIEN_KIND_STATE, "dictating", NC_("state", "Dictating") },
  { MIEN_KIND_STATE, "drowsy", NC_("state", "Drowsy") },
  { MIEN_KIND_STATE, "sleeping", NC_("state", "Sleeping") },
  { MIEN_KIND_STATE, "waking", NC_("state", "Waking up") },
  { MIEN_KIND_STATE, "bored", NC_("state", "Bored") },
  { MIEN_KIND_STATE, "arriving", NC_("state", "Arriving") },
  { MIEN_KIND_STATE, "leaving", NC_("state", "Leaving") },
  { MIEN_KIND_STATE, "happy", NC_("state", "Happy") },
  { MIEN_KIND_STATE, "excited", NC_("state", "Excited") },
  { MIEN_KIND_STATE, "laughing", NC_("state", "Laughing") },
  { MIEN_KIND_STATE, "playful", NC_("state", "Playful") },
  { MIEN_KIND_STATE, "proud", NC_("state", "Proud") },
  { MIEN_KIND_STATE, "celebrating", NC_("state", "Celebrating") },
  { MIEN_KIND_STATE, "shy", NC_("state", "Shy") },
  { MIEN_KIND_STATE, "sad", NC_("state", "Sad") },
  { MIEN_KIND_STATE, "angry", NC_("state", "Angry") },
  { MIEN_KIND_STATE, "confused", NC_("state", "Confused") },
  { MIEN_KIND_STATE, "suspicious", NC_("state", "Suspicious") },
  { MIEN_KIND_STATE, "surprised", NC_("state", "Surprised") },
  { MIEN_KIND_STATE, "scared", NC_("state", "Scared") },
  { MIEN_KIND_STATE, "curious", NC_("state", "Curious") },
  { MIEN_KIND_STATE, "humming", NC_("state", "Humming") },
  { MIEN_KIND_STATE, "refusing", NC_("state", "Refusing") },
  { MIEN_KIND_STATE, "notifying", NC_("state", "Notifying") },
  { MIEN_KIND_STATE, "offline", NC_("state", "Offline") },
  { MIEN_KIND_STATE, "paused", NC_("state", "Paused") },
  { MIEN_KIND_STATE, "queued", NC_("state", "Queued") },
  { MIEN_KIND_STATE, "cancelled", NC_("state", "Cancelled") },
  { MIEN_KIND_STATE, "rate_limited", NC_("state", "Rate limited") },
  /* Translators: each “shape” is the body of a character. The last five are hairstyles. */
  { MIEN_KIND_SHAPE, "mochi", NC_("shape", "Mochi") },
  { MIEN_KIND_SHAPE, "circle", NC_("shape", "Circle") },
  { MIEN_KIND_SHAPE, "blob", NC_("shape", "Blob") },
  { MIEN_KIND_SHAPE, "pebble", NC_("shape", "Pebble") },
  { MIEN_KIND_SHAPE, "egg", NC_("shape", "Egg") },
  { MIEN_KIND_SHAPE, "bun", NC_("shape", "Bun") },
  { MIEN_KIND_SHAPE, "tofu", NC_("shape", "Tofu") },
  { MIEN_KIND_SHAPE, "pill", NC_("shape", "Pill") },
  { MIEN_KIND_SHAPE, "hex", NC_("shape", "Hexagon") },
  { MIEN_KIND_SHAPE, "onigiri", NC_("shape", "Onigiri") },
  { MIEN_KIND_SHAPE, "gem", NC_("shape", "Gem") },
  { MIEN_KIND_SHAPE, "cloud", NC_("shape", "Cloud") },
  { MIEN_KIND_SHAPE, "drop", NC_("shape", "Drop") },
  { MIEN_KIND_SHAPE, "leaf", NC_("shape", "Leaf") },
  { MIEN_KIND_SHAPE, "flower", NC_("shape", "Flower") },
  { MIEN_KIND_SHAPE, "clover", NC_("shape", "Clover") },
  { MIEN_KIND_SHAPE, "sprout", NC_("shape", "Sprout") },
  { MIEN_KIND_SHAPE, "mushroom", NC_("shape", "Mushroom") },
  { MIEN_KIND_SHAPE, "acorn", NC_("shape", "Acorn") },
  { MIEN_KIND_SHAPE, "cactus", NC_("shape", "Cactus") },
  { MIEN_KIND_SHAPE, "pear", NC_("shape", "Pear") },
  { MIEN_KIND_SHAPE, "apple", NC_("shape", "Apple") },
  { MIEN_KIND_SHAPE, "strawberry", NC_("shape", "Strawberry") },
  { MIEN_KIND_SHAPE, "cherry", NC_("shape", "Cherry") },
  { MIEN_KIND_SHAPE, "star", NC_("shape", "Star") },
  { MIEN_KIND_SHAPE, "heart", NC_("shape", "Heart") },
  { MIEN_KIND_SHAPE, "flame", NC_("shape", "Flame") },
  { MIEN_KIND_SHAPE, "bell", NC_("shape", "Bell") },
  { MIEN_KIND_SHAPE, "ghost", NC_("shape", "Ghost") },
  { MIEN_KIND_SHAPE, "bot", NC_("shape", "Robot") },
  { MIEN_KIND_SHAPE, "crescent", NC_("shape", "Crescent") },
  { MIEN_KIND_SHAPE, "boba", NC_("shape", "Bubble tea") },
  { MIEN_KIND_SHAPE, "fish", NC_("shape", "Fish") },
  { MIEN_KIND_SHAPE, "octopus", NC_("shape", "Octopus") },
  { MIEN_KIND_SHAPE, "cat", NC_("shape", "Cat") },
  { MIEN_KIND_SHAPE, "bunny", NC_("shape", "Bunny") },
  { MIEN_KIND_SHAPE, "bear", NC_("shape", "Bear") },
  { MIEN_KIND_SHAPE, "chick", NC_("shape", "Chick") },
  { MIEN_KIND_SHAPE, "penguin", NC_("shape", "Penguin") },
  { MIEN_KIND_SHAPE, "pig", NC_("shape", "Pig") },
  { MIEN_KIND_SHAPE, "fox", NC_("shape", "Fox") },
  { MIEN_KIND_SHAPE, "bob", NC_("shape", "Bob cut") },
  { MIEN_KIND_SHAPE, "topknot", NC_("shape", "Topknot") },
  { MIEN_KIND_SHAPE, "spiky", NC_("shape", "Spiky hair") },
  { MIEN_KIND_SHAPE, "curly", NC_("shape", "Curly hair") },
  { MIEN_KIND_SHAPE, "twinbuns", NC_("shape", "Twin buns") },
  /* Translators: each “color” is that of a character’s body. */
  { MIEN_KIND_COLOR, "black", NC_("color", "Black") },
  { MIEN_KIND_COLOR, "brown", NC_("color", "Brown") },
  { MIEN_KIND_COLOR, "red", NC_("color", "Red") },
  { MIEN_KIND_COLOR, "orange", NC_("color", "Orange") },
  { MIEN_KIND_COLOR, "yellow", NC_("color", "Yellow") },
  { MIEN_KIND_COLOR, "green", NC_("color", "Green") },
  { MIEN_KIND_COLOR, "cyan", NC_("color", "Cyan") },
  { MIEN_KIND_COLOR, "blue", NC_("color", "Blue") },
  { MIEN_KIND_COLOR, "violet", NC_("color", "Violet") },
  { MIEN_KIND_COLOR, "magenta", NC_("color", "Magenta") },
  { MIEN_KIND_COLOR, "pink", NC_("color", "Pink") },
  { MIEN_KIND_COLOR, "gray", NC_("color", "Gray") },
  /* Translators: each “face” is a style in which a face is drawn. Keep them short. */
  { MIEN_KIND_FACE, "cute", NC_("face", "Cute") },
  { MIEN_KIND_FACE, "eyes", NC_("face", "Eyes") },
  { MIEN_KIND_FACE, "line", NC_("face", "Line") },
  /* Translators: each “nose” is a nose drawn as one line. */
  { MIEN_KIND_NOSE, "slant", NC_("nose", "Slanted") },
  { MIEN_KIND_NOSE, "angular", NC_("nose", "Angular") },
  { MIEN_KIND_NOSE, "hook", NC_("nose", "Hooked") },
  { MIEN_KIND_NOSE, "long", NC_("nose", "Long") },
  { MIEN_KIND_NOSE, "curve", NC_("nose", "Curved") },
  { MIEN_KIND_NOSE, "bow", NC_("nose", "Bowed") },
  { MIEN_KIND_NOSE, "none", NC_("nose", "No nose") },
  /* Translators: each “eye style” is a form of a character’s eyes. */
  { MIEN_KIND_EYE_STYLE, "round", NC_("eye style", "Round") },
  { MIEN_KIND_EYE_STYLE, "tall", NC_("eye style", "Tall") },
  { MIEN_KIND_EYE_STYLE, "button", NC_("eye style", "Buttons") },
  { MIEN_KIND_EYE_STYLE, "owl", NC_("eye style", "Owl") },
  { MIEN_KIND_EYE_STYLE, "lash", NC_("eye style", "Lashes") },
  { MIEN_KIND_EYE_STYLE, "mellow", NC_("eye style", "Mellow") },
  { MIEN_KIND_EYE_STYLE, "square", NC_("eye style", "Square") },
  { MIEN_KIND_EYE_STYLE, "sly", NC_("eye style", "Sly") },
  { MIEN_KIND_EYE_STYLE, "plain", NC_("eye style", "Plain") },
  /* Translators: each “resting mouth” is the mouth of a character that does nothing. */
  { MIEN_KIND_REST_MOUTH, "smile", NC_("resting mouth", "Smile") },
  { MIEN_KIND_REST_MOUTH, "wide", NC_("resting mouth", "Wide") },
  { MIEN_KIND_REST_MOUTH, "smirk", NC_("resting mouth", "Smirk") },
  { MIEN_KIND_REST_MOUTH, "tiny", NC_("resting mouth", "Tiny") },
  { MIEN_KIND_REST_MOUTH, "cat", NC_("resting mouth", "Cat") },
  { MIEN_KIND_REST_MOUTH, "tooth", NC_("resting mouth", "Tooth") },
  /* Translators: each “accessory” is something that a character wears. */
  { MIEN_KIND_ACCESSORY, "beanie", NC_("accessory", "Beanie") },
  { MIEN_KIND_ACCESSORY, "glasses", NC_("accessory", "Glasses") },
  /* Translators: each “coat” is a marking on a character’s body, as on an animal. */
  { MIEN_KIND_COAT, "belly", NC_("coat", "Belly") },
  { MIEN_KIND_COAT, "spots", NC_("coat", "Spots") },
  { MIEN_KIND_COAT, "tabby", NC_("coat", "Tabby") },
  { MIEN_KIND_COAT, "patch", NC_("coat", "Patch") },
  { MIEN_KIND_COAT, "mask", NC_("coat", "Mask") },
  { MIEN_KIND_COAT, "freckles", NC_("coat", "Freckles") },
  { MIEN_KIND_COAT, "icing", NC_("coat", "Icing") },
  /* Translators: each “series” is a way of drawing a character. */
  { MIEN_KIND_SERIES, "vector", NC_("series", "Vector") },
  { MIEN_KIND_SERIES, "pixel", NC_("series", "Pixel") },
  { MIEN_KIND_SERIES, "kaomoji", NC_("series", "Kaomoji") },
  /* Translators: each “variant” is the finish of a drawing. */
  { MIEN_KIND_VARIANT, "solid", NC_("variant", "Solid") },
  { MIEN_KIND_VARIANT, "outline", NC_("variant", "Outline") },
  { MIEN_KIND_VARIANT, "glass", NC_("variant", "Glass") },
  { MIEN_KIND_VARIANT, "sticker", NC_("variant", "Sticker") },
  { MIEN_KIND_VARIANT, "soft", NC_("variant", "Soft") },
  { MIEN_KIND_VARIANT, "crisp", NC_("variant", "Crisp") },
  { MIEN_KIND_VARIANT, "dot", NC_("variant", "Dots") },
  { MIEN_KIND_VARIANT, "block", NC_("variant", "Blocks") },
  { MIEN_KIND_VARIANT, "plain", NC_("variant", "Plain") },
  { MIEN_KIND_VARIANT, "bubble", NC_("variant", "Speech bubble") },
  /* Translators: each “dial” is a kind of meter drawn round a character. */
  { MIEN_KIND_HUD, "progress", NC_("dial", "Progress") },
  { MIEN_KIND_HUD, "timer", NC_("dial", "Timer") },
  { MIEN_KIND_HUD, "clock", NC_("dial", "Clock") },
  { MIEN_KIND_HUD, "voice", NC_("dial", "Voice") },
  { MIEN_KIND_HUD, "context", NC_("dial", "Context") },
  { MIEN_KIND_HUD, "balance", NC_("dial", "Balance") },
  { MIEN_KIND_HUD, "gauge", NC_("dial", "Gauge") },
  { MIEN_KIND_HUD, "kpi", NC_("dial", "Key figure") },
  { MIEN_KIND_HUD, "notify", NC_("dial", "Notifications") },
  { MIEN_KIND_HUD, "sync", NC_("dial", "Sync") },
  /* Translators: each “gesture” is a short movement that a character can make. */
  { MIEN_KIND_GESTURE, "thinking", NC_("gesture", "Think") },
  { MIEN_KIND_GESTURE, "nod", NC_("gesture", "Nod") },
  { MIEN_KIND_GESTURE, "shake_head", NC_("gesture", "Shake head") },
  { MIEN_KIND_GESTURE, "wave", NC_("gesture", "Wave") },
  { MIEN_KIND_GESTURE, "look_at_user", NC_("gesture", "Look at you") },
  { MIEN_KIND_GESTURE, "celebrate", NC_("gesture", "Celebrate") },
  /* Translators: each “emotion” is how a character feels. */
  { MIEN_KIND_EMOTION, "neutral", NC_("emotion", "Neutral") },
  { MIEN_KIND_EMOTION, "focused", NC_("emotion", "Focused") },
  { MIEN_KIND_EMOTION, "happy", NC_("emotion", "Happy") },
  { MIEN_KIND_EMOTION, "concerned", NC_("emotion", "Concerned") },
  { MIEN_KIND_EMOTION, "confused", NC_("emotion", "Confused") },
  { MIEN_KIND_EMOTION, "annoyed", NC_("emotion", "Annoyed") },
  { MIEN_KIND_EMOTION, "embarrassed", NC_("emotion", "Embarrassed") },
  { MIEN_KIND_EMOTION, "sad", NC_("emotion", "Sad") },
  { MIEN_KIND_EMOTION, "angry", NC_("emotion", "Angry") },
  { MIEN_KIND_EMOTION, "surprised", NC_("emotion", "Surprised") },
  { MIEN_KIND_EMOTION, "scared", NC_("emotion", "Scared") },
  { MIEN_KIND_EMOTION, "laughing", NC_("emotion", "Laughing") },
  { MIEN_KIND_EMOTION, "love", NC_("emotion", "Loving") },
  { MIEN_KIND_EMOTION, "excited", NC_("emotion", "Excited") },
  { MIEN_KIND_EMOTION, "proud", NC_("emotion", "Proud") },
  { MIEN_KIND_EMOTION, "playful", NC_("emotion", "Playful") },
  { MIEN_KIND_EMOTION, "sleepy", NC_("emotion", "Sleepy") },
};

static const char *const CONTEXTS[] = {
  [MIEN_KIND_STATE] = "state",         [MIEN_KIND_SHAPE] = "shape",
  [MIEN_KIND_COLOR] = "color",         [MIEN_KIND_FACE] = "face",
  [MIEN_KIND_NOSE] = "nose",           [MIEN_KIND_SERIES] = "series",
  [MIEN_KIND_VARIANT] = "variant",     [MIEN_KIND_HUD] = "dial",
  [MIEN_KIND_GESTURE] = "gesture",     [MIEN_KIND_EMOTION] = "emotion",
  [MIEN_KIND_EYE_STYLE] = "eye style", [MIEN_KIND_REST_MOUTH] = "resting mouth",
  [MIEN_KIND_ACCESSORY] = "accessory", [MIEN_KIND_COAT] = "coat",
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

  mien_gtk_bind_text_domain();
  for (gsize i = 0; i < G_N_ELEMENTS(LABELS); i++) {
    if (LABELS[i].kind == kind && g_str_equal(LABELS[i].name, name))
      return g_dpgettext2(GETTEXT_PACKAGE, CONTEXTS[kind], LABELS[i].label);
  }
  return name;
}
