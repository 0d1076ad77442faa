#include "face/builtin-shapes.h"

#include "base/data.h"

#define FOLDER "shapes/"
#define SUFFIX ".json"

/* This order is frozen, since keys pick from it. Any other file follows, in the order of names. */
static const char *const FIRST_SHAPES[] = {
  "mochi",  "circle",   "blob",    "pebble", "egg",   "bun",      "tofu",       "pill",
  "hex",    "onigiri",  "gem",     "cloud",  "drop",  "leaf",     "flower",     "clover",
  "sprout", "mushroom", "acorn",   "cactus", "pear",  "apple",    "strawberry", "cherry",
  "star",   "heart",    "flame",   "bell",   "ghost", "bot",      "crescent",   "boba",
  "fish",   "octopus",  "cat",     "bunny",  "bear",  "chick",    "penguin",    "pig",
  "fox",    "bob",      "topknot", "spiky",  "curly", "twinbuns", NULL,
};
static const char *const NOT_SHAPES[] = { "palette", "presets", NULL };

typedef struct {
  gsize loaded;
  MienShape *shape;
} Slot;

static const char *const *names;
static Slot *slots;

static void
add_later_shapes(GPtrArray *list)
{
  g_auto(GStrv) files = mien_data_list(FOLDER);

  for (char **name = files; *name; name++) {
    if (!g_strv_contains(FIRST_SHAPES, *name) && !g_strv_contains(NOT_SHAPES, *name))
      g_ptr_array_add(list, g_strdup(*name));
  }
}

const char *const *
mien_builtin_shape_names(void)
{
  static gsize listed;

  if (g_once_init_enter(&listed)) {
    GPtrArray *list = g_ptr_array_new();

    for (const char *const *name = FIRST_SHAPES; *name; name++)
      g_ptr_array_add(list, (gpointer)*name);
    add_later_shapes(list);
    slots = g_new0(Slot, list->len);
    g_ptr_array_add(list, NULL);
    names = (const char *const *)g_ptr_array_free(list, FALSE);
    g_once_init_leave(&listed, TRUE);
  }
  return names;
}

MienShape *
mien_builtin_shape(guint index)
{
  const char *name = mien_builtin_shape_names()[index];
  Slot *slot = &slots[index];

  if (g_once_init_enter(&slot->loaded)) {
    g_autofree char *path = g_strconcat(FOLDER, name, SUFFIX, NULL);
    MienJsonReader *reader = mien_data_open(path);

    slot->shape = mien_shape_read(reader, name, NULL);
    mien_data_close(reader);
    g_once_init_leave(&slot->loaded, TRUE);
  }
  return slot->shape;
}
