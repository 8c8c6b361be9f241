/*
 * Runs one program, times it, and leaves none of its descendants behind.
 *
 *   runner SECONDS MAX_BYTES STDIN STDOUT STDERR PROGRAM ARGV0 [ARGUMENT]...
 *
 * Prints "ENDING STATUS WALL_NS CPU_NS". ENDING is exited, signalled, timeout, flood, stopped or
 * unstarted; STATUS is the exit code, the signal or errno. The end of standard input stops the run,
 * so it ends with Hotloop even if that is killed. With HOTLOOP_ORIGIN_FIRST set, the libraries
 * beside the program come before those on LD_LIBRARY_PATH.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WATCH_MS = 100 };

static long long now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1000000000LL + t.tv_nsec;
}

static long long nanos(struct timeval t) { return t.tv_sec * 1000000000LL + t.tv_usec * 1000LL; }

static long long size_of(int file) {
  struct stat s;
  return fstat(file, &s) == 0 ? s.st_size : 0;
}

static int open_or_exit(const char *path, int flags) {
  int file = open(path, flags | O_CLOEXEC, 0600);
  if (file < 0) {
    perror(path);
    exit(1);
  }
  return file;
}

static pid_t parent_of(pid_t pid) {
  char text[256];
  snprintf(text, sizeof text, "/proc/%d/stat", pid);
  int file = open(text, O_RDONLY);
  if (file < 0) return 0;
  ssize_t length = read(file, text, sizeof text - 1);
  close(file);
  text[length > 0 ? length : 0] = 0;
  /* The name may hold any character, so the fields start after its last parenthesis. */
  const char *fields = strrchr(text, ')');
  pid_t parent = 0;
  return fields && sscanf(fields, ") %*c %d", &parent) == 1 ? parent : 0;
}

/* Orphans become our children, even those that left the session, so this reaches them all. */
static void end_descendants(void) {
  while (waitpid(-1, NULL, WNOHANG) >= 0) {
    DIR *processes = opendir("/proc");
    if (!processes) return;
    int killed = 0;
    for (struct dirent *entry; (entry = readdir(processes));) {
      pid_t pid = atoi(entry->d_name);
      if (pid > 0 && parent_of(pid) == getpid() && kill(pid, SIGKILL) == 0) {
        waitpid(pid, NULL, 0);
        killed++;
      }
    }
    closedir(processes);
    if (!killed) return;
  }
}

/* The loader expands $ORIGIN, so all variants see the same environment. */
static int put_origin_first(void) {
  const char *path = getenv("LD_LIBRARY_PATH");
  char *longer;
  if (!path || !*path) return 0;
  return asprintf(&longer, "$ORIGIN:%s", path) < 0 ? -1 : setenv("LD_LIBRARY_PATH", longer, 1);
}

int main(int argc, char **argv) {
  if (argc < 8) return 2;
  if (getenv("HOTLOOP_ORIGIN_FIRST") && (put_origin_first() || unsetenv("HOTLOOP_ORIGIN_FIRST"))) {
    perror("runner");
    return 1;
  }
  long long limit = (long long)(atof(argv[1]) * 1e9), max_bytes = atoll(argv[2]);
  int in = open_or_exit(argv[3], O_RDONLY);
  int out = open_or_exit(argv[4], O_WRONLY | O_CREAT | O_TRUNC | O_APPEND);
  int err = open_or_exit(argv[5], O_WRONLY | O_CREAT | O_TRUNC | O_APPEND);

  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  sigset_t watched, none;
  sigemptyset(&none);
  sigemptyset(&watched);
  sigaddset(&watched, SIGCHLD);
  sigaddset(&watched, SIGTERM);
  sigprocmask(SIG_BLOCK, &watched, NULL);
  struct pollfd events[] = {{signalfd(-1, &watched, SFD_CLOEXEC), POLLIN, 0}, {0, POLLIN, 0}};
  int failure[2];
  if (events[0].fd < 0 || pipe2(failure, O_CLOEXEC) != 0) {
    perror("runner");
    return 1;
  }

  long long start = now();
  pid_t child = fork();
  if (child < 0) {
    perror("fork");
    return 1;
  }
  if (child == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    dup2(in, 0);
    dup2(out, 1);
    dup2(err, 2);
    execvp(argv[6], argv + 7);
    _exit(write(failure[1], &errno, sizeof errno) < 0 ? 126 : 127);
  }
  close(failure[1]);

  const char *ending = NULL;
  int status = 0;
  struct rusage usage = {0};
  while (!ending) {
    struct signalfd_siginfo received = {0};
    poll(events, 2, WATCH_MS);
    if (events[0].revents && read(events[0].fd, &received, sizeof received) < 0) continue;
    if (wait4(child, &status, WNOHANG, &usage) == child) {
      ending = WIFEXITED(status) ? "exited" : "signalled";
      status = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    } else if (events[1].revents || received.ssi_signo == SIGTERM) {
      ending = "stopped";
    } else if (now() - start > limit) {
      ending = "timeout";
    } else if (size_of(out) + size_of(err) > max_bytes) {
      ending = "flood";
    }
  }
  long long wall = now() - start;

  kill(-child, SIGKILL);
  end_descendants();
  if (read(failure[0], &status, sizeof status) > 0) ending = "unstarted";
  printf("%s %d %lld %lld\n", ending, status, wall, nanos(usage.ru_utime) + nanos(usage.ru_stime));
  return 0;
}
