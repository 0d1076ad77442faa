#include "compose/sheet.h"
#include "base/error.h"
#include "base/limit.h"
#include "cli/export.h"
#include "cli/kinds.h"
#include "face/style.h"
#include "overlay/hud.h"

#define MOST_AXES 2
#define LONGEST_ROW 13
#define DEFAULT_COLUMNS 8

static const char *const SAMPLE_HUDS[MIEN_HUD_KIND_COUNT] = {
  "{\"kind\":\"progress\",\"value\":0.65}",
  "{\"kind\":\"timer\",\"remainingMs\":150000,\"totalMs\":240000}",
  "{\"kind\":\"clock\",\"date\":36600000,\"utcOffsetMinutes\":0}",
  "{\"kind\":\"voice\",\"level\":0.9}",
  "{\"kind\":\"context\",\"used\":72000,\"total\":128000}",
  "{\"kind\":\"balance\",\"value\":18.5,\"low\":5,\"unit\":\"$\"}",
  "{\"kind\":\"gauge\",\"value\":72,\"max\":100}",
  "{\"kind\":\"kpi\",\"value\":1280,\"delta\":64,\"series\":[2,5,3,7,5,9]}",
  "{\"kind\":\"notify\",\"count\":3}",
  "{\"kind\":\"sync\",\"state\":\"syncing\"}",
};

/* The entries of one kind, which run across a sheet or down it. */
typedef struct {
  int kind; /* in cli_kinds */
  char **names;
  guint count;
} Axis;

typedef struct {
  const CliRequest *request;
  Axis axes[MOST_AXES];
  guint axis_count;
  char **palette; /* for shapes to take turns in, when nothing else gives them a color */
  char *columns;  /* as typed */
  gboolean hides_labels;
} Plan;

static void
plan_clear(Plan *plan)
{
  for (guint i = 0; i < plan->axis_count; i++)
    g_strfreev(plan->axes[i].names);
  g_strfreev(plan->palette);
  g_free(plan->columns);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

static char **
option_for(CliRequest *request, int kind)
{
  g_autoptr(GString) singular =
      g_string_new_len(cli_kinds[kind], (gssize)strlen(cli_kinds[kind]) - 1);

  if (g_str_has_suffix(singular->str, "ie"))
    g_string_append_c(g_string_truncate(singular, singular->len - 2), 'y');
  /* A kind is named after its setting, in the plural. */
  for (guint i = 0; i < MIEN_SETTING_COUNT; i++) {
    const char *name = mien_setting_option(i)->name;

    if (g_str_equal(name, singular->str) || g_str_equal(name, cli_kinds[kind]))
      return &request->settings[i];
  }
  if (kind == CLI_KIND_EXPRESSION)
    return &request->settings[MIEN_SETTING_WEAR];
  return kind == MIEN_KIND_GESTURE ? &request->gesture : &request->emote;
}

static gboolean
has_axis(const Plan *plan, int kind)
{
  for (guint i = 0; i < plan->axis_count; i++) {
    if (plan->axes[i].kind == kind)
      return TRUE;
  }
  return FALSE;
}

/* Those of the cast. Without any, it starts at blue and steps round the palette, so that neighbours
 * differ, and black sits out. */
static char **
list_colors_in_turn(MienCatalog *catalog)
{
  g_auto(GStrv) pool = mien_catalog_list_cast(catalog, MIEN_KIND_COLOR);

  if (*pool)
    return g_steal_pointer(&pool);

  g_auto(GStrv) palette = mien_catalog_list(catalog, MIEN_KIND_COLOR);
  g_autoptr(GStrvBuilder) colors = g_strv_builder_new();
  guint count = g_strv_length(palette) - 1;
  for (guint turn = 0; turn < count; turn++)
    g_strv_builder_add(colors, palette[1 + (6 + turn * 4) % count]);
  return g_strv_builder_end(colors);
}

static gboolean
plan_axes(Plan *plan, char **words, GError **error)
{
  const CliRequest *request = plan->request;

  for (guint i = 0; i == 0 || (i < MOST_AXES && words[i]); i++) {
    int kind = cli_choose(cli_kinds, words[i], "sheet", error);

    if (kind < 0)
      return FALSE;
    if (has_axis(plan, kind) || *option_for((CliRequest *)request, kind))
      return cli_fail_usage(error, "the sheet shows all %s, so give them only once",
                            cli_kinds[kind]);

    char **names = cli_kind_list(request, kind);
    plan->axes[i] = (Axis){ kind, names, g_strv_length(names) };
    plan->axis_count = i + 1;
    if (!*names)
      return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "the character has no %s to show",
                       cli_kinds[kind]);
  }

  if (has_axis(plan, MIEN_KIND_SHAPE) && !has_axis(plan, MIEN_KIND_PRESET) &&
      !cli_request_trait(request, MIEN_TRAIT_COLOR) &&
      !cli_request_trait(request, MIEN_TRAIT_KEY) &&
      !cli_request_trait(request, MIEN_TRAIT_PRESET) && !request->package)
    plan->palette = list_colors_in_turn(request->catalog);
  return TRUE;
}

