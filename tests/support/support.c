#include "support/support.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <string.h>

/* As an app does. `./dev sanitize` relies on it, to run every suite with a decimal comma. */
__attribute__((constructor)) static void
follow_the_locale(void)
{
  (void)setlocale(LC_NUMERIC, "");
}

void
support_check_error(const GError *error, GQuark domain, int code, const char *text,
                    const char *call)
{
  cr_assert(error != NULL, "%s set no error", call);
  cr_assert(g_error_matches(error, domain, code), "%s: code %d, not %d: %s", call, error->code,
            code, error->message);
  cr_assert(strstr(error->message, text) != NULL, "%s: \"%s\" lacks \"%s\"", call, error->message,
            text);
}

void
support_append(GString *text, const char *format, ...)
{
  locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
  locale_t previous = uselocale(plain);
  va_list arguments;

  va_start(arguments, format);
  g_string_append_vprintf(text, format, arguments);
  va_end(arguments);
  uselocale(previous);
  freelocale(plain);
}

GBytes *
support_bytes(const char *text)
{
  return g_bytes_new(text, strlen(text));
}

char *
support_source_path(const char *relative)
{
  return g_build_filename(SOURCE_ROOT, relative, NULL);
}

SupportFolder *
support_folder_new(void)
{
  char *folder = NULL;

  assert_ok(folder = g_dir_make_tmp("mien-test-XXXXXX", &error));
  return folder;
}

static void
remove_tree(const char *path)
{
  g_autoptr(GDir) folder =
      g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);

  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    g_autofree char *child = g_build_filename(path, name, NULL);

    remove_tree(child);
  }
  (void)g_remove(path);
}

void
support_folder_free(SupportFolder *folder)
{
  remove_tree(folder);
  g_free(folder);
}

MienCatalog *
support_pinned_catalog(void)
{
  static const char *const fonts[] = { "DejaVuSans.ttf", "DejaVuSans-Bold-subset.ttf",
                                       "NotoSansCJK-subset.otf" };
  static MienCatalog *pinned;

  if (!g_once_init_enter(&pinned))
    return pinned;

  MienCatalog *catalog = mien_catalog_new();
  for (gsize i = 0; i < G_N_ELEMENTS(fonts); i++) {
    g_autofree char *path = g_build_filename(SOURCE_ROOT, "tests/fixtures/fonts", fonts[i], NULL);

    assert_ok(mien_catalog_load_font(catalog, path, &error));
  }
  g_once_init_leave(&pinned, catalog);
  return catalog;
}

static MienCatalog *
load_catalog(const char *folder, const char *const *files)
{
  MienCatalog *catalog = mien_catalog_new();

  for (; *files; files++) {
    g_autofree char *path = g_build_filename(SOURCE_ROOT, "tests/fixtures", folder, *files, NULL);

    assert_ok(mien_catalog_load(catalog, path, &error));
  }
  return catalog;
}

MienCatalog *
support_entries_catalog(void)
{
  return load_catalog("entries",
                      (const char *[]){ "gear.json", "faces.json", "deploy.json", NULL });
}

static gboolean
set_trait(MienLook *look, const char *name, const char *value, GError **error)
{
  static const struct {
    const char *name;
    gboolean (*set)(MienLook *, const char *, GError **);
  } setters[] = {
    { "key", mien_look_set_key },         { "preset", mien_look_set_preset },
    { "shape", mien_look_set_shape },     { "color", mien_look_set_color },
    { "face", mien_look_set_face },       { "face-color", mien_look_set_face_color },
    { "nose", mien_look_set_nose },       { "series", mien_look_set_series },
    { "variant", mien_look_set_variant },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(setters); i++) {
    if (g_str_equal(name, setters[i].name))
      return setters[i].set(look, value, error);
  }
  if (g_str_equal(name, "font")) {
    mien_look_set_catalog(look, support_pinned_catalog());
    return TRUE;
  }
  if (g_str_equal(name, "catalog")) {
    g_autoptr(MienCatalog) catalog =
        g_str_equal(value, "drawings")
            ? load_catalog(value, (const char *[]){ "fenn.json", "bolt.json", "frame.json", NULL })
            : support_entries_catalog();

    mien_look_set_catalog(look, catalog);
    return TRUE;
  }
  if (g_str_equal(name, "grid"))
    return mien_look_set_grid(look, (int)g_ascii_strtoll(value, NULL, 10), error);
  if (!g_str_equal(name, "line-weight"))
    return mien_look_set_trait(look, name, value, error);
  return mien_look_set_line_weight(look, g_ascii_strtod(value, NULL), error);
}

static double
number_at(const char *list, guint index)
{
  g_auto(GStrv) numbers = g_strsplit(list, ",", -1);

  cr_assert_lt(index, g_strv_length(numbers));
  return g_ascii_strtod(numbers[index], NULL);
}

