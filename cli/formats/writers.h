// The formats of a report, one file each. `arena` is scratch.
#pragma once

#include "cli/report/job.h"

#include <stdio.h>

typedef void Writer(FILE *out, Arena *arena, const Job *job);

Writer write_text, write_json, write_markdown, write_junit, write_github, write_shell;
