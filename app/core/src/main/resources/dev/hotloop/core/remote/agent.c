/*
 * Serves one connection on a device: it takes files, gives them back and runs commands.
 *
 *   agent STORE
 *
 * It makes a folder in STORE, prints "hotloop-agent FOLDER", and deletes the folder once its input
 * ends. A request is a count and that many words, each ended by a zero byte. A reply is a line
 * "STATUS LENGTH" and that many bytes; the status is 0 or errno.
 *
 *   put FILE LENGTH        the bytes follow
 *   copy FROM TO           the copy is dated 0, so that a later write shows
 *   get FILE               ENOENT too for a file that is still dated 0
 *   remove FILE
 *   run FOLDER COUNT VARIABLE... PROGRAM ARGUMENT...
 *                          the status is the exit code, and the bytes are both output streams
 */
#define _GNU_SOURCE
#define _FILE_OFFSET_BITS 64
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[PATH_MAX], block[1 << 16];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  remove(path);
  return 0;
}

static void leave(void) {
  nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  _exit(0);
}

static char *read_word(void) {
  char *word = NULL;
  size_t room = 0;
  ssize_t length = getdelim(&word, &room, 0, stdin);
  if (length < 1 || word[length - 1]) leave();
  return word;
}

static void reply(int status, long long length) { printf("%d %lld\n", status, length); }

/* Reads all the bytes even if they cannot be written, so that the next request is found. */
static int transfer(FILE *from, FILE *to, long long length) {
  int failure = 0;
  while (length > 0) {
    size_t count = fread(block, 1, length < (long long)sizeof block ? length : sizeof block, from);
    if (count == 0) leave();
    if (to && fwrite(block, 1, count, to) != count) failure = errno;
    length -= count;
  }
  return failure;
}

static void make_parents(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = 0;
    mkdir(path, 0700);
    *slash = '/';
  }
}

/* The file appears whole or not at all. */
static int receive(FILE *from, long long length, char *path) {
  FILE *to = fopen("arriving", "w");
  int failure = to ? 0 : errno, unwritten = transfer(from, to, length);
  if (to && fclose(to) != 0) failure = errno;
  if (failure || unwritten) return failure ? failure : unwritten;
  make_parents(path);
  return chmod("arriving", 0700) == 0 && rename("arriving", path) == 0 ? 0 : errno;
}

static int copy(const char *source, char *path) {
  struct stat status;
  FILE *from = stat(source, &status) == 0 ? fopen(source, "r") : NULL;
  if (!from) return errno;
  /* What is used stays young, and so stays in the store. */
  futimens(fileno(from), NULL);
  int failure = receive(from, status.st_size, path);
  fclose(from);
  return failure ? failure : utimensat(AT_FDCWD, path, (struct timespec[2]){0}, 0) == 0 ? 0 : errno;
}

static void get(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_mtime == 0) return reply(ENOENT, 0);
  FILE *from = fopen(path, "r");
  if (!from) return reply(errno, 0);
  reply(0, status.st_size);
  transfer(from, stdout, status.st_size);
  fclose(from);
}

static void start(char **words, int input, int output) {
  dup2(input, 0);
  dup2(output, 1);
  dup2(output, 2);
  signal(SIGPIPE, SIG_DFL);
  signal(SIGHUP, SIG_DFL);
  /* Runs for other connections take turns with this one. The lock lasts until the command ends. */
  flock(open("../lock", O_RDWR | O_CREAT, 0600), LOCK_EX);
  int variables = atoi(words[1]);
  for (int i = 0; i < variables; i++) putenv(words[2 + i]);
  char *inside;
  if (asprintf(&inside, "%s/", words[0]) > 0) make_parents(inside);
  if (chdir(words[0]) == 0) execvp(words[2 + variables], words + 2 + variables);
  perror(words[2 + variables]);
  _exit(127);
}

/* If the connection ends, so does the command's input, and the command is told to stop. */
static void run(char **words) {
  int input[2], output[2];
  pid_t child = pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0 ? fork() : -1;
  if (child < 0) leave();
  if (child == 0) start(words, input[0], output[1]);
  close(input[0]);
  close(output[1]);
  struct pollfd events[] = {{output[0], POLLIN, 0}, {0, POLLIN, 0}};
  size_t length = 0;
  for (ssize_t count = 1; count > 0 && !events[1].revents;) {
    char rest[4096];
    if (poll(events, 2, -1) <= 0 || !events[0].revents) continue;
    int fits = length < sizeof block;
    count = read(output[0], fits ? block + length : rest, fits ? sizeof block - length : sizeof rest);
    length += fits && count > 0 ? count : 0;
  }
  if (events[1].revents) kill(child, SIGTERM);
  close(input[1]);
  close(output[0]);
  int status = 0;
  waitpid(child, &status, 0);
  reply(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), length);
  fwrite(block, 1, length, stdout);
}

int main(int argc, char **argv) {
  signal(SIGPIPE, SIG_IGN);
  signal(SIGHUP, SIG_IGN);
  if (argc != 2) return 2;
  snprintf(folder, sizeof folder, "%s/session-XXXXXX", argv[1]);
  if (!mkdtemp(folder) || chdir(folder) != 0) {
    perror(folder);
    return 1;
  }
  printf("\nhotloop-agent %s\n", folder);
  while (fflush(stdout) == 0) {
    char *head = read_word();
    int count = atoi(head);
    char **words = calloc(count + 1, sizeof *words);
    for (int i = 0; i < count; i++) words[i] = read_word();
    if (strcmp(words[0], "put") == 0) reply(receive(stdin, atoll(words[2]), words[1]), 0);
    else if (strcmp(words[0], "copy") == 0) reply(copy(words[1], words[2]), 0);
    else if (strcmp(words[0], "get") == 0) get(words[1]);
    else if (strcmp(words[0], "remove") == 0) reply(unlink(words[1]) == 0 ? 0 : errno, 0);
    else run(words + 1);
    for (int i = 0; i < count; i++) free(words[i]);
    free(words);
    free(head);
  }
  leave();
}