static gboolean
show_hud(MienCharacter *character, const char *json, GError **error)
{
  if (g_str_equal(json, "none"))
    return mien_character_set_hud(character, NULL, error);

  g_autoptr(MienHud) hud = mien_hud_new_from_json(json, error);
  return hud && mien_character_set_hud(character, hud, error);
}

static gboolean
apply_word(MienCharacter *character, MienLook *look, const char *name, const char *value,
           GError **error)
{
  MienMouth mouth;

  if (g_str_equal(name, "state"))
    return mien_character_set_state(character, value, error);
  if (g_str_equal(name, "emotion"))
    return mien_character_set_emotion(character, value, error);
  if (g_str_equal(name, "gesture"))
    return mien_character_play_gesture(character, value, MIEN_PRIORITY_DEFAULT, error) !=
           MIEN_OUTCOME_ERROR;
  if (g_str_equal(name, "emote"))
    return mien_character_play_emote(character, value, MIEN_PRIORITY_DEFAULT, error) !=
           MIEN_OUTCOME_ERROR;
  if (g_str_equal(name, "eyes"))
    return mien_character_set_eyes(character, value, error);
  if (g_str_equal(name, "hud"))
    return show_hud(character, value, error);
  if (g_str_equal(name, "count")) {
    mien_character_set_count(character, (guint)number_at(value, 0));
    return TRUE;
  }
  if (g_str_equal(name, "pose"))
    return mien_character_set_pose(character, number_at(value, 0), number_at(value, 1),
                                   number_at(value, 2), error);
  if (g_str_equal(name, "gaze"))
    return mien_character_set_gaze(character, number_at(value, 0), number_at(value, 1), error);
  if (g_str_equal(name, "mouth"))
    return mien_mouth_parse(value, &mouth, error) &&
           mien_character_set_mouth(character, &mouth, error);
  if (g_str_equal(name, "high-contrast") || g_str_equal(name, "right-to-left")) {
    g_object_set(character, name, g_str_equal(value, "yes"), NULL);
    return TRUE;
  }
  if (g_str_equal(name, "emotion"))
    return mien_character_set_emotion(character, value, error);
  if (!g_str_equal(name, "theme"))
    return set_trait(look, name, value, error);
  mien_character_set_theme(character,
                           g_str_equal(value, "dark") ? MIEN_THEME_DARK : MIEN_THEME_LIGHT);
  return TRUE;
}

void
support_direct(MienCharacter *character, const char *words)
{
  g_autoptr(MienLook) look = mien_look_copy(mien_character_get_look(character));
  g_auto(GStrv) list = g_strsplit(words, " ", -1);

  for (char **word = list; *word; word++) {
    g_auto(GStrv) pair = g_strsplit(*word, "=", 2);

    if (pair[0])
      assert_ok(apply_word(character, look, pair[0], pair[1], &error));
    /* A state that follows may be one of that catalog's. */
    if (g_strcmp0(pair[0], "catalog") == 0)
      mien_character_set_look(character, look);
  }
  mien_character_set_look(character, look);
}

MienCharacter *
support_character_of_parts(const char *parts)
{
  g_autofree char *json = g_strdup_printf("{'name': 'own', 'parts': [%s]}", parts);
  g_autoptr(GBytes) bytes = support_bytes(g_strdelimit(json, "'", '"'));
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(MienLook) look = mien_look_new(catalog);
  g_autofree char *name = NULL;

  assert_ok(name = mien_catalog_load_shape_bytes(catalog, bytes, &error));
  assert_ok(mien_look_set_shape(look, name, &error));
  return mien_character_new(look);
}

MienCharacter *
support_character(const char *words)
{
  MienCharacter *character = mien_character_new(NULL);

  support_direct(character, words);
  return character;
}

MienLook *
support_look(const char *traits)
{
  g_autoptr(MienCharacter) character = support_character(traits);

  return mien_look_copy(mien_character_get_look(character));
}

MienPicture *
support_snapshot(MienCharacter *character, int size)
{
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  MienPicture *picture = NULL;

  assert_ok(mien_canvas_set_size(canvas, size, &error));
  assert_ok(picture = mien_character_snapshot(character, canvas, &error));
  return picture;
}

MienImage *
support_render(MienCharacter *character, int size)
{
  g_autoptr(MienPicture) picture = support_snapshot(character, size);
  MienImage *image = NULL;

  assert_ok(image = mien_picture_render(picture, &error));
  return image;
}

const guint8 *
support_pixel(const MienImage *image, int x, int y)
{
  const guint8 *pixels = g_bytes_get_data(mien_image_get_pixels(image), NULL);

  return pixels + ((gsize)y * (gsize)mien_image_get_width(image) + (gsize)x) * 4;
}

gboolean
support_images_match(MienImage *a, MienImage *b, guint tolerance)
{
  g_autoptr(MienDiff) diff = mien_diff_new(a, b, tolerance);

  return mien_diff_is_match(diff);
}

char **
support_list(MienKind kind)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  return mien_catalog_list(catalog, kind);
}
