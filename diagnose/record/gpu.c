// Writes, reads and words a GPU, and what a process did on it.
#include "diagnose/record/gpu.h"

#include "base/json_write.h"
#include "base/strings.h"
#include "base/version.h"

enum { MOST_GPUS = 256 };

const char *capability_text(Arena *arena, int capability)
{
    return capability ? format(arena, "%d.%d", capability / 10, capability % 10) : NULL;
}

void gpu_write(Text *text, const Gpu *gpu)
{
    json_integer(text, "device", gpu->index);
    json_string(text, "device_name", gpu->name);
    json_string(text, "compute_capability", capability_text(text->arena, gpu->capability));
}

Gpu gpu_read(Arena *arena, const Json *json)
{
    Version capability = version_parse(json_get_string(json, "compute_capability"));
    return (Gpu){(int)json_get_integer(json, "device", 0),
                 json_copy_string(arena, json, "device_name"),
                 capability.major * 10 + capability.minor, json_get_boolean(json, "only_opened")};
}

const char *gpu_label(Arena *arena, const Gpu *gpu)
{
    List facts = {0};
    list_add_string(arena, &facts, gpu->name);
    if (gpu->capability)
        list_add(arena, &facts,
                 format(arena, "compute capability %s", capability_text(arena, gpu->capability)));
    return format(arena, "GPU %d%s%s%s", gpu->index, facts.count ? " (" : "",
                  join(arena, facts, ", "), facts.count ? ")" : "");
}

static bool may_be_same(const Gpu *a, const Gpu *b)
{
    return a->index == b->index && (!a->name || !b->name || same(a->name, b->name)) &&
           (!a->capability || !b->capability || a->capability == b->capability);
}

void gpus_merge(Arena *arena, List *gpus, Gpu gpu)
{
    EACH (Gpu, known, *gpus)
        if (may_be_same(known, &gpu)) {
            known->name = known->name ? known->name : copy(arena, gpu.name);
            known->capability = known->capability ? known->capability : gpu.capability;
            known->only_opened &= gpu.only_opened;
            return;
        }
    if (gpus->count == MOST_GPUS)
        return;
    gpu.name = copy(arena, gpu.name);
    list_add(arena, gpus, CLONE(arena, gpu));
}

const char *use_phrase(Arena *arena, List gpus, const char *work)
{
    List used = {0};
    List opened = {0};
    EACH (Gpu, gpu, gpus)
        list_add(arena, gpu->only_opened ? &opened : &used, gpu_label(arena, gpu));
    return format(arena, "%s%s%s%s%s", used.count ? join_as_prose(arena, used, 4) : "the GPU",
                  work ? ": " : "", work ? work : "",
                  !opened.count ? ""
                  : used.count  ? "; it also opened "
                                : "; it opened ",
                  join_as_prose(arena, opened, 4));
}

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {"not-used", "unknown", "used"};
    return names[verdict];
}

void summary_write(Text *text, const Summary *summary)
{
    json_string(text, "gpu", verdict_name(summary->gpu));
    json_count(text, "cudnn_calls", summary->cudnn_calls);
    json_count(text, "kernel_launches", summary->kernel_launches);
    timings_write(text, &summary->timings);
}

Summary summary_read(Arena *arena, const Json *json)
{
    Summary summary = {GPU_USED, json_get_integer(json, "cudnn_calls", -1),
                       json_get_integer(json, "kernel_launches", -1), timings_read(arena, json)};
    while (summary.gpu != GPU_IDLE &&
           !same(json_get_string(json, "gpu"), verdict_name(summary.gpu)))
        summary.gpu--;
    return summary;
}

const char *work_phrase(Arena *arena, long long cudnn_calls, long long launches)
{
    return format(arena, "%lld cuDNN call%s, %s", cudnn_calls, cudnn_calls == 1 ? "" : "s",
                  launches ? format(arena, "at least %lld kernel launch%s", launches,
                                    launches == 1 ? "" : "es")
                           : "no kernel launch seen");
}
