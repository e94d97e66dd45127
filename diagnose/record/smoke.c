// Writes, reads and words the result of a smoke test.
#include "diagnose/record/smoke.h"

#include "base/json_write.h"
#include "base/strings.h"

static const char *const smoke_results[] = {"inconclusive", "failed", "passed"};

void smoke_write(Text *text, const Smoke *smoke)
{
    json_string(text, "result", smoke_results[smoke->result]);
    json_string(text, "stage", smoke->stage);
    json_string(text, "library", smoke->library);
    json_string(text, "version", smoke->version);
    json_string(text, "reason", smoke->reason);
    json_string(text, "function", smoke->function);
    json_count(text, "status", smoke->function ? smoke->status : -1);
    gpu_write(text, &smoke->gpu);
    json_count(text, "free_bytes", smoke->free_bytes);
}

bool smoke_read(Arena *arena, const Json *json, Smoke *smoke)
{
    int result =
        keyword_index(json_get_string(json, "result"), smoke_results, COUNT(smoke_results));
    if (result < 0 || !json_get_string(json, "stage"))
        return false;
    *smoke = (Smoke){
        .result = (SmokeResult)result,
        .stage = json_copy_string(arena, json, "stage"),
        .library = json_copy_string(arena, json, "library"),
        .version = json_copy_string(arena, json, "version"),
        .reason = json_copy_string(arena, json, "reason"),
        .function = json_copy_string(arena, json, "function"),
        .status = (int)json_get_integer(json, "status", 0),
        .gpu = gpu_read(arena, json),
        .free_bytes = json_get_integer(json, "free_bytes", -1),
    };
    return true;
}

const char *smoke_line(Arena *arena, const Smoke *smoke)
{
    if (smoke->result == SMOKE_PASSED)
        return format(arena, "smoke test passed: cuDNN %s%scomputed a convolution on %s",
                      smoke->version ? smoke->version : "", smoke->version ? " " : "",
                      gpu_label(arena, &smoke->gpu));
    return format(arena, "smoke test %s at stage '%s': %s", smoke_results[smoke->result],
                  smoke->stage, smoke->reason ? smoke->reason : "no reason was given");
}
