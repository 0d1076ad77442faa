/* What a language model is told of a character. */
#include "character/character.h"

#include "director/prompt.h"

/**
 * mien_character_dup_prompt:
 * @self: a character
 *
 * Writes a part of a system prompt that teaches a language model the directives which
 * [class@DirectiveFilter] reads, with the words that this character and its packs can play. The
 * wording may change between releases.
 *
 * Returns: (transfer full): the text, in English
 */
char *
mien_character_dup_prompt(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  const MienDirector *director = mien_character_director(self);
  return mien_prompt_to_text(mien_director_capabilities(director), mien_director_packs(director));
}

/**
 * mien_character_dup_tool_schema:
 * @self: a character
 *
 * Offers the choices of [method@Character.dup_prompt] as a tool for a language model to call: a
 * JSON object with `name`, `description`, and a JSON Schema as `parameters`. A call's `expression`
 * and `motion` are for [method@Character.play_cue], and its `emote` is for
 * [method@Character.play_emote]. A call may leave any of them out.
 *
 * Returns: (transfer full): the JSON text
 */
char *
mien_character_dup_tool_schema(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  const MienDirector *director = mien_character_director(self);
  return mien_prompt_to_tool_schema(mien_director_capabilities(director),
                                    mien_director_packs(director));
}
