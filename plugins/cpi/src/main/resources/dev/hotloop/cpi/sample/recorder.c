/*
 * Samples a program through perf_event_open, with its threads and children. `perf record` does the
 * same, but first reads the kernel's symbols, which takes longer than many programs run.
 *
 *   recorder DATA REPORT timer|counters RATE STACK_BYTES PROGRAM [ARGUMENT]...
 *
 * DATA is in the format of `perf record -o -`. REPORT gets one line: "refused ERRNO", "unmapped
 * ERRNO", "unstarted ERRNO" or "unwritten ERRNO"; or "ran USER_NS SYSTEM_NS" and, for each event of
 * DATA, the nanoseconds for which it counted. The recorder prints nothing, and ends as the program did.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_EVENTS = 5, HEADER_ATTR = 64 };
/* Every sample has the top of the stack. A rare second event takes as much as the kernel gives. */
enum { DEEP_STACK = 64000, DEEP_RARITY = 61 };
/* Past this size of DATA, only one sample in so many keeps its stack. */
enum { THIN_AFTER = 1 << 30, THIN_RARITY = 32 };
enum { LARGEST_RING = 2 << 20, USUAL_RING = 512 << 10, SMALLEST_RING = 256 << 10 };
enum { ALL_RINGS = 16 << 20 };
/* The x86-64 general registers and the instruction pointer. */
enum { REGISTERS = 0xff01ff, REGISTER_COUNT = 17 };

/* MEM_LOAD_RETIRED on Intel's large cores since Haswell. */
enum { LOADS_MISSING_L1 = 0x08d1, LOADS_MISSING_L3 = 0x20d1 };

struct event {
  struct perf_event_attr attr;
  int *files; /* one for each CPU; -1 where it is not open */
};

static struct event events[MOST_EVENTS];
static int event_count, cpus;
static struct perf_event_mmap_page **rings;
static pid_t child;
static FILE *data;
static const char *report_path;

static void give_up(const char *what, int error) {
  FILE *report = fopen(report_path, "w");
  if (report) fprintf(report, "%s %d\n", what, error);
  if (child > 0) kill(child, SIGKILL);
  exit(125);
}

static long long number_in(const char *path) {
  long long number = 0;
  FILE *file = fopen(path, "re");
  if (file && fscanf(file, "%lld", &number) != 1) number = 0;
  if (file) fclose(file);
  return number;
}

/* A hybrid processor has one kind of counter for its P-cores and another for its E-cores. */
static int open_on(struct perf_event_attr attr, int cpu) {
  int most = attr.type == PERF_TYPE_SOFTWARE ? 0 : 3;
  /* A miss is of use only on the very instruction; cycles can be corrected for skid. */
  int least = attr.sample_stack_user ? 0 : 2;
  uint64_t config = attr.config, kinds[] = {0, 0};
  if (attr.type != PERF_TYPE_SOFTWARE) {
    kinds[0] = number_in("/sys/bus/event_source/devices/cpu_core/type");
    kinds[1] = number_in("/sys/bus/event_source/devices/cpu_atom/type");
  }
  for (int kind = 0; kind < (kinds[1] ? 2 : 1); kind++) {
    attr.config = config | kinds[kind] << 32;
    for (int precision = most; precision >= least; precision--) {
      attr.precise_ip = precision;
      int file = syscall(SYS_perf_event_open, &attr, child, cpu, -1, PERF_FLAG_FD_CLOEXEC);
      if (file >= 0) return file;
    }
  }
  return -1;
}

/* Adds the event if it opens on every CPU that is online. Otherwise errno says why not. */
static int add(uint32_t type, uint64_t config, uint64_t period, int stack, int kernel) {
  int first = event_count == 0, opened = 0, error = ENODEV;
  struct event *event = &events[event_count];
  event->attr = (struct perf_event_attr){
      .type = type, .size = sizeof event->attr, .config = config, .sample_period = period,
      .sample_type = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME,
      .read_format = PERF_FORMAT_TOTAL_TIME_RUNNING, .disabled = 1, .enable_on_exec = 1,
      .inherit = 1, .pinned = first, .exclude_kernel = !kernel, .exclude_hv = !kernel,
      .exclude_guest = 1, .sample_id_all = 1, .mmap = first, .mmap2 = first, .comm = first,
      .comm_exec = first, .task = first, .watermark = 1, .wakeup_watermark = SMALLEST_RING / 2};
#ifndef __x86_64__
  stack = 0; /* Only x86-64's stacks are unwound. */
#endif
  if (stack) {
    event->attr.sample_type |= PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
    event->attr.sample_regs_user = REGISTERS;
    event->attr.sample_stack_user = stack;
  }
  event->files = calloc(cpus, sizeof(int));
  for (int cpu = 0; cpu < cpus; cpu++) {
    event->files[cpu] = open_on(event->attr, cpu);
    if (event->files[cpu] >= 0) opened++;
    else if (errno != ENODEV) error = errno;
  }
  if (opened >= sysconf(_SC_NPROCESSORS_ONLN)) return ++event_count;
  for (int cpu = 0; cpu < cpus; cpu++) close(event->files[cpu]);
  errno = error;
  return 0;
}

