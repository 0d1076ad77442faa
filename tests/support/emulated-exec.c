/* Criterion runs each test by starting its program again, which the kernel cannot do for another
 * processor's. This replaces the C library's execve(), and starts the program under EMULATOR. */
#define _DEFAULT_SOURCE

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EMULATOR "/usr/bin/qemu-aarch64"
#define MOST_ARGUMENTS 64

int
execve(const char *path, char *const argv[], char *const envp[])
{
  /* It runs after fork(), so it may not allocate. */
  const char *command[MOST_ARGUMENTS + 2] = { EMULATOR, path };

  for (int i = 1; argv[i]; i++) {
    if (i == MOST_ARGUMENTS) {
      errno = E2BIG;
      return -1;
    }
    command[i + 1] = argv[i];
  }
  return (int)syscall(SYS_execve, EMULATOR, command, envp);
}
