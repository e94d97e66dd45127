// The lines that the formats for people share. Nothing here is escaped yet.
#pragma once

#include "cli/report/job.h"

typedef struct Row {
    const char *family, *version, *path;
    const char *remark; // how it was found and by whom, or who owns it
} Row;

typedef struct Section {
    const char *title;
    List rows;  // of libraries, or
    List lines; // of text
} Section;

// What comes before the findings: what is installed, needed and bound.
List content_sections(Arena *arena, const Job *job, bool name_hosts);

// What comes after them: smoke tests, how the command ended, and the verdict.
List content_closing(Arena *arena, const Job *job);

// Which processes have a finding, or NULL if that goes without saying.
const char *content_where(Arena *arena, const Job *job, List processes, bool name_hosts);
