// The lists of libraries and packages in a report for people. Nothing here is escaped yet.
#pragma once

#include "cli/report/job.h"

typedef struct Row {
    const char *family, *version, *path;
    const char *remark; // how it was found and for whom, or who owns it; may be NULL
} Row;

typedef struct Section {
    const char *title;
    List rows;  // of libraries, and
    List lines; // of text
} Section;

typedef struct Listing {
    bool whole; // with a row for every library
    bool name_hosts;
} Listing;

// What is installed, needed and bound.
List listing_sections(Arena *arena, const Job *job, Listing listing);

// The system, driver, GPU, variables and packages, which a maintainer would ask for.
List listing_setup(Arena *arena, const Job *job);

// "torch 2.5.1 and jax 0.4.38": the packages that asked for CUDA. NULL if none is known.
const char *listing_packages(Arena *arena, const Job *job);
