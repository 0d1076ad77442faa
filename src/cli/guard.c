#include "cli/guard.h"

#include <semaphore.h>
#include <signal.h>

#include "base/file.h"
#include "base/transaction.h"

static const int SIGNALS[] = { SIGINT, SIGTERM, SIGHUP };

static sem_t interrupted;
static volatile sig_atomic_t caught;

static void
on_signal(int number)
{
  caught = number;
  sem_post(&interrupted);
}

/* A handler may take no lock, so a thread does this. The program then dies of the signal, as its
 * shell expects. */
static gpointer
clean_up_and_die(gpointer unused)
{
  while (sem_wait(&interrupted) != 0)
    continue;
  mien_transaction_abandon_all();
  (void)signal(caught, SIG_DFL);
  (void)raise(caught);
  return NULL;
}

void
cli_guard_files(void)
{
  struct sigaction action = { .sa_handler = on_signal, .sa_flags = SA_RESTART };

  mien_file_track_inputs();
  /* Past a limit on file size, a write then fails and is cleaned up like any other. */
  (void)signal(SIGXFSZ, SIG_IGN);

  sem_init(&interrupted, 0, 0);
  g_autoptr(GThread) thread = g_thread_try_new("interrupt", clean_up_and_die, NULL, NULL);
  sigemptyset(&action.sa_mask);
  for (gsize i = 0; thread && i < G_N_ELEMENTS(SIGNALS); i++) {
    struct sigaction former;

    /* What nohup has turned off stays off. */
    if (sigaction(SIGNALS[i], NULL, &former) == 0 && former.sa_handler != SIG_IGN)
      sigaction(SIGNALS[i], &action, NULL);
  }
}
