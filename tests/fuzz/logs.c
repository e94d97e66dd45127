#include "cli/logs.h"
#include "cli/output.h"
#include "cli/verdict.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Job job = {.arena = &arena, .settings = &(Settings){0}, .one_host = size % 2};
    log_read(&job, save(&arena, "log.jsonl", data, size));
    verdict_conclude(&job, &(Gate){.on_errors = true, .require_gpu = true});
    for (Format kind = FORMAT_TEXT; kind <= FORMAT_GITHUB; kind++)
        output_report(&job, &(Options){.format = kind, .output = "/dev/null"}, NULL);
    arena_release(&arena);
    return 0;
}
