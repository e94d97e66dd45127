// A fat binary with the headers of ENTRIES, such as ENTRY(2,75,0), and no code. Its PTX is CUDA
// 12.4's.
#include <stdint.h>

typedef struct Entry {
    uint16_t kind, unused;
    uint32_t header_size;
    uint64_t payload_size, unused_too;
    uint16_t ptx_minor, ptx_major;
    uint32_t architecture;
    uint64_t unused_still, flags, rest[2];
} Entry;

#define ENTRY(kind, number, flags) {kind, 0, sizeof(Entry), 0, 0, 4, 8, number, 0, flags, {0}},
#ifndef ENTRIES
#define ENTRIES ENTRY(2, 75, 0)
#endif

__attribute__((used, section(".nv_fatbin"))) static const struct {
    uint32_t magic;
    uint16_t version, header_size;
    uint64_t body_size;
    Entry entries[sizeof((Entry[]){ENTRIES}) / sizeof(Entry)];
} code = {0xBA55ED50, 1, 16, sizeof code.entries, {ENTRIES}};
