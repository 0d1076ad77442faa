#pragma once

/* From now on no output replaces an input, and Ctrl-C and its kin first remove unfinished files. */
void cli_guard_files(void);
