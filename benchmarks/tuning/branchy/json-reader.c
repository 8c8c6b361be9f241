// Parses JSON documents into trees and walks them.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEXT_BYTES 1000000
#define READINGS 42
#define MOST_VALUES 4000

static uint64_t seed = 105, checksum = 1;

static int random_below(int limit) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (int)((seed >> 33) % (unsigned)limit);
}

static void record(uint64_t value) {
  checksum = (checksum ^ value) * 0x9e3779b97f4a7c15u;
  checksum ^= checksum >> 29;
}

typedef struct Value {
  enum { NOTHING, TRUTH, NUMBER, STRING, ARRAY, OBJECT } kind;
  uint64_t name, content; // strings are kept as hashes
  struct Value *first, *next;
} Value;

static char text[TEXT_BYTES + 100 * MOST_VALUES], *out = text;
static const char *in;
static Value values[MOST_VALUES];
static int used;

static void write_string(void) {
  *out++ = '"';
  for (int left = 1 + random_below(12); left > 0; left--) {
    if (random_below(25) == 0)
      *out++ = '\\', *out++ = "nt\"\\"[random_below(4)];
    else
      *out++ = (char)('a' + random_below(26));
  }
  *out++ = '"';
}

static void write_value(int depth) {
  static const char *const words[] = {"null", "true", "false"};
  int kind = random_below(depth < 4 ? 9 : 5);
  if (kind == 0) {
    out += sprintf(out, "%s", words[random_below(3)]);
  } else if (kind < 3) {
    out += sprintf(out, "%d", random_below(30000) - 5000);
  } else if (kind < 5) {
    write_string();
  } else {
    int object = kind > 6;
    *out++ = object ? '{' : '[';
    for (int left = random_below(7); left > 0; left--) {
      if (object)
        write_string(), *out++ = ':';
      write_value(depth + 1);
      if (left > 1)
        *out++ = ',', *out++ = ' ';
    }
    *out++ = object ? '}' : ']';
  }
}

static int take(char expected) {
  while (*in == ' ' || *in == '\n' || *in == '\t')
    in++;
  if (*in != expected)
    return 0;
  in++;
  return 1;
}

static void require(int holds) {
  if (!holds) {
    fprintf(stderr, "bad JSON at byte %td\n", in - text);
    exit(1);
  }
}

static uint64_t read_string(void) {
  uint64_t hash = 0;
  for (char c; (c = *in++) != '"'; hash = hash * 131 + c) {
    require(c >= ' ');
    if (c == '\\') {
      c = *in++;
      c = c == 'n' ? '\n' : c == 't' ? '\t' : c;
    }
  }
  return hash;
}

static Value *read_value(void) {
  require(used < MOST_VALUES);
  Value *value = &values[used++];
  *value = (Value){0};
  if (take('"')) {
    value->kind = STRING;
    value->content = read_string();
  } else if (take('[') || take('{')) {
    value->kind = in[-1] == '[' ? ARRAY : OBJECT;
    for (Value **link = &value->first; !take(value->kind == ARRAY ? ']' : '}'); link = &(*link)->next) {
      uint64_t name = 0;
      require(!value->first || take(','));
      if (value->kind == OBJECT) {
        require(take('"'));
        name = read_string();
        require(take(':'));
      }
      *link = read_value();
      (*link)->name = name;
    }
  } else if (strncmp(in, "null", 4) == 0) {
    in += 4;
  } else if (strncmp(in, "true", 4) == 0 || strncmp(in, "false", 5) == 0) {
    value->kind = TRUTH;
    value->content = *in == 't';
    in += value->content ? 4 : 5;
  } else {
    int negative = take('-');
    require(*in >= '0' && *in <= '9');
    value->kind = NUMBER;
    while (*in >= '0' && *in <= '9')
      value->content = value->content * 10 + (*in++ - '0');
    if (negative)
      value->content = -value->content;
  }
  return value;
}

static void walk(const Value *value) {
  for (; value; value = value->next) {
    record(value->name * 8 + value->kind);
    record(value->content);
    walk(value->first);
  }
}

int main(void) {
  while (out < text + TEXT_BYTES) {
    write_value(0);
    *out++ = '\n';
  }
  for (int reading = 0; reading < READINGS; reading++)
    for (in = text; in < out; require(*in++ == '\n')) {
      used = 0;
      walk(read_value());
    }
  printf("%016" PRIx64 "\n", checksum);
  return 0;
}
