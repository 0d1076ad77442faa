#include "cli/request.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/name.h"
#include "base/number.h"
#include "character/character.h"
#include "cli/packs.h"
#include "cli/warnings.h"
#include "face/look.h"
#include "face/traits.h"
#include "package/package.h"

#define LATEST_SECONDS 1e9

#define TEXT(name, field, placeholder, help) CLI_TEXT(name, 0, &request->field, placeholder, help)

/* Passes each group of options to `use`. */
static void
for_each_group(CliRequest *request,
               void (*use)(const char *name, const char *title, const GOptionEntry *entries,
                           gpointer data),
               gpointer data)
{
  const GOptionEntry who[] = {
    CLI_CHARACTER(&request->character),
    TEXT("key", key, "TEXT", "Any text, such as an agent's id; picks a shape, color and nose"),
    TEXT("preset", preset, "NAME", "A named look"),
    TEXT("shape", shape, "NAME", "A shape, or the path of a shape file"),
    TEXT("color", color, "COLOR", "A palette name, a CSS color, or a gradient as A,B"),
    TEXT("face", face, "NAME", "cute, eyes or line"),
    TEXT("face-color", face_color, "COLOR", "A CSS color for the face"),
    TEXT("nose", nose, "NAME", "The nose of the line face, or none"),
    TEXT("line-weight", line_weight, "N", "The pen of the line face, 0.8 to 1.25"),
    TEXT("series", series, "NAME", "vector, pixel or kaomoji"),
    TEXT("variant", variant, "NAME", "A finish; 'mien list variants' has them"),
    TEXT("grid", grid, "CELLS", "The cells across the pixel series, 8 to 64"),
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry how[] = {
    TEXT("state", state, "NAME", "What the agent is doing (default: idle)"),
    TEXT("emotion", emotion, "NAME", "How it feels (default: neutral)"),
    TEXT("gesture", gesture, "NAME", "A gesture; a still shows its most telling moment"),
    TEXT("emote", emote, "WORD", "An emote, by its name or its emotion"),
    TEXT("motion", motion, "NAME", "A clip of the character's own: GROUP, GROUP:INDEX or a file"),
    CLI_PACKS(&request->pack_names),
    TEXT("eyes", eyes, "NAME", "Eyes in place of the state's"),
    TEXT("mouth", mouth, "MOUTH", "A name, or width,bend,open,wave,skew,dy"),
    TEXT("hud", hud, "JSON", "A dial, such as {\"kind\":\"progress\",\"value\":0.65}"),
    TEXT("turn", turn, "DEGREES", "Turn to the right"),
    TEXT("tilt", tilt, "DEGREES", "Tilt up"),
    TEXT("roll", roll, "DEGREES", "Roll clockwise"),
    TEXT("gaze", gaze, "X,Y", "Look right and up, each from -1 to 1"),
    TEXT("time", time, "SECONDS", "The frame at this time, in place of the settled pose"),
    CLI_FLAG("reduced-motion", &request->reduced_motion, "Hold still, whatever the time"),
    TEXT("framing", framing, "NAME",
         "Of a model or a spec: portrait, whole, or auto to go by the size"),
    TEXT("size", size, "PX", "The side of the picture (default: 128)"),
    TEXT("scale", scale, "N", "Pixels in the file to each of those (default: 1)"),
    TEXT("theme", theme, "NAME", "The page that it is for: light or dark"),
    TEXT("background", background, "COLOR", "A CSS color or a gradient (default: none)"),
    TEXT("padding", padding, "PX", "Room to keep on each side"),
    CLI_FLAG("circle", &request->circle, "Fit in a circle, and make the background a disc"),
    TEXT("id-prefix", id_prefix, "TEXT", "The start of every id in an SVG file"),
    G_OPTION_ENTRY_NULL,
  };

  use("who", "Who:", who, data);
  use("how", "How:", how, data);
}

static void
add_group(const char *name, const char *title, const GOptionEntry *entries, gpointer context)
{
  GOptionGroup *group = g_option_group_new(name, title, title, NULL, NULL);

  g_option_group_add_entries(group, entries);
  g_option_context_add_group(context, group);
}

void
cli_request_add_options(CliRequest *request, GOptionContext *context)
{
  cli_sources_add_options(&request->sources, context);
  for_each_group(request, add_group, context);
}

static void
free_group(const char *name, const char *title, const GOptionEntry *entries, gpointer unused)
{
  for (; entries->long_name; entries++) {
    if (entries->arg == G_OPTION_ARG_FILENAME)
      g_free(*(char **)entries->arg_data);
  }
}

void
cli_request_clear(CliRequest *request)
{
  for_each_group(request, free_group, NULL);
  g_free(request->name);
  g_free(request->caption);
  cli_sources_clear(&request->sources);
  g_clear_object(&request->catalog);
  g_clear_pointer(&request->package, mien_package_unref);
  g_strfreev(request->pack_names);
  g_clear_pointer(&request->packs, g_ptr_array_unref);
}

MienCharacter *
cli_character_new(const char *path, GError **error)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  if (path) {
    g_autoptr(MienPackage) package = cli_package_load(path, error);

    if (!package || !mien_character_set_package(character, package, error))
      return NULL;
  }
  return g_steal_pointer(&character);
}

