// Applies --fail-on and --require-gpu.
#include "cli/report/gates.h"

#include "base/strings.h"
#include "cli/report/traits.h"
#include "cli/report/verdict.h"

enum { MOST_CODES = 40 };

static bool gate_catches(const Gate *gate, const Finding *finding)
{
    return (gate->on_errors && finding->severity == ERROR) ||
           (gate->on_warnings && finding->severity == WARNING) ||
           list_has_string(gate->codes, finding->code);
}

bool gate_is_set(const Gate *gate)
{
    return gate->on_errors || gate->codes.count || gate->require_gpu;
}

void job_conclude(Job *job, const Gate *gate)
{
    Arena *arena = job->arena;
    traits_settle(job);
    verdict_give(job, gate->require_gpu);
    job->gated = gate_is_set(gate);
    List codes = {0};
    EACH (JobFinding, entry, job->findings) {
        entry->fails_gate = gate_catches(gate, entry->finding);
        if (entry->fails_gate && codes.count < MOST_CODES)
            list_add_string(arena, &codes, entry->finding->code);
    }
    if (codes.count)
        list_add(arena, &job->gate_failures,
                 format(arena, "--fail-on: found %s", join_as_prose(arena, codes, MOST_CODES)));
    if (gate->require_gpu && job->gpu != GPU_USED)
        list_add(arena, &job->gate_failures,
                 format(arena, "--require-gpu: the verdict is '%s'", verdict_name(job->gpu)));
    if (job->gated && job->gaps.count)
        list_add(arena, &job->gate_failures,
                 "a part of the job could not be watched, or its log could not be read");
}
