/*
 * A plugin for QEMU's user mode. It counts a one-threaded program's blocks and the edges between them, and plays
 * its accesses to a model of the caches and its branches to a model of the predictor.
 *
 *   -plugin tracer,out=FILE,cache=LINES:WAYS,cache=LINES:WAYS,cache=LINES:WAYS,pages=ENTRIES:WAYS
 *
 * FILE gets these lines:
 *   misses FORESEEN OTHER     for each cache and then the TLB; a prefetcher foresees a steady, short stride
 *   mispredictions COUNT
 *   block ID RUNS INSTRUCTIONS BYTES
 *   edge FROM TO COUNT
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Debian ships no header for the plugin interface. */
struct translation;
struct instruction;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t, void (*)(uint64_t, struct translation *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct translation *, void (*)(unsigned, void *), int, void *);
void qemu_plugin_register_vcpu_mem_cb(struct instruction *, void (*)(unsigned, uint32_t, uint64_t, void *), int, int, void *);
void qemu_plugin_register_atexit_cb(uint64_t, void (*)(uint64_t, void *), void *);
size_t qemu_plugin_tb_n_insns(const struct translation *);
struct instruction *qemu_plugin_tb_get_insn(const struct translation *, size_t);
size_t qemu_plugin_insn_size(const struct instruction *);
const void *qemu_plugin_insn_haddr(const struct instruction *);
enum { NO_REGISTERS = 0, READS_AND_WRITES = 3, LONGEST_INSTRUCTION = 15 };

/* The calls above are the same in versions 1 to 4, and each QEMU takes only some versions. */
int qemu_plugin_version = INTERFACE;

enum { CACHES = 3, LINE_BITS = 6, PAGE_BITS = 12, PREFETCH_LINES = 32, HISTORY_BITS = 24, GUESSES = 1 << 13 };

struct cache {
  uint64_t *lines, sets, ways, misses[2];
};

/* One instruction's accesses. */
struct stream {
  uint64_t line, address;
  int64_t stride;
};

struct edge {
  struct block *to;
  uint64_t count;
  struct edge *next;
};

struct guess {
  struct block *to;
  uint32_t tag, confidence;
};

struct block {
  uint64_t runs;
  struct edge *edges;
  struct guess usual;
  struct block *older;
  unsigned id, instructions, returns;
  char *bytes;
};

static struct cache caches[CACHES], pages;
static struct guess guesses[GUESSES];
static struct block start, *newest = &start, *previous = &start;
static uint64_t history, mispredictions;
static const char *out;

/* Each set is kept in the order of use. */
static int hits(struct cache *cache, uint64_t line, int foreseen) {
  uint64_t *set = cache->lines + (line & (cache->sets - 1)) * cache->ways, moving = line;
  for (uint64_t way = 0; way < cache->ways; way++) {
    uint64_t held = set[way];
    set[way] = moving;
    if (held == line) return 1;
    moving = held;
  }
  cache->misses[!foreseen]++;
  return 0;
}

static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *data) {
  struct stream *stream = data;
  uint64_t line = address >> LINE_BITS;
  if (line == stream->line) return;
  int64_t stride = address - stream->address, lines = llabs((int64_t)(line - stream->line));
  /* Polly's tiles and unrolled loops reach each line by several instructions, so a short step need not repeat. */
  int foreseen = lines <= 2 || (stride == stream->stride && lines <= PREFETCH_LINES);
  if ((address ^ stream->address) >> PAGE_BITS) hits(&pages, address >> PAGE_BITS, 0);
  *stream = (struct stream){line, address, stride};
  for (int level = 0; level < CACHES && !hits(&caches[level], line, foreseen); level++) {}
}

static void teach(struct guess *guess, struct block *taken) {
  if (guess->to == taken) guess->confidence += guess->confidence < 2;
  else if (guess->confidence) guess->confidence--;
  else guess->to = taken;
}

