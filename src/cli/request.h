/* The options that say who to draw and how, which render, batch and sheet share. */
#pragma once

#include "character/settings.h"
#include "cli/cli.h"

/* The user's own shapes, presets, other entries, fonts and cast. */
typedef struct {
  char **shapes, **catalogs, **presets, **fonts;
  char *cast;
} CliSources;

/* As typed. NULL is not given. */
typedef struct {
  CliSources sources;
  char *character, *look_text;
  char *settings[MIEN_SETTING_COUNT];
  char *gesture, *emote, *motion, *time;
  char **pack_names;
  char *size, *scale, *padding, *background, *id_prefix;
  gboolean circle, reduced_motion;
  char *name, *caption; /* of a card, or of a row of a table */

  MienCatalog *catalog; /* after cli_request_load() */
  MienLook *look;       /* likewise, or NULL */
  MienPackage *package; /* likewise, or NULL */
  GPtrArray *packs;     /* likewise */
  MienRoster *roster;   /* that deals the key's look, or NULL; borrowed */
  MienTheme page;       /* what the theme auto stands for in this drawing */
} CliRequest;

#define CLI_KEY(request) ((request)->settings[MIEN_TRAIT_KEY])

#define CLI_LOOK(target)                                                                           \
  CLI_TEXT("look", 0, target, "TEXT", "A saved look, such as 'shape=cat color=red'")
#define CLI_CATALOG(sources)                                                                       \
  CLI_LIST("catalog", &(sources)->catalogs, "FILE",                                                \
           "Add a file of accessories, faces, states or the like")
#define CLI_CHARACTER(target)                                                                      \
  CLI_TEXT("character", 0, target, "PATH",                                                         \
           "A character package or a Live2D model, zipped or not, a low-poly spec, or a picture")
/* The character that the option names, or the default one for NULL. */
MienCharacter *cli_character_new(const char *path, GError **error);

void cli_sources_add_options(CliSources *sources, GOptionContext *context);
MienCatalog *cli_sources_load(const CliSources *sources, GError **error);
void cli_sources_clear(CliSources *sources);

/* `hidden` is an option that the help leaves out, or NULL. It is still parsed, so that the
 * command's error can say what to write in its place. */
void cli_request_add_options(CliRequest *request, GOptionContext *context, const char *hidden);
/* Reads the files that the options name. A --shape that is a file becomes that shape's name. */
gboolean cli_request_load(CliRequest *request, GError **error);
void cli_request_clear(CliRequest *request);

/* What a trait's own option says, or else --look. NULL if neither gives it. */
const char *cli_request_trait(const CliRequest *request, MienTrait trait);
gboolean cli_request_has_auto_theme(const CliRequest *request);
gboolean cli_request_theme(const CliRequest *request, MienTheme *theme, GError **error);
/* The look of the request's own key. */
MienLook *cli_request_look(const CliRequest *request, GError **error);
/* Gives a character that look, and the settings that were given. */
gboolean cli_request_apply_settings(const CliRequest *request, MienCharacter *character,
                                    GError **error);
/* Its still, posed and framed by the options. */
MienPicture *cli_request_draw(const CliRequest *request, GError **error);
/* Gives a character the look and the pose of the options, and a canvas their frame. */
gboolean cli_request_set_up(const CliRequest *request, MienCharacter *character, MienCanvas *canvas,
                            GError **error);

/* The still as a line or more of text. */
GBytes *cli_request_draw_text(const CliRequest *request, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliSources, cli_sources_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliRequest, cli_request_clear)
