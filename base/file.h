// The one checked file reader. Files may be FIFOs, cut short or replaced while they are read, so
// only regular files are opened, nothing is mapped, and every offset is checked.
#pragma once

#include "base/list.h"

typedef struct File {
    int descriptor;
    size_t size;
} File;

// Returns 0, or an errno value: EISDIR for a folder, ENXIO for any other irregular file.
int file_open(File *file, const char *path);
void file_close(File *file);

// Closes what an exhausted arena has left open.
void file_close_abandoned(void);

// For the child of a fork that caught another thread reading.
void file_forget_open(void);

// Reads exactly `size` bytes, or fails.
bool file_read(const File *file, size_t offset, void *buffer, size_t size);

// At most `limit` bytes from the start, with a NUL added; NULL if unreadable. `length` may be NULL.
char *file_head(Arena *arena, const char *path, size_t limit, size_t *length);

// A few hundred bytes that follow the first `needle`, or NULL. Gives up at the system_uptime
// `deadline`.
char *file_find(Arena *arena, const char *path, const char *needle, double deadline);

bool file_exists(const char *path);
bool file_is_folder(const char *path);
bool file_same(const char *a, const char *b);

// A word that changes when the file is replaced, written to or removed.
char *file_stamp(Arena *arena, const char *path);

// The nearest folder above `path` that holds an entry called `marker`, or NULL.
char *folder_above_with(Arena *arena, const char *path, const char *marker);

// Makes a folder and its parents. Returns 0 or an errno value.
int folder_make(Arena *arena, const char *path);

// The sorted paths in `folder` whose names start with `prefix`, as far as read by `deadline`.
List folder_list(Arena *arena, const char *folder, const char *prefix, double deadline);

// What a name has to have. Any of the three may be NULL.
typedef struct Selection {
    const char *prefix, *suffix;
    bool (*wanted)(const char *name);
} Selection;

// The same for the names that are selected.
List folder_select(Arena *arena, const char *folder, const Selection *selection, double deadline);

// The paths under `folder` that match `pattern`, whose components may each hold one `*`.
List folder_glob(Arena *arena, const char *folder, const char *pattern, double deadline);

// The same for patterns separated by spaces, adding to `paths`. `folder` may be NULL.
void folder_glob_all(Arena *arena, List *paths, const char *folder, const char *patterns,
                     double deadline);

#define NO_DEADLINE 1e18
#define LOOKUP_SECONDS 0.5 // for a search that a healthy job waits for
