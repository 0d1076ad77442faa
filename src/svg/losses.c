#include "svg/losses.h"

static const char *const MESSAGES[SVG_LOSS_COUNT] = {
  [SVG_LOSS_FILTER] = "a filter, such as a blur or a shadow, is approximated with flat layers",
  [SVG_LOSS_LOST_FILTER] = "a filter is left out, and its element is drawn without it",
  [SVG_LOSS_MASK] = "a soft mask is approximated in steps",
  [SVG_LOSS_BLEND] = "a blend mode is approximated with flat layers",
  [SVG_LOSS_PATTERN] = "a pattern is traced in flat colors",
  [SVG_LOSS_BITMAP] = "a bitmap is traced in flat colors",
  [SVG_LOSS_GRADIENT] = "a gradient with a focal point or too many stops is approximated",
  [SVG_LOSS_DETAIL] = "there are too many effects to approximate, so some are drawn plain",
  [SVG_LOSS_ANIMATION] = "animation is left out",
  [SVG_LOSS_TEXT] = "text is outlined in the fonts that are installed here",
  [SVG_LOSS_LINK] = "a link to another file is not followed",
  [SVG_LOSS_IMAGE] = "an embedded image that is not a PNG or a JPEG is left out",
  [SVG_LOSS_ELEMENT] = "an element that librsvg does not draw is left out",
  [SVG_LOSS_BACKGROUND] = "a layer that is named as the background is left out",
};

void
svg_losses_add(SvgLosses *self, SvgLoss kind, const char *place)
{
  self->kinds[kind].count++;
  if (!self->kinds[kind].first)
    self->kinds[kind].first = g_strdup(place);
}

char **
svg_losses_describe(const SvgLosses *self, const char *source)
{
  g_autoptr(GStrvBuilder) messages = g_strv_builder_new();

  for (int kind = 0; kind < SVG_LOSS_COUNT; kind++) {
    guint count = self->kinds[kind].count;
    const char *first = self->kinds[kind].first;

    if (count == 0)
      continue;

    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "%s: %s", source, MESSAGES[kind]);
    if (first)
      g_string_append_printf(message, ": %s", first);
    if (first && count > 1)
      g_string_append_printf(message, ", and %u more", count - 1);
    g_strv_builder_add(messages, message->str);
  }
  return g_strv_builder_end(messages);
}

void
svg_losses_clear(SvgLosses *self)
{
  for (int kind = 0; kind < SVG_LOSS_COUNT; kind++)
    g_free(self->kinds[kind].first);
}
