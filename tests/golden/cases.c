#include "golden/cases.h"

#include <string.h>

#include "compose/sheet.h"
#include "director/pack-set.h"
#include "face/state.h"
#include "support/support.h"

#define FILM_FRAMES 10

static void
case_clear(gpointer data)
{
  GoldenCase *golden = data;

  g_free(golden->name);
  g_strfreev(golden->rows);
}

/* Rows have newlines between them. */
static void
add(GArray *cases, const char *name, int size, double frame_seconds, const char *rows)
{
  GoldenCase golden = { g_strdup(name), size, g_strsplit(rows, "\n", -1), NULL, frame_seconds };

  g_array_append_val(cases, golden);
}

static char *
fill_in(const char *pattern, const char *name)
{
  GString *text = g_string_new(pattern);

  g_string_replace(text, "@", name, 0);
  return g_string_free(text, FALSE);
}

/* One golden for each entry of a kind, which stands where "@" does. */
static void
add_each(GArray *cases, MienKind kind, const char *name, int size, const char *rows)
{
  g_auto(GStrv) entries = support_list(kind);

  for (char **entry = entries; *entry; entry++) {
    g_autofree char *own_name = fill_in(name, *entry);
    g_autofree char *own_rows = fill_in(rows, *entry);

    add(cases, own_name, size, 0, own_rows);
  }
}

/* One golden, with a column for each entry of a kind. */
static void
add_across(GArray *cases, MienKind kind, const char *name, int size, const char *rows)
{
  g_auto(GStrv) entries = support_list(kind);
  g_auto(GStrv) patterns = g_strsplit(rows, "\n", -1);
  g_autoptr(GString) all = g_string_new(NULL);

  for (char **pattern = patterns; *pattern; pattern++) {
    for (char **entry = entries; *entry; entry++) {
      g_autofree char *cell = fill_in(*pattern, *entry);

      g_string_append_printf(all, "%s%c", cell, entry[1] ? '|' : '\n');
    }
  }
  add(cases, name, size, 0, g_strchomp(all->str));
}

static void
add_catalog(GArray *cases)
{
  add_each(
      cases, MIEN_KIND_SHAPE, "shapes/@", 80,
      "shape=@|shape=@ color=pink state=success|shape=@ face=eyes color=orange state=waiting_user|"
      "shape=@ face=line color=green variant=outline");
  add_each(cases, MIEN_KIND_STATE, "states/@", 80, "state=@|state=@ face=eyes|state=@ face=line");
  add_across(cases, MIEN_KIND_EYES, "faces/eyes", 64, "eyes=@\neyes=@ face=eyes\neyes=@ face=line");
  add_across(cases, MIEN_KIND_MOUTH, "faces/mouths", 96, "mouth=@ face=line color=violet");
  add_across(cases, MIEN_KIND_NOSE, "faces/noses", 96,
             "nose=@ face=line line-weight=0.8\nnose=@ face=line line-weight=1.25");
  add_across(cases, MIEN_KIND_EYE_STYLE, "faces/eye-styles", 80,
             "eye-style=@\neye-style=@ face=eyes\neye-style=@ face=line");
  add_across(cases, MIEN_KIND_REST_MOUTH, "faces/rest-mouths", 80,
             "rest-mouth=@\nrest-mouth=@ face=line");
  add_across(cases, MIEN_KIND_ACCESSORY, "outfits/accessories", 64,
             "accessory=@\naccessory=@ shape=cat color=orange state=success\naccessory=@ "
             "shape=drop color=green variant=outline");
  add_across(cases, MIEN_KIND_COAT, "outfits/coats", 80,
             "coat=@ shape=egg\ncoat=@ shape=cat color=orange state=thinking");
  add_across(cases, MIEN_KIND_COLOR, "colors/light", 64, "color=@\ncolor=@ shape=topknot");
  add_across(cases, MIEN_KIND_COLOR, "colors/dark", 64,
             "color=@ theme=dark\ncolor=@ shape=topknot theme=dark");
  add_across(cases, MIEN_KIND_PRESET, "presets", 64, "preset=@");
  add_each(cases, MIEN_KIND_VARIANT, "variants/@-light", 96,
           "variant=@ shape=strawberry color=red|variant=@ shape=bot face=eyes|"
           "variant=@ shape=bob face=line color=violet state=success|variant=@ accessory=cap "
           "state=working");
  add_each(
      cases, MIEN_KIND_VARIANT, "variants/@-dark", 96,
      "variant=@ theme=dark shape=strawberry color=red|variant=@ theme=dark shape=bot face=eyes|"
      "variant=@ theme=dark shape=bob face=line color=violet state=success");
  add(cases, "colors/host", 96, 0,
      "color=#ffe9a8 shape=cat|color=navy shape=bear|color=#3d86f580 shape=cherry|"
      "color=magenta,orange shape=heart|color=linear-gradient(90deg,gold,teal) variant=outline|"
      "face=line color=#ffd6e0 face-color=#802040");
}