/* A sheet of features is on a face that has them, unless it is told another. */
static const char *
default_face(const Plan *plan)
{
  if (has_axis(plan, MIEN_KIND_NOSE) || has_axis(plan, MIEN_KIND_MOUTH))
    return mien_family_with_nose()->name;
  return has_axis(plan, MIEN_KIND_EYES) ? mien_family_of_eyes_alone()->name : NULL;
}

static gboolean
add_cell(const Plan *plan, const CliRequest *request, guint index, MienSheet *sheet, GError **error)
{
  /* A shallow copy, which borrows every string. */
  CliRequest cell = *request;
  g_autoptr(GString) label = g_string_new(NULL);

  /* The sheet has the background and the scale, once for all. */
  cell.scale = NULL;
  cell.background = cell.circle ? cell.background : NULL;
  if (!cli_request_trait(&cell, MIEN_TRAIT_FACE))
    cell.settings[MIEN_TRAIT_FACE] = (char *)default_face(plan);

  for (const Axis *axis = plan->axes; axis < plan->axes + plan->axis_count; axis++) {
    guint position = index % axis->count;

    *option_for(&cell, axis->kind) = axis->names[position];
    if (axis->kind == MIEN_KIND_HUD)
      cell.settings[MIEN_SETTING_HUD] = (char *)SAMPLE_HUDS[position];
    if (axis->kind == MIEN_KIND_SHAPE && plan->palette && !has_axis(plan, MIEN_KIND_COLOR))
      cell.settings[MIEN_TRAIT_COLOR] = plan->palette[position % g_strv_length(plan->palette)];
    g_string_append_printf(label, "%s%s", label->len > 0 ? ", " : "", axis->names[position]);
    index /= axis->count;
  }

  g_autoptr(MienPicture) picture = cli_request_draw(&cell, error);
  if (picture)
    mien_sheet_add(sheet, picture, plan->hides_labels ? NULL : label->str);
  return picture != NULL;
}

static MienPicture *
draw(const CliRequest *request, gconstpointer data, GError **error)
{
  const Plan *plan = data;
  guint across = plan->axes[0].count;
  guint total = across * (plan->axis_count > 1 ? plan->axes[1].count : 1);
  int columns = plan->axis_count > 1 || across <= LONGEST_ROW ? (int)across : DEFAULT_COLUMNS;
  double scale = 1;
  MienTheme theme;

  if (!cli_parse_integer("columns", plan->columns, 1, MIEN_MAX_OUTPUT_SIDE, &columns, error) ||
      !cli_parse_number("scale", request->scale, &scale, error) ||
      !mien_check_range("the scale", scale, 1, MIEN_MAX_SCALE, error) ||
      !cli_request_theme(request, &theme, error))
    return NULL;

  g_autoptr(MienSheet) sheet =
      mien_sheet_new((guint)columns, theme, request->circle ? NULL : request->background, error);
  if (!sheet)
    return NULL;

  mien_sheet_use_fonts(sheet, request->catalog);
  for (guint i = 0; i < total; i++) {
    if (!add_cell(plan, request, i, sheet, error))
      return NULL;
  }
  return mien_sheet_finish(sheet, scale, request->id_prefix, error);
}

gboolean
cli_sheet(char **arguments, GError **error)
{
  g_auto(CliExport) job = { "WHAT [WHAT] -o FILE",
                            "Draws a labelled contact sheet of anything that 'mien list' lists.\n"
                            "A second WHAT runs down the rows, as in 'mien sheet states faces'.",
                            .most_words = MOST_AXES };
  g_auto(Plan) plan = { .request = &job.request };

  job.entries = (const GOptionEntry[]){
    CLI_TEXT("columns", 0, &plan.columns, "N", "Cells in a row"),
    CLI_FLAG("no-labels", &plan.hides_labels, "Leave out the names"),
    G_OPTION_ENTRY_NULL,
  };
  /* A missing or wrong WHAT is told before a missing -o. */
  return cli_export_parse(&job, arguments, error) &&
         cli_choose(cli_kinds, job.words[0], "sheet", error) >= 0 && cli_export_load(&job, error) &&
         plan_axes(&plan, job.words, error) && cli_export_stills(&job, draw, &plan, error);
}
