// The subcommands. Each returns the exit status.
#pragma once

#include "cli/options.h"

int command_run(Arena *arena, const Options *options);
int command_report(Arena *arena, const Options *options);
int command_smoke(Arena *arena, const Options *options);
int command_doctor(Arena *arena, const Options *options);
int command_explain(Arena *arena, const Options *options);
int command_path(Arena *arena, const Options *options);

// What the watcher starts; see diagnose/smoke_plan.h.
int command_smoke_for_watcher(Arena *arena, char **arguments);