static void
add_own(GArray *cases)
{
  g_autofree char *states =
      fill_in("@ face=none|@|@ state=thinking|@ state=success|@ state=sad|@ accessory=cap",
              "catalog=drawings shape=fenn");

  add(cases, "own/drawing", 96, 0, states);
  add_across(cases, MIEN_KIND_VARIANT, "own/drawings-light", 80,
             "catalog=drawings shape=fenn variant=@\ncatalog=drawings shape=bolt variant=@\n"
             "catalog=drawings shape=frame variant=@");
  add(cases, "own/drawings-dark", 96, 0,
      "catalog=drawings shape=fenn theme=dark|catalog=drawings shape=bolt theme=dark|"
      "catalog=drawings shape=frame theme=dark face=line");
  add(cases, "own/entries", 96, 0,
      "catalog=entries accessory=beacon|catalog=entries shape=cat coat=blaze|"
      "catalog=entries eye-style=doe|catalog=entries face=doodle|"
      "catalog=entries state=custom.deploying");
}

static void
add_series(GArray *cases)
{
  add_across(cases, MIEN_KIND_SHAPE, "series/pixel-shapes", 48, "shape=@ series=pixel");
  add_across(
      cases, MIEN_KIND_STATE, "series/pixel-states", 48,
      "state=@ series=pixel\nstate=@ series=pixel face=eyes\nstate=@ series=pixel face=line");
  add_across(cases, MIEN_KIND_SHAPE, "series/kaomoji-shapes", 56, "shape=@ series=kaomoji");
  add_across(cases, MIEN_KIND_STATE, "series/kaomoji-states", 56,
             "state=@ series=kaomoji\nstate=@ variant=bubble face=line");
  add(cases, "series/grids", 128, 0,
      "series=pixel grid=8|series=pixel grid=16|series=pixel grid=32|series=pixel grid=64");
}