/* The kernel's own cache events count lines that move, not the loads that wait for them. */
static int has_large_intel_cores(void) {
  char name[64] = "";
  FILE *file = fopen("/sys/bus/event_source/devices/cpu/caps/pmu_name", "re");
  if (!file) return 0;
  int named = fgets(name, sizeof name, file) != NULL;
  fclose(file);
  return named && (strstr(name, "well") || strstr(name, "lake") || strstr(name, "rapids")) &&
         !strstr(name, "hybrid");
}

static void open_events(int counters, long long rate, int stack) {
  long long allowed = number_in("/proc/sys/kernel/perf_event_max_sample_rate") / 2;
  if (allowed > 0 && rate > allowed) rate = allowed;
  /* Fixed periods: a frequency needs several ticks to settle, and short runs have none to spare. */
  uint64_t nanoseconds = 1000000000 / rate, period = counters ? 3 * nanoseconds | 1 : nanoseconds;
  uint32_t type = counters ? PERF_TYPE_HARDWARE : PERF_TYPE_SOFTWARE;
  uint64_t config = counters ? PERF_COUNT_HW_CPU_CYCLES : PERF_COUNT_SW_CPU_CLOCK;
  if (!add(type, config, period, stack, 1) && !add(type, config, period, stack, 0))
    give_up("refused", errno);
  /* The odd factor keeps the two events out of step. */
  add(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK, nanoseconds * (DEEP_RARITY + 0.382), DEEP_STACK,
      !events[0].attr.exclude_kernel);
  if (!counters) return;
  add(PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES, 50021, 0, 0);
  if (has_large_intel_cores()) {
    add(PERF_TYPE_RAW, LOADS_MISSING_L1, 200003, 0, 0);
    add(PERF_TYPE_RAW, LOADS_MISSING_L3, 20011, 0, 0);
  }
}

/* Rings count as locked memory, of which an ordinary user has little. */
static int map_rings(size_t size) {
  size += getpagesize();
  for (int cpu = 0; cpu < cpus; cpu++) {
    int file = events[0].files[cpu];
    rings[cpu] = file < 0 ? NULL : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (rings[cpu] == MAP_FAILED) {
      while (cpu--)
        if (rings[cpu]) munmap(rings[cpu], size);
      return 0;
    }
  }
  return 1;
}

/* Sends every event to its CPU's ring, and describes it in DATA. */
static void connect_events(void) {
  rings = calloc(cpus, sizeof *rings);
  size_t size = LARGEST_RING;
  while (size * cpus > ALL_RINGS && size > USUAL_RING) size /= 2;
  while (!map_rings(size))
    if ((size /= 2) < SMALLEST_RING) give_up("unmapped", errno);
  uint64_t header_size = 16;
  fputs("PERFILE2", data);
  fwrite(&header_size, 8, 1, data);
  for (struct event *event = events; event < events + event_count; event++) {
    uint64_t ids[cpus], count = 0;
    for (int cpu = 0; cpu < cpus; cpu++) {
      int file = event->files[cpu];
      if (file < 0) continue;
      if (ioctl(file, PERF_EVENT_IOC_ID, &ids[count++]) != 0 ||
          (event != events && ioctl(file, PERF_EVENT_IOC_SET_OUTPUT, events[0].files[cpu]) != 0))
        give_up("refused", errno);
    }
    struct perf_event_header header = {HEADER_ATTR, 0, 8 + sizeof event->attr + 8 * count};
    fwrite(&header, 8, 1, data);
    fwrite(&event->attr, sizeof event->attr, 1, data);
    fwrite(ids, 8, count, data);
  }
}

/* The kernel pads a sample's stack to the size that was asked for. This cuts it to what is needed. */
static void trim_stack(uint64_t *words, int drop) {
  struct perf_event_header *header = (struct perf_event_header *)words;
  enum { ABI = 5, STACK_SIZE = ABI + 1 + REGISTER_COUNT };
  if (header->size / 8 <= STACK_SIZE + 1 || words[ABI] == PERF_SAMPLE_REGS_ABI_NONE) return;
  uint64_t used = words[header->size / 8 - 1] / 8;
  if (drop || !used) {
    words[ABI] = words[ABI + 1] = 0;
    header->size = 8 * (ABI + 2);
  } else {
    words[STACK_SIZE] = words[STACK_SIZE + 1 + used] = 8 * used;
    header->size = 8 * (STACK_SIZE + used + 2);
  }
}