static void
warn_of_idle_options(const CliRequest *request)
{
  const MienPackage *package = request->package;
  const struct {
    const char *name, *value;
    gboolean is_for_specs;
  } options[] = {
    { "shape", request->shape, FALSE },
    { "face", request->face, TRUE },
    { "nose", request->nose, TRUE },
    { "series", request->series, FALSE },
    { "variant", request->variant, FALSE },
    { "eyes", request->eyes, TRUE },
    { "mouth", request->mouth, TRUE },
    { "hud", request->hud, FALSE },
    { "grid", request->grid, FALSE },
    { "color", request->color, TRUE },
    { "face-color", request->face_color, TRUE },
    { "line-weight", request->line_weight, TRUE },
    { "preset", request->preset, TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
    if (options[i].value &&
        !(package->kind->capabilities &
          (options[i].is_for_specs ? MIEN_BODY_USES_LOOK : MIEN_BODY_USES_SHAPE)))
      cli_warn("--%s does nothing to a %s", options[i].name, package->kind->noun);
  }
}

static gboolean
load_package(CliRequest *request, GError **error)
{
  if (!request->character)
    return TRUE;
  request->package = cli_package_load(request->character, error);
  if (request->package)
    warn_of_idle_options(request);
  return request->package != NULL;
}

gboolean
cli_request_load(CliRequest *request, GError **error)
{
  if (!load_package(request, error))
    return FALSE;

  request->catalog = cli_sources_load(&request->sources, error);
  request->packs = request->catalog ? cli_packs_load(request->pack_names, error) : NULL;
  if (!request->packs)
    return FALSE;

  /* No name has a dot or a slash in it. */
  if (!request->shape || !strpbrk(request->shape, "./"))
    return TRUE;

  g_autofree char *path = request->shape;
  request->shape = mien_catalog_load_shape(request->catalog, path, error);
  return request->shape != NULL;
}

/* A look would quietly show the series' first variant, which is not what was typed. */
static gboolean
check_variant(const CliRequest *request, const MienLook *look, GError **error)
{
  if (!request->variant || mien_name_equal(request->variant, mien_look_get_variant(look)))
    return TRUE;

  int variant = mien_name_index(mien_variant_names, request->variant);
  return mien_fail(
      error, MIEN_ERROR_INVALID_VALUE, "the variant '%s' belongs to the %s series, not to %s",
      mien_variant_names[variant], mien_series_names[mien_variant_series((MienVariant)variant)],
      mien_look_get_series(look));
}

static gboolean
apply_who(const CliRequest *request, MienLook *look, GError **error)
{
  double weight = 1;
  int grid = 0;

  mien_look_set_catalog(look, request->catalog);
  return mien_look_set_preset(look, request->preset, error) &&
         mien_look_set_shape(look, request->shape, error) &&
         mien_look_set_color(look, request->color, error) &&
         mien_look_set_face(look, request->face, error) &&
         mien_look_set_face_color(look, request->face_color, error) &&
         mien_look_set_nose(look, request->nose, error) &&
         mien_look_set_series(look, request->series, error) &&
         mien_look_set_variant(look, request->variant, error) &&
         check_variant(request, look, error) &&
         cli_parse_integer("grid", request->grid, 8, 64, &grid, error) &&
         mien_look_set_grid(look, grid, error) &&
         cli_parse_number("line-weight", request->line_weight, &weight, error) &&
         (!request->line_weight || mien_look_set_line_weight(look, weight, error));
}

gboolean
cli_request_dress(const CliRequest *request, MienLook *look, GError **error)
{
  if (!apply_who(request, look, error))
    return FALSE;
  if (request->package && mien_package_get_look(request->package))
    mien_look_inherit(look, mien_package_get_look(request->package));
  return TRUE;
}

MienLook *
cli_request_look(const CliRequest *request, GError **error)
{
  g_autoptr(MienLook) look =
      request->roster ? mien_roster_dup_look(request->roster, request->key) : mien_look_new(NULL);

  if ((!request->roster && !mien_look_set_key(look, request->key, error)) ||
      !cli_request_dress(request, look, error))
    return NULL;
  return g_steal_pointer(&look);
}

gboolean
cli_request_theme(const CliRequest *request, MienTheme *theme, GError **error)
{
  static const char *const themes[] = { "light", "dark", NULL };
  int index = request->theme ? mien_name_find(themes, request->theme, "theme", error) : 0;

  *theme = index > 0 ? MIEN_THEME_DARK : MIEN_THEME_LIGHT;
  return index >= 0;
}

static gboolean
show_hud(const char *json, MienCharacter *character, GError **error)
{
  if (!json)
    return TRUE;

  g_autoptr(MienHud) hud = mien_hud_new_from_json(json, error);
  return hud && mien_character_set_hud(character, hud, error);
}

static gboolean
aim(const CliRequest *request, MienCharacter *character, GError **error)
{
  double turn = 0;
  double tilt = 0;
  double roll = 0;
  double gaze[2] = { 0, 0 };

  if (request->gaze && !mien_number_parse_list(request->gaze, gaze, 2)) {
    g_autofree char *quoted = mien_quote(request->gaze);

    return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                     "--gaze must be two finite numbers as X,Y, not %s", quoted);
  }
  return cli_parse_number("turn", request->turn, &turn, error) &&
         cli_parse_number("tilt", request->tilt, &tilt, error) &&
         cli_parse_number("roll", request->roll, &roll, error) &&
         mien_character_set_pose(character, turn, tilt, roll, error) &&
         mien_character_set_gaze(character, gaze[0], gaze[1], error);
}

