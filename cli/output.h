// Writes a report in the format and to the place that the user chose.
#pragma once

#include "cli/job.h"
#include "cli/options.h"

#include <stdio.h>

// Exits if --output can't be written, before any time is spent.
void output_check(const Options *options);

// Returns false, having said why, if the report could not be written.
bool output_report(const Job *job, const Options *options, FILE *usual);

// The formats, one file each. `arena` is scratch.
void write_text(FILE *out, Arena *arena, const Job *job);
void write_json(FILE *out, Arena *arena, const Job *job);
void write_markdown(FILE *out, Arena *arena, const Job *job);
void write_junit(FILE *out, Arena *arena, const Job *job);
void write_github(FILE *out, Arena *arena, const Job *job);
