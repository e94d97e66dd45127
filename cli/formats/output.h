// Writes a report in the format and to the place that the user chose.
#pragma once

#include "cli/formats/writers.h"

typedef struct Format {
    const char *name;
    Writer *write;
} Format;

// In any letter case; NULL if there is none.
const Format *format_named(const char *name);
List format_names(Arena *arena);

typedef struct Output {
    const Format *format;
    const char *path; // "-" for stdout, and NULL for the subcommand's usual stream
} Output;

// Exits if the path can't be written, before any time is spent.
void output_check(Output output);

// Returns false, having said why, if the report could not be written.
bool output_report(const Job *job, Output output, FILE *usual);
