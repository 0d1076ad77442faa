/* The roles that the names of layers give. */
#include "import.h"
#include "svg/names.h"

#define LEFT "<path d='M2 40H18V50H2z'/>"
#define RIGHT "<path d='M82 40H98V50H82z'/>"

/* The roles in order, with a space after each. */
static void
assert_roles(const char *content, const char *expected)
{
  g_auto(Import) import = import_page("%s", content);
  g_autoptr(GString) roles = g_string_new(NULL);
  const char *key = "\"role\": \"";

  for (const char *at = strstr(import.json, key); at; at = strstr(at, key)) {
    at += strlen(key);
    g_string_append_printf(roles, "%.*s ", (int)strcspn(at, "\""), at);
  }
  cr_assert_str_eq(roles->str, expected, "%s gives %s", content, import.json);
}

Test(layers, whole_words_give_roles)
{
  static const char *const NAMES[][2] = {
    { "eyes", "eyes" },      { "eyes_2", "eyes" },    { "eyes_1_", "eyes" },
    { "EYES", "eyes" },      { "leftPupil", "eyes" }, { "brow-r", "eyes" },
    { "Face/Eye", "eyes" },  { "Smile", "mouth" },    { "mouth2", "mouth" },
    { "Face", "face" },      { "Left Arm", "arm" },   { "Left_x20_Arm", "arm" },
    { "LArm", "arm" },       { "wingL", "arm" },      { "paw", "arm" },
    { "hand_x5F_2", "arm" }, { "earRight", "ear" },   { "Top hat", "hat" },
    { "cap", "hat" },        { "beard", NULL },       { "heart", NULL },
    { "gear", NULL },        { "Layer_1", NULL },     { "surface", NULL },
    { "handle", NULL },      { "brown", NULL },       { "cape", NULL },
    { "capé", NULL },        { "CHAT", NULL },        { "", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(NAMES); i++) {
    const SvgMeaning *meaning = svg_name_meaning(NAMES[i][0]);

    cr_expect_eq(g_strcmp0(meaning ? meaning->role : NULL, NAMES[i][1]), 0, "%s", NAMES[i][0]);
  }
}

Test(layers, each_editor_has_its_attribute)
{
  assert_roles(BODY "<g id='g12' inkscape:label='Left ear'>" LEFT "</g>", "ear ");
  assert_roles(BODY "<g id='_1' data-name='1 hat'>" LEFT "</g>", "hat ");
  assert_roles(BODY "<g id='a1' serif:id='Left Arm'>" LEFT "</g>", "arm ");
  assert_roles(BODY "<g id='eyes-copy' inkscape:label='Badge'>" LEFT "</g>", "");
}

Test(layers, a_name_on_nearly_all_of_the_drawing_is_no_role)
{
  assert_roles("<g id='face'>" BODY "<g id='eyes'>" LEFT "</g></g>" RIGHT, "eyes ");
  assert_roles("<g id='hat'>" BODY "</g>", "");
}

Test(layers, a_limb_is_one_and_a_pair_is_two)
{
  assert_roles(BODY "<g id='arm'>" LEFT "<g id='hand'>" LEFT "</g></g>", "arm ");
  assert_roles(BODY "<g id='arms'>" LEFT RIGHT LEFT "</g>", "arm arm ");
  assert_roles(BODY "<g id='ears'><g id='ear'>" LEFT "</g><g id='ear2'>" RIGHT "</g></g>",
               "ear ear ");
  assert_roles(BODY "<g id='face'><g id='eyes'>" LEFT "</g><g id='mouth'>" RIGHT "</g></g>",
               "face eyes mouth ");
}

Test(layers, a_hidden_layer_is_not_there)
{
  assert_roles(BODY "<g id='eyes' display='none'>" LEFT "</g>", "");
}

Test(layers, a_role_survives_a_shadow_round_it)
{
  assert_roles("<filter id='f'><feOffset in='SourceAlpha' dy='4'/><feComposite in='SourceGraphic'/>"
               "</filter><g filter='url(#f)'>" BODY "<g id='wing'>" LEFT "</g></g>",
               "arm ");
}

Test(layers, only_a_named_background_that_fills_the_page_is_left_out)
{
  g_auto(Import) named =
      import_page("<rect id='Background' width='100' height='100' fill='#eee'/>" BODY);
  g_auto(Import) plain = import_page("<rect width='100' height='100' fill='#eee'/>" BODY);
  g_auto(Import) disc = import_page("<circle id='bg' cx='50' cy='50' r='50' fill='#eee'/>" BODY);

  assert_lacks(named.json, "#eeeeee");
  assert_has(named.findings, "<rect> 'Background'");
  assert_has(plain.json, "#eeeeee");
  assert_has(disc.json, "#eeeeee");
}