static gboolean
perform(const CliRequest *request, MienCharacter *character, GError **error)
{
  if (!!request->gesture + !!request->emote + !!request->motion > 1)
    return cli_fail_usage(error, "give only one of a gesture, an emote and a motion");
  cli_warn_of_unbound(request->package, MIEN_INTENT_GESTURE, request->gesture);
  cli_warn_of_unbound(request->package, MIEN_INTENT_EMOTION, request->emotion);
  return mien_character_set_emotion(character, request->emotion, error) &&
         (!request->gesture ||
          mien_character_play_gesture(character, request->gesture, MIEN_PRIORITY_DEFAULT, error)) &&
         (!request->motion ||
          mien_character_play_motion(character, request->motion, MIEN_PRIORITY_DEFAULT, error)) &&
         (!request->emote ||
          mien_character_play_emote(character, request->emote, MIEN_PRIORITY_DEFAULT, error));
}

static gboolean
set_framing(const char *name, MienCharacter *character, GError **error)
{
  static const char *const framings[] = { "auto", "portrait", "whole", NULL };
  int index = name ? mien_name_find(framings, name, "framing", error) : 0;

  if (index >= 0)
    mien_character_set_framing(character, (MienFraming)index);
  return index >= 0;
}

static gboolean
direct(const CliRequest *request, MienCharacter *character, GError **error)
{
  MienTheme theme;
  MienMouth mouth;
  double seconds = 0;

  if (request->package)
    mien_character_take_package(character, request->package);
  cli_packs_add(request->packs, character);
  if (!cli_request_theme(request, &theme, error) ||
      !set_framing(request->framing, character, error) ||
      !mien_character_set_state(character, request->state, error) ||
      !perform(request, character, error) ||
      !mien_character_set_eyes(character, request->eyes, error) ||
      (request->mouth && !mien_mouth_parse(request->mouth, &mouth, error)) ||
      !mien_character_set_mouth(character, request->mouth ? &mouth : NULL, error) ||
      !show_hud(request->hud, character, error) || !aim(request, character, error) ||
      !cli_parse_number("time", request->time, &seconds, error) ||
      !mien_check_range("--time", seconds, 0, LATEST_SECONDS, error))
    return FALSE;

  mien_character_set_theme(character, theme);
  mien_character_set_reduced_motion(character, request->reduced_motion);
  if (request->time) {
    mien_character_advance(character, 0);
    mien_character_advance(character, llround(seconds * G_USEC_PER_SEC));
  }
  return TRUE;
}

