#pragma once

/* Loads the style sheet, and follows the desktop's choice of light or dark from then on. */
void companion_style_init(void);
