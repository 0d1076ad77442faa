/* What a file means, as lines of text. The records in v1/ fix their wording, so a fact that is new
 * needs a function of its own. */
#pragma once

#include "animation/script.h"
#include "face/shape.h"
#include "package/package.h"
#include "support/support.h"

void describe_look(GString *text, const MienLook *look);
void describe_shape(GString *text, const MienShape *shape);
void describe_entries(GString *text, MienCatalog *catalog);
void describe_script(GString *text, const MienScript *script);
void describe_package(GString *text, MienPackage *package);
void describe_pack(GString *text, const MienPack *pack);

static inline const char *
or_none(const char *word)
{
  return word ? word : "-";
}

/* To three decimals. The nudge keeps round numbers away from a tie, and so from the last bit. */
static inline double
rounded(double value)
{
  return floor(value * 1000 + 0.4321) / 1000;
}