static void drain(struct perf_event_mmap_page *ring) {
  static uint64_t words[(1 << 16) / 8], written, samples;
  struct perf_event_header *header = (struct perf_event_header *)words;
  const char *bytes = (char *)ring + ring->data_offset;
  uint64_t head = __atomic_load_n(&ring->data_head, __ATOMIC_ACQUIRE);
  for (uint64_t tail = ring->data_tail; tail < head;) {
    size_t at = tail % ring->data_size, size = ((struct perf_event_header *)(bytes + at))->size;
    size_t before_end = size < ring->data_size - at ? size : ring->data_size - at;
    memcpy(words, bytes + at, before_end);
    memcpy((char *)words + before_end, bytes, size - before_end);
    __atomic_store_n(&ring->data_tail, tail += size, __ATOMIC_RELEASE);
    if (header->type == PERF_RECORD_SAMPLE)
      trim_stack(words, written > THIN_AFTER && samples++ % THIN_RARITY);
    if (fwrite(words, header->size, 1, data) != 1) give_up("unwritten", errno);
    written += header->size;
  }
}

static int record_until_exit(struct rusage *usage) {
  sigset_t ended;
  sigemptyset(&ended);
  sigaddset(&ended, SIGCHLD);
  struct pollfd watched[cpus + 1];
  for (int cpu = 0; cpu < cpus; cpu++) watched[cpu] = (struct pollfd){events[0].files[cpu], POLLIN};
  watched[cpus] = (struct pollfd){signalfd(-1, &ended, SFD_NONBLOCK), POLLIN};
  int status = 0;
  for (int done = 0; !done;) {
    struct signalfd_siginfo ignored;
    poll(watched, cpus + 1, 100);
    while (read(watched[cpus].fd, &ignored, sizeof ignored) > 0) {}
    done = wait4(child, &status, WNOHANG, usage) == child;
    for (int cpu = 0; cpu < cpus; cpu++) {
      if (watched[cpu].revents & POLLHUP) watched[cpu].fd = -1;
      if (rings[cpu]) drain(rings[cpu]);
    }
  }
  child = 0;
  return status;
}

static long long nanos(struct timeval t) { return t.tv_sec * 1000000000LL + t.tv_usec * 1000LL; }

static void write_report(struct rusage usage) {
  FILE *report = fopen(report_path, "w");
  if (!report) return;
  fprintf(report, "ran %lld %lld", nanos(usage.ru_utime), nanos(usage.ru_stime));
  for (struct event *event = events; event < events + event_count; event++) {
    unsigned long long running = 0, values[2];
    for (int cpu = 0; cpu < cpus; cpu++)
      if (read(event->files[cpu], values, sizeof values) == sizeof values) running += values[1];
    fprintf(report, " %llu", running);
  }
  fclose(report);
}

int main(int argc, char **argv) {
  if (argc < 7) return 2;
  report_path = argv[2];
  cpus = sysconf(_SC_NPROCESSORS_CONF);
  /* A signal to the process group is meant for the program. */
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  int start[2], failure[2];
  if (pipe2(start, O_CLOEXEC) || pipe2(failure, O_CLOEXEC) || (child = fork()) < 0)
    give_up("unstarted", errno);
  if (child == 0) {
    char go;
    close(start[1]);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (read(start[0], &go, 1) == 1) execvp(argv[6], argv + 6);
    _exit(write(failure[1], &errno, sizeof errno) < 0 ? 126 : 127);
  }
  close(failure[1]);

  struct rlimit files;
  getrlimit(RLIMIT_NOFILE, &files);
  setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
  static char buffer[256 << 10];
  if (!(data = fopen(argv[1], "w"))) give_up("unwritten", errno);
  setvbuf(data, buffer, _IOFBF, sizeof buffer);
  open_events(strcmp(argv[3], "counters") == 0, atoll(argv[4]), atoi(argv[5]));
  connect_events();
  if (write(start[1], "", 1) != 1) give_up("unstarted", errno);

  struct rusage usage;
  int status = record_until_exit(&usage), error;
  if (read(failure[0], &error, sizeof error) > 0) give_up("unstarted", error);
  if (fclose(data) != 0) give_up("unwritten", errno);
  write_report(usage);
  if (WIFSIGNALED(status)) {
    signal(WTERMSIG(status), SIG_DFL);
    sigdelset(&all, WTERMSIG(status));
    sigprocmask(SIG_SETMASK, &all, NULL);
    raise(WTERMSIG(status));
  }
  return WEXITSTATUS(status);
}
