/* One conversation in the list. */
#pragma once

#include <adwaita.h>

#include "model.h"

#define COMPANION_TYPE_ROW (companion_row_get_type())
G_DECLARE_FINAL_TYPE(CompanionRow, companion_row, COMPANION, ROW, AdwActionRow)

CompanionRow *companion_row_new(const CompanionConversation *conversation);
void companion_row_update(CompanionRow *self, const CompanionConversation *conversation);
