#include "cli/request.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/name.h"
#include "character/character.h"
#include "cli/packs.h"
#include "cli/shape-file.h"
#include "cli/warnings.h"
#include "face/catalog.h"
#include "face/entries.h"
#include "face/look.h"
#include "package/package.h"
#include "svg/svg.h"

#define LATEST_SECONDS 1e9
#define AUTO_THEME "auto"

#define TEXT(name, field, placeholder, help) CLI_TEXT(name, 0, &request->field, placeholder, help)

static gboolean
turn_on(const char *flag, const char *value, gpointer data, GError **error)
{
  CliRequest *request = data;

  for (guint i = 0; i < MIEN_SETTING_COUNT; i++) {
    if (g_str_equal(flag + strlen("--"), mien_setting_option(i)->name) && !request->settings[i])
      request->settings[i] = g_strdup("true");
  }
  return TRUE;
}

static GOptionEntry
setting_entry(CliRequest *request, guint setting)
{
  const MienOption *option = mien_setting_option(setting);
  GOptionEntry entry =
      CLI_TEXT(option->name, 0, &request->settings[setting], option->placeholder, option->help);

  if (option->type == MIEN_VALUE_SWITCH) {
    entry.flags = G_OPTION_FLAG_NO_ARG;
    entry.arg = G_OPTION_ARG_CALLBACK;
    entry.arg_data = G_GNUC_EXTENSION(gpointer) turn_on;
  }
  return entry;
}

static void
add_entry(GOptionGroup *group, GOptionEntry entry, const char *hidden)
{
  if (g_strcmp0(entry.long_name, hidden) == 0)
    entry.flags |= G_OPTION_FLAG_HIDDEN;
  g_option_group_add_entries(group, (GOptionEntry[]){ entry, G_OPTION_ENTRY_NULL });
}

void
cli_request_add_options(CliRequest *request, GOptionContext *context, const char *hidden)
{
  GOptionGroup *who = g_option_group_new("who", "Who:", "Who:", request, NULL);
  GOptionGroup *how = g_option_group_new("how", "How:", "How:", request, NULL);
  const GOptionEntry looks[] = { CLI_LOOK(&request->look_text), CLI_CHARACTER(&request->character),
                                 G_OPTION_ENTRY_NULL };
  const GOptionEntry ways[] = {
    TEXT("gesture", gesture, "NAME", "A gesture; a still shows its most telling moment"),
    TEXT("emote", emote, "WORD", "An emote, by its name or its emotion"),
    TEXT("motion", motion, "NAME", "A clip of the character's own: GROUP, GROUP:INDEX or a file"),
    CLI_PACKS(&request->pack_names),
    TEXT("time", time, "SECONDS", "The frame at this time, in place of the settled pose"),
    CLI_FLAG("reduced-motion", &request->reduced_motion, "Hold still, whatever the time"),
    TEXT("size", size, "PX", "The side of the picture (default: 128), or a card's width"),
    TEXT("scale", scale, "N", "Pixels in the file to each of those (default: 1)"),
    TEXT("background", background, "COLOR", "A CSS color or a gradient (default: none)"),
    TEXT("padding", padding, "PX", "Room to keep on each side"),
    CLI_FLAG("circle", &request->circle, "Fit in a circle, and make the background a disc"),
    TEXT("id-prefix", id_prefix, "TEXT", "The start of every id in an SVG file"),
  };

  for (guint i = 0; i < MIEN_SETTING_COUNT; i++)
    add_entry(i < MIEN_TRAIT_COUNT ? who : how, setting_entry(request, i), hidden);
  g_option_group_add_entries(who, looks);
  for (gsize i = 0; i < G_N_ELEMENTS(ways); i++)
    add_entry(how, ways[i], hidden);
  cli_sources_add_options(&request->sources, context);
  g_option_context_add_group(context, who);
  g_option_context_add_group(context, how);
}

