// NVTX's marks and ranges. Only host code uses them, so they need only parse.
#pragma once

#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_UNICODE };

typedef uint64_t nvtxRangeId_t;
struct nvtxEventAttributes_t {
  uint16_t version, size;
  uint32_t category, color;
  int32_t colorType, messageType;
  union { const char *ascii; const wchar_t *unicode; } message;
};

#define __HOTLOOP_NVTX(form, Event) \
  void nvtxMark##form(const Event *); \
  int nvtxRangePush##form(const Event *); \
  nvtxRangeId_t nvtxRangeStart##form(const Event *);
__HOTLOOP_NVTX(, char) __HOTLOOP_NVTX(A, char) __HOTLOOP_NVTX(W, wchar_t) __HOTLOOP_NVTX(Ex, nvtxEventAttributes_t)
int nvtxRangePop();
void nvtxRangeEnd(nvtxRangeId_t);
void nvtxNameCategoryA(uint32_t, const char *);
void nvtxNameOsThreadA(uint32_t, const char *);
