/* Files that are put in place together, or not at all.
 *
 * Each is written to a temporary file beside its place. Until the commit, old files are whole, and
 * freeing the transaction removes all that it made. Any thread may add files.
 *
 * g_file_replace() cannot do this: it writes a new file under its final name, truncates one that
 * has hard links, and keeps the name of its temporary file to itself. */
#pragma once

#include "base/output.h"

typedef struct MienTransaction MienTransaction;

MienTransaction *mien_transaction_new(void);
void mien_transaction_free(MienTransaction *self);

/* Makes a folder and its parents, unless it is there. */
gboolean mien_transaction_make_folder(MienTransaction *self, const char *path, GError **error);
/* The same, for the folder that a file is to be in. */
gboolean mien_transaction_make_parent(MienTransaction *self, const char *path, GError **error);

/* The output is the transaction's. A symbolic link is written through, an old file's owner and
 * permissions are kept, and a device or a pipe is written at once. A file that the user may not
 * write is refused, as is a tracked input. */
MienOutput *mien_transaction_open(MienTransaction *self, const char *path, GError **error);
gboolean mien_transaction_write(MienTransaction *self, const char *path, GBytes *bytes,
                                GError **error);

/* Puts the files in place, in the order in which they were opened. */
gboolean mien_transaction_commit(MienTransaction *self, GError **error);

/* For a process that is about to die. It waits for a commit that has begun, removes what any other
 * transaction has made, and blocks them all for good. */
void mien_transaction_abandon_all(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienTransaction, mien_transaction_free)