void
cli_request_clear(CliRequest *request)
{
  char *texts[] = { request->character,  request->gesture,   request->emote, request->motion,
                    request->time,       request->size,      request->scale, request->padding,
                    request->background, request->id_prefix, request->name,  request->caption,
                    request->look_text };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  for (guint i = 0; i < MIEN_SETTING_COUNT; i++)
    g_free(request->settings[i]);
  cli_sources_clear(&request->sources);
  g_clear_object(&request->catalog);
  mien_look_free(request->look);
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

  for (guint i = MIEN_TRAIT_PRESET; i <= MIEN_SETTING_MOUTH; i++) {
    MienTraitScope scope = i < MIEN_TRAIT_COUNT ? mien_traits[i].scope : MIEN_SCOPE_FACES;
    gboolean is_of_all = i == MIEN_SETTING_STATE || i == MIEN_SETTING_EMOTION;

    if (request->settings[i] && !is_of_all && !mien_body_kind_shows(package->kind, scope))
      cli_warn("--%s does nothing to a %s", mien_setting_option(i)->name, package->kind->noun);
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
  return request->package ||
         (mien_svg_is_path(request->character) && cli_suggest_option(request->character, error));
}

/* The options can then name a package's accessories and states, unless the user has the same. */
static void
add_package_entries(const CliRequest *request)
{
  g_autoptr(MienEntries) all = mien_entries_new();

  mien_entries_add_all(all, mien_catalog_entries(request->package->catalog));
  mien_entries_add_all(all, mien_catalog_entries(request->catalog));
  mien_entries_add_all(mien_catalog_entries(request->catalog), all);
}

static gboolean
load_look(CliRequest *request, GError **error)
{
  if (!request->look_text)
    return TRUE;
  request->look = mien_look_new_from_string(request->look_text, request->catalog, error);
  if (!request->look)
    g_prefix_error(error, "--look: ");
  return request->look != NULL;
}

gboolean
cli_request_load(CliRequest *request, GError **error)
{
  if (!load_package(request, error))
    return FALSE;

  request->catalog = cli_sources_load(&request->sources, error);
  if (request->catalog && request->package)
    add_package_entries(request);
  request->packs = request->catalog ? cli_packs_load(request->pack_names, error) : NULL;
  if (!request->packs || !load_look(request, error))
    return FALSE;

  /* No name has a dot or a slash in it. */
  char **shape = &request->settings[MIEN_TRAIT_SHAPE];
  if (!*shape || !strpbrk(*shape, "./"))
    return TRUE;

  g_autofree char *path = *shape;
  *shape = cli_shape_load(request->catalog, path, NULL, error);
  return *shape || (!mien_svg_is_path(path) && cli_suggest_option(path, error));
}

/* An error that starts with the name of a setting gets that of its option. Returns FALSE. */
static gboolean
blame_option(guint setting, GError **error)
{
  if (error && g_str_has_prefix((*error)->message, mien_setting_option(setting)->name))
    g_prefix_error(error, "--");
  return FALSE;
}

const char *
cli_request_trait(const CliRequest *request, MienTrait trait)
{
  /* --variant brings its own series. */
  gboolean is_replaced = trait == MIEN_TRAIT_SERIES && request->settings[MIEN_TRAIT_VARIANT];

  if (request->settings[trait] || !request->look || is_replaced)
    return request->settings[trait];
  return mien_look_own_text(request->look, trait);
}

MienLook *
cli_request_look(const CliRequest *request, GError **error)
{
  g_autoptr(MienLook) look = request->roster
                                 ? mien_roster_dup_look(request->roster, CLI_KEY(request))
                                 : mien_look_new(NULL);

  mien_look_set_catalog(look, request->catalog);
  /* Setting the key again would undo the roster's choice. */
  for (MienTrait trait = request->roster ? MIEN_TRAIT_PRESET : 0; trait < MIEN_TRAIT_COUNT;
       trait++) {
    const char *text = cli_request_trait(request, trait);

    if (text && !mien_look_set_text(look, trait, text, error)) {
      blame_option(trait, error);
      return NULL;
    }
  }
  if (!mien_look_check_variant(look, request->settings[MIEN_TRAIT_VARIANT], error))
    return NULL;
  if (request->package && mien_package_get_look(request->package))
    mien_look_inherit(look, mien_package_get_look(request->package));
  return g_steal_pointer(&look);
}

gboolean
cli_request_has_auto_theme(const CliRequest *request)
{
  const char *text = request->settings[MIEN_SETTING_THEME];

  return text && mien_name_equal(text, AUTO_THEME);
}

gboolean
cli_request_theme(const CliRequest *request, MienTheme *theme, GError **error)
{
  static const char *const names[] = { "light", "dark", AUTO_THEME, NULL };
  const char *text = request->settings[MIEN_SETTING_THEME];
  int index = text ? mien_name_find(names, text, "theme", error) : MIEN_THEME_LIGHT;

  *theme = index > MIEN_THEME_DARK ? request->page : (MienTheme)index;
  return index >= 0;
}

gboolean
cli_request_apply_settings(const CliRequest *request, MienCharacter *character, GError **error)
{
  g_autoptr(MienLook) look = cli_request_look(request, error);
  MienTheme theme;

  if (!look || !cli_request_theme(request, &theme, error))
    return FALSE;
  mien_character_set_look(character, look);
  mien_character_set_theme(character, theme);
  for (guint i = MIEN_TRAIT_COUNT; i < MIEN_SETTING_COUNT; i++) {
    if (request->settings[i] && i != MIEN_SETTING_THEME &&
        !mien_character_set_by_text(character, i, request->settings[i], error))
      return blame_option(i, error);
  }
  return TRUE;
}

static gboolean
perform(const CliRequest *request, MienCharacter *character, GError **error)
{
  if (!!request->gesture + !!request->emote + !!request->motion > 1)
    return cli_fail_usage(error, "give only one of a gesture, an emote and a motion");

  const MienState *state =
      request->gesture && mien_custom_name(request->gesture)
          ? mien_intent_find_state(mien_character_direction(character), request->gesture, NULL)
          : NULL;
  if (!state)
    cli_warn_of_unbound(request->package, MIEN_INTENT_GESTURE, request->gesture);
  mien_entry_unref(state);
  cli_warn_of_unbound(request->package, MIEN_INTENT_EMOTION,
                      request->settings[MIEN_SETTING_EMOTION]);
  return (!request->gesture ||
          mien_character_play_gesture(character, request->gesture, MIEN_PRIORITY_DEFAULT, error)) &&
         (!request->motion ||
          mien_character_play_motion(character, request->motion, MIEN_PRIORITY_DEFAULT, error)) &&
         (!request->emote ||
          mien_character_play_emote(character, request->emote, MIEN_PRIORITY_DEFAULT, error));
}

static gboolean
direct(const CliRequest *request, MienCharacter *character, GError **error)
{
  double seconds = 0;

  if (request->package)
    mien_character_take_package(character, request->package);
  cli_packs_add(request->packs, character);
  if (!cli_request_apply_settings(request, character, error) ||
      !perform(request, character, error) ||
      !cli_parse_number("time", request->time, &seconds, error) ||
      !mien_check_range("--time", seconds, 0, LATEST_SECONDS, error))
    return FALSE;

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
cli_request_set_up(const CliRequest *request, MienCharacter *character, MienCanvas *canvas,
                   GError **error)
{
  return direct(request, character, error) && frame(request, canvas, error);
}

MienPicture *
cli_request_draw(const CliRequest *request, GError **error)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  if (!cli_request_set_up(request, character, canvas, error))
    return NULL;
  return mien_character_snapshot(character, canvas, error);
}

GBytes *
cli_request_draw_text(const CliRequest *request, GError **error)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  if (!direct(request, character, error))
    return NULL;

  g_autofree char *text = mien_character_to_text(character);
  return g_string_free_to_bytes(g_string_append_c(g_string_new(text), '\n'));
}
