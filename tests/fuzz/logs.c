// Logs, and every format of report on them.
#include "cli/formats/output.h"
#include "cli/report/gates.h"
#include "cli/report/sources.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Job job = {.arena = &arena, .settings = &(Settings){0}, .one_host = size % 2};
    Sources sources = {&job};
    sources_add(&sources, save(&arena, "log.jsonl", data, size));
    sources_read(&sources);
    job_conclude(&job, &(Gate){.on_errors = true, .require_gpu = true});
    EACH (char, name, format_names(&arena))
        output_report(&job, (Output){format_named(name), "/dev/null"}, NULL);
    arena_release(&arena);
    return 0;
}
