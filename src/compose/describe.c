#include "compose/describe.h"

#include <string.h>

#include "character/character.h"
#include "face/look.h"

static void
describe_look(GString *title, const MienLook *look)
{
  const char *color = mien_look_get_color(look);

  /* A color's name can be read out, but not its numbers or a gradient. */
  if (color[strspn(color, G_CSET_a_2_z G_CSET_A_2_Z)] == '\0' && !mien_look_keeps_own_colors(look))
    g_string_append_c(g_string_append(title, color), ' ');
  g_string_append(title, mien_look_get_shape(look));
  if (mien_look_accessory(look) &&
      mien_variant_series(mien_look_variant(look)) != MIEN_SERIES_KAOMOJI)
    g_string_append_printf(title, " with %s", mien_look_accessory(look)->name);
  title->str[0] = g_ascii_toupper(title->str[0]);
}

char *
mien_describe_character(MienCharacter *character)
{
  const MienPackage *package = mien_character_embodiment(character);
  g_autoptr(GString) title = g_string_sized_new(48);

  if (package)
    g_string_append(title, mien_package_get_name(package));
  else
    describe_look(title, mien_character_get_look(character));
  g_string_append(title, ", ");
  g_string_append(title, mien_character_get_state(character));
  if (mien_character_get_count(character) > 0)
    g_string_append_printf(title, ", %u unread", mien_character_get_count(character));
  /* A model without a name is called after its file, whose name may be any bytes. */
  return package ? g_utf8_make_valid(title->str, (gssize)title->len)
                 : g_string_free(g_steal_pointer(&title), FALSE);
}

char *
mien_describe_many(const char *whole, guint count)
{
  return g_strdup_printf("%s of %u avatar%s", whole, count, count == 1 ? "" : "s");
}
