// The command line.
#pragma once

#include "diagnose/finding.h"
#include "diagnose/settings.h"

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_MARKDOWN, FORMAT_JUNIT, FORMAT_GITHUB } Format;

typedef struct Gate {
    bool on_errors, on_warnings;
    List codes;
    bool require_gpu;
} Gate;

typedef struct Options {
    Format format;
    const char *output;
    const char *folder;
    Gate gate;
    const char *cudnn;
    int device;
    double seconds;
    char **operands; // ends in NULL
    Settings settings;
} Options;

typedef struct Command {
    const char *name;
    int (*run)(Arena *arena, const Options *options);
    const char *options; // that it takes, separated by spaces
    int fewest, most;    // operands; with a negative `most`, the first operand ends the options
    const char *help;
} Command;

// Exits on --help, and with a message on any mistake.
Options options_parse(Arena *arena, const Command *command, char **arguments);

// Exits, suggesting the nearest of `known`.
_Noreturn void fail_unknown(Arena *arena, const char *kind, const char *word, List known);