static void
add_huds(GArray *cases)
{
  static const char *const huds[][2] = {
    { "progress", "'value':0.65" },
    { "timer", "'remainingMs':150000,'totalMs':240000" },
    { "clock", "'date':36600000,'utcOffsetMinutes':0" },
    { "voice", "'level':0.7" },
    { "context", "'used':121000,'total':128000" },
    { "balance", "'value':18.5,'low':10,'unit':'€'" },
    { "gauge", "'value':42,'max':100" },
    { "kpi", "'value':1280,'delta':-64,'series':[5,7,6,9,8,4]" },
    { "notify", "'count':3" },
    { "sync", "'state':'done'" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(huds); i++) {
    g_autofree char *name = g_strconcat("huds/", huds[i][0], NULL);
    g_autofree char *hud = g_strdup_printf("hud={'kind':'%s',%s}", huds[i][0], huds[i][1]);
    g_autofree char *rows =
        fill_in("@|@ face=line line-weight=1.25 shape=cat color=pink state=searching",
                g_strdelimit(hud, "'", '"'));

    add(cases, name, 112, 0, rows);
  }
}

static void
add_sizes(GArray *cases)
{
  for (int size = 16; size <= 32; size += 8) {
    g_autofree char *shapes = g_strdup_printf("sizes/shapes-%d", size);
    g_autofree char *states = g_strdup_printf("sizes/states-%d", size);

    add_across(cases, MIEN_KIND_SHAPE, shapes, size, "shape=@\nshape=@ face=eyes color=black");
    add_across(cases, MIEN_KIND_STATE, states, size,
               "state=@\nstate=@ face=eyes\nstate=@ face=line\nstate=@ variant=outline");
  }
}

static void
add_films(GArray *cases)
{
  add(cases, "films/shape", 72, 0.04,
      "shape=cat|shape=star\nshape=pear face=eyes|shape=octopus color=pink\n"
      "shape=twinbuns variant=outline|shape=crescent\nshape=pig|shape=ghost variant=glass");
  add(cases, "films/face", 72, 0.04,
      "color=green|face=line\nface=line|face=eyes\nface=line nose=hook|nose=bow");
  add(cases, "films/state", 72, 0.05,
      "shape=cat|state=thinking\nstate=working face=eyes|state=error\n"
      "state=error face=line|state=speaking");
  add(cases, "films/belts", 56, 0.17,
      "face=eyes|state=searching\nface=eyes|state=writing\nface=eyes|state=running\nface=eyes|"
      "state=loading\n"
      "face=eyes|state=uploading\nface=eyes|state=downloading\nface=eyes|state=sending\nface=eyes|"
      "state=receiving\n"
      "face=eyes|state=messaging\nface=eyes|state=dictating\nface=eyes|state=arriving\nface=eyes|"
      "state=leaving");
  add(cases, "films/hop", 72, 0.08, "state=working|state=success\nshape=bunny|state=waiting_user");
}

static void
add_performances(GArray *cases)
{
  add_across(cases, MIEN_KIND_EMOTION, "director/emotions", 80,
             "emotion=@\nemotion=@ face=eyes\nemotion=@ face=line\nemotion=@ series=pixel");
  add_each(cases, MIEN_KIND_GESTURE, "director/@", 64, "shape=cat|gesture=@\nface=line|gesture=@");
  for (guint i = 1; mien_gesture_names[i - 1]; i++)
    g_array_index(cases, GoldenCase, cases->len - i).frame_seconds = 0.16;

  const GPtrArray *emotes = mien_pack_set_default()->emotes;
  g_autoptr(GString) cells = g_string_new(NULL);

  for (guint i = 0; i < emotes->len; i++)
    g_string_append_printf(cells, "%s emote=%s",
                           i == 0  ? ""
                           : i % 9 ? "|"
                                   : "\n",
                           ((const MienEmote *)emotes->pdata[i])->name);
  add(cases, "director/emotes", 80, 0, cells->str);
}

static MienPicture *
compose_stack(GPtrArray *characters)
{
  g_autoptr(MienStack) stack = mien_stack_new();

  for (guint i = 0; i < characters->len; i++)
    mien_stack_add(stack, characters->pdata[i]);
  mien_stack_set_total(stack, 17);
  return mien_stack_snapshot(stack, NULL, NULL);
}

static MienPicture *
compose_card(MienCharacter *character, const char *name, const char *caption)
{
  g_autoptr(MienCard) card = mien_card_new(character);

  assert_ok(mien_card_set_name(card, name, &error));
  assert_ok(mien_card_set_caption(card, caption, &error));
  assert_ok(mien_card_set_size(card, 600, 315, &error));
  return mien_card_snapshot(card, NULL, NULL);
}

static MienPicture *
compose_awkward_card(GPtrArray *characters)
{
  return compose_card(characters->pdata[0], "<b>&\" %s",
                      "你好世界: no glyph for 🤖, in a caption that wraps");
}

static MienPicture *
compose_hebrew_card(GPtrArray *characters)
{
  return compose_card(characters->pdata[0], "שלום", "סוכן מספר 42");
}

static void
add_composition(GArray *cases, const char *name, MienPicture *(*compose)(GPtrArray *),
                const char *characters)
{
  add(cases, name, 0, 0, characters);
  g_array_index(cases, GoldenCase, cases->len - 1).compose = compose;
}

/* A row for each body, in which it takes each character's look, state and pose in turn. */
static MienPicture *
compose_bodies(GPtrArray *characters, const char *const *bodies)
{
  g_autoptr(MienSheet) sheet = mien_sheet_new(characters->len, MIEN_THEME_LIGHT, "#f3efe6", NULL);

  for (; *bodies; bodies++) {
    g_autofree char *path = g_strconcat(SOURCE_ROOT "/demos/", *bodies, NULL);
    g_autoptr(MienPackage) package = NULL;

    assert_ok(package = mien_package_new_from_path(path, &error));
    for (guint j = 0; j < characters->len; j++) {
      MienCharacter *character = characters->pdata[j];
      g_autoptr(MienLook) look = mien_look_copy(mien_character_get_look(character));

      assert_ok(mien_character_set_package(character, package, &error));
      mien_character_set_look(character, look);
      mien_character_settle(character);

      g_autoptr(MienPicture) picture = support_snapshot(character, 96);
      mien_sheet_add(sheet, picture, NULL);
    }
  }
  return mien_sheet_finish(sheet, 1, NULL, NULL);
}

static MienPicture *
compose_lowpoly(GPtrArray *characters)
{
  static const char *const specs[] = { "lowpoly/humanoid.spec.py", "lowpoly/quadruped.spec.py",
                                       "lowpoly/serpent.spec.py", "lowpoly/spider.spec.py", NULL };

  return compose_bodies(characters, specs);
}

static MienPicture *
compose_overlays(GPtrArray *characters)
{
  return compose_bodies(
      characters,
      (const char *[]){ "packages/sorrel", "lowpoly/quadruped.spec.py", "portrait.png", NULL });
}

GArray *
golden_cases_new(void)
{
  GArray *cases = g_array_new(FALSE, FALSE, sizeof(GoldenCase));

  g_array_set_clear_func(cases, case_clear);
  add_catalog(cases);
  add_own(cases);
  add_series(cases);
  add_huds(cases);
  add_sizes(cases);
  add_films(cases);
  add_performances(cases);
  add_composition(cases, "compositions/stack", compose_stack,
                  "preset=soot|preset=quill|preset=fern variant=outline|preset=ember state=error");
  add_composition(cases, "compositions/card", compose_awkward_card, "preset=pippin");
  add_composition(cases, "compositions/card-rtl", compose_hebrew_card, "preset=wisp theme=dark");
  add_composition(
      cases, "lowpoly", compose_lowpoly,
      "color=blue|color=orange state=thinking|color=pink,violet face=line state=speaking|"
      "color=green face=eyes pose=50,10,0|color=white pose=160,0,0");
  add_composition(cases, "overlays", compose_overlays,
                  "font=pinned state=waiting_user|font=pinned state=working theme=dark|"
                  "font=pinned state=sleeping|"
                  "font=pinned state=error hud={\"kind\":\"progress\",\"value\":0.65}|"
                  "font=pinned hud={\"kind\":\"gauge\",\"value\":3,\"max\":4}");
  add(cases, "counts", 32, 0,
      "count=1|count=42 state=error|count=100 shape=cat face=eyes state=thinking|count=7 "
      "series=pixel");
  add(cases, "poses", 80, 0,
      "pose=-45,0,0|pose=-20,0,0|pose=45,0,0|pose=0,35,0|pose=0,-35,0|pose=30,20,25|gaze=-1,1\n"
      "face=line shape=onigiri pose=-45,0,0|face=line shape=onigiri pose=0,35,0|"
      "face=line shape=tofu pose=0,-35,0|face=line shape=tofu pose=45,-35,0 gaze=1,-1|"
      "shape=pig pose=30,0,0|face=eyes shape=star pose=0,0,45|face=eyes gaze=1,0");
  return cases;
}

static MienCharacter *
pinned_character(const char *words)
{
  MienCharacter *character = support_character("font=pinned");

  support_direct(character, words);
  return character;
}

static void
add_frame(MienSheet *sheet, MienCharacter *character, int size)
{
  g_autoptr(MienPicture) picture = support_snapshot(character, size);

  mien_sheet_add(sheet, picture, NULL);
}

static void
add_film(MienSheet *sheet, const GoldenCase *golden, char **cells)
{
  g_autoptr(MienCharacter) character = pinned_character(cells[0]);

  mien_character_advance(character, 0);
  support_direct(character, cells[1]);
  for (int frame = 0; frame < FILM_FRAMES; frame++) {
    mien_character_advance(character, (gint64)(frame * golden->frame_seconds * SECOND));
    add_frame(sheet, character, golden->size);
  }
}

static void
add_stills(MienSheet *sheet, const GoldenCase *golden, char **cells)
{
  for (; *cells; cells++) {
    g_autoptr(MienCharacter) character = pinned_character(*cells);

    add_frame(sheet, character, golden->size);
  }
}

static MienPicture *
draw_composition(const GoldenCase *golden)
{
  g_auto(GStrv) cells = g_strsplit(golden->rows[0], "|", -1);
  g_autoptr(GPtrArray) characters = g_ptr_array_new_with_free_func(g_object_unref);

  for (char **cell = cells; *cell; cell++)
    g_ptr_array_add(characters, pinned_character(*cell));
  return golden->compose(characters);
}

static MienPicture *
draw_sheet(const GoldenCase *golden)
{
  g_auto(GStrv) first_row = g_strsplit(golden->rows[0], "|", -1);
  gboolean is_film = golden->frame_seconds > 0;
  gboolean is_dark = strstr(first_row[0], "theme=dark") != NULL;
  /* The page is not white, so that a hole and white paint differ. */
  g_autoptr(MienSheet) sheet =
      mien_sheet_new(is_film ? FILM_FRAMES : g_strv_length(first_row), MIEN_THEME_LIGHT,
                     is_dark ? "#242424" : "#f3efe6", NULL);

  for (char **row = golden->rows; *row; row++) {
    g_auto(GStrv) cells = g_strsplit(*row, "|", -1);

    (is_film ? add_film : add_stills)(sheet, golden, cells);
  }
  return mien_sheet_finish(sheet, 1, NULL, NULL);
}

MienImage *
golden_case_render(const GoldenCase *golden)
{
  g_autoptr(MienPicture) picture = golden->compose ? draw_composition(golden) : draw_sheet(golden);
  MienImage *image = NULL;

  assert_ok(image = mien_picture_render(picture, &error));
  return image;
}