static gboolean
frame(const CliRequest *request, MienCanvas *canvas, GError **error)
{
  int size = 0;
  double scale = 1;
  double padding = 0;

  mien_canvas_set_circle(canvas, request->circle);
  return cli_parse_integer("size", request->size, 1, MIEN_MAX_OUTPUT_SIDE, &size, error) &&
         cli_parse_number("scale", request->scale, &scale, error) &&
         cli_parse_number("padding", request->padding, &padding, error) &&
         (!request->size || mien_canvas_set_size(canvas, size, error)) &&
         mien_canvas_set_scale(canvas, scale, error) &&
         mien_canvas_set_padding(canvas, padding, error) &&
         mien_canvas_set_background(canvas, request->background, error) &&
         mien_canvas_set_id_prefix(canvas, request->id_prefix, error);
}

gboolean
cli_request_pose(const CliRequest *request, MienCharacter *character, MienCanvas *canvas,
                 GError **error)
{
  return direct(request, character, error) && frame(request, canvas, error);
}

MienPicture *
cli_request_draw_look(const CliRequest *request, const MienLook *look, GError **error)
{
  g_autoptr(MienCharacter) character = mien_character_new(look);
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  if (!cli_request_pose(request, character, canvas, error))
    return NULL;
  return mien_character_snapshot(character, canvas, error);
}

MienPicture *
cli_request_draw(const CliRequest *request, GError **error)
{
  g_autoptr(MienLook) look = cli_request_look(request, error);

  return look ? cli_request_draw_look(request, look, error) : NULL;
}

gboolean
cli_request_set_up(const CliRequest *request, MienCharacter *character, MienCanvas *canvas,
                   GError **error)
{
  g_autoptr(MienLook) look = cli_request_look(request, error);

  if (!look)
    return FALSE;
  mien_character_set_look(character, look);
  return cli_request_pose(request, character, canvas, error);
}

GBytes *
cli_request_draw_text(const CliRequest *request, GError **error)
{
  g_autoptr(MienLook) look = cli_request_look(request, error);
  g_autoptr(MienCharacter) character = mien_character_new(look);

  if (!look || !direct(request, character, error))
    return NULL;

  g_autofree char *text = mien_character_to_text(character);
  return g_string_free_to_bytes(g_string_append_c(g_string_new(text), '\n'));
}
