#pragma once

/* For whatever translates, since an app that has no UI files may never call mien_gtk_init(). */
void mien_gtk_bind_text_domain(void);
