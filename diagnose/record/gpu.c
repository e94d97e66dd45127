// Writes, reads and words a GPU, and what a process did on it.
#include "diagnose/record/gpu.h"

#include "base/json_write.h"
#include "base/strings.h"
#include "base/version.h"

void gpu_write(Text *text, const Gpu *gpu)
{
    json_integer(text, "device", gpu->index);
    json_string(text, "device_name", gpu->name);
    const char *capability =
        format(text->arena, "%d.%d", gpu->capability / 10, gpu->capability % 10);
    json_string(text, "compute_capability", gpu->capability ? capability : NULL);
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
        list_add(
            arena, &facts,
            format(arena, "compute capability %d.%d", gpu->capability / 10, gpu->capability % 10));
    return format(arena, "GPU %d%s%s%s", gpu->index, facts.count ? " (" : "",
                  join(arena, facts, ", "), facts.count ? ")" : "");
}

bool gpu_labels_agree(const char *a, const char *b)
{
    const char *shorter = strlen(a) < strlen(b) ? a : b;
    const char *longer = shorter == a ? b : a;
    size_t length = strlen(shorter) - ends_with(shorter, ")");
    size_t number = strcspn(shorter, "(");
    // What is lacking is the capability at the end, or the name at the start.
    return (strncmp(a, b, length) == 0 && !is_digit(longer[length])) ||
           (shorter[number] && strncmp(a, b, number) == 0 &&
            ends_with(longer, shorter + number + 1));
}

const char *use_phrase(Arena *arena, List used, List opened, const char *work)
{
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
