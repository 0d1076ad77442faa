#pragma once

void app_style_load(const char *sheet_resource);
/* Loads a style sheet, and follows the desktop's choice of light or dark from then on. */
void app_style_init(const char *sheet_resource);