/* A branch goes its usual way, unless that has been wrong after the same history. */
static void predict(struct block *from, struct block *taken) {
  uint64_t hash = ((history & ((1u << HISTORY_BITS) - 1)) << 32 | from->id) * 0x9e3779b97f4a7c15u;
  struct guess *special = &guesses[hash >> 51 & (GUESSES - 1)];
  uint32_t tag = hash >> 20;
  int known = special->tag == tag;
  int wrong = (known && special->confidence ? special : &from->usual)->to != taken;
  mispredictions += wrong;
  if (known) teach(special, taken);
  else if (wrong) *special = (struct guess){taken, tag, 0};
  teach(&from->usual, taken);
  history = history << 1 ^ (taken->id * 0x9e3779b9u >> 28);
}

static void on_block(unsigned cpu, void *data) {
  struct block *block = data;
  struct edge **link = &previous->edges;
  while (*link && (*link)->to != block) link = &(*link)->next;
  if (!*link) *(*link = malloc(sizeof **link)) = (struct edge){block};
  (*link)->count++;
  block->runs++;
  if (previous->edges->next && !previous->returns) predict(previous, block);
  previous = block;
}

static void on_translation(uint64_t plugin, struct translation *code) {
  size_t count = qemu_plugin_tb_n_insns(code), length;
  struct block *block = calloc(1, sizeof *block);
  struct stream *streams = calloc(count, sizeof *streams);
  FILE *bytes = open_memstream(&block->bytes, &length);
  for (size_t at = 0; at < count; at++) {
    struct instruction *instruction = qemu_plugin_tb_get_insn(code, at);
    const unsigned char *first = qemu_plugin_insn_haddr(instruction);
    /* QEMU 7 lists the start of an instruction that crosses a page, and then gives it a block of its own. */
    int cut = at > 0 && at == count - 1 && -(uintptr_t)first % (1 << PAGE_BITS) < LONGEST_INSTRUCTION;
    size_t size = first && !cut ? qemu_plugin_insn_size(instruction) : 0;
    for (size_t byte = 0; byte < size; byte++) fprintf(bytes, "%02x", first[byte]);
    block->returns = (size == 1 && *first == 0xc3) || (size == 4 && memcmp(first, "\xc0\x03\x5f\xd6", 4) == 0);
    qemu_plugin_register_vcpu_mem_cb(instruction, on_access, NO_REGISTERS, READS_AND_WRITES, streams + at);
  }
  fclose(bytes);
  block->instructions = count;
  block->id = newest->id + 1;
  block->older = newest;
  newest = block;
  qemu_plugin_register_vcpu_tb_exec_cb(code, on_block, NO_REGISTERS, block);
}

static void on_end(uint64_t plugin, void *data) {
  FILE *file = fopen(out, "w");
  if (!file) return;
  for (int level = 0; level <= CACHES; level++) {
    uint64_t *misses = level < CACHES ? caches[level].misses : pages.misses;
    fprintf(file, "misses %" PRIu64 " %" PRIu64 "\n", misses[0], misses[1]);
  }
  fprintf(file, "mispredictions %" PRIu64 "\n", mispredictions);
  for (struct block *block = newest; block != &start; block = block->older) {
    fprintf(file, "block %u %" PRIu64 " %u %s\n", block->id, block->runs, block->instructions, block->bytes);
    for (struct edge *edge = block->edges; edge; edge = edge->next)
      fprintf(file, "edge %u %u %" PRIu64 "\n", block->id, edge->to->id, edge->count);
  }
  fclose(file);
}

static void shape(struct cache *cache, const char *text) {
  char *colon;
  uint64_t lines = strtoull(text, &colon, 10), ways = strtoull(colon + 1, NULL, 10);
  *cache = (struct cache){calloc(lines, sizeof *cache->lines), lines / ways, ways};
}

int qemu_plugin_install(uint64_t plugin, const void *about, int count, char **arguments) {
  int level = 0;
  for (int at = 0; at < count; at++) {
    const char *value = strchr(arguments[at], '=') + 1;
    if (strncmp(arguments[at], "out=", 4) == 0) out = strdup(value);
    else if (strncmp(arguments[at], "pages=", 6) == 0) shape(&pages, value);
    else if (level < CACHES) shape(&caches[level++], value);
  }
  qemu_plugin_register_vcpu_tb_trans_cb(plugin, on_translation);
  qemu_plugin_register_atexit_cb(plugin, on_end, NULL);
  return !out || level < CACHES || !pages.lines;
}
