#include "diagnose/records.h"

#include "base/environment.h"
#include "base/json_write.h"
#include "base/strings.h"
#include "base/system.h"
#include "diagnose/families.h"
#include "base/version.h"

#include <sys/auxv.h>
#include <sys/utsname.h>
#include <unistd.h>

Text event_begin(Arena *arena, const char *event, int pid)
{
    Text line = {.arena = arena};
    long long now = system_microseconds();
    json_open(&line, NULL, '{');
    json_string(&line, "event", event);
    json_literal(&line, "time", format(arena, "%lld.%06lld", now / 1000000, now % 1000000));
    json_integer(&line, "pid", pid);
    return line;
}

void event_end(Text *line)
{
    text_add(line, "}\n");
}

Text process_event_begin(Arena *arena, int pid, const char *executable, const Settings *settings)
{
    Text line = event_begin(arena, "process", pid);
    json_integer(&line, "schema", SCHEMA);
    json_string(&line, "host", host_name(arena));
    json_string(&line, "executable", executable);
    json_integer(&line, "ppid", getppid());
    json_count(&line, "rank", settings->rank);
    json_count(&line, "world_size", settings->world_size);
    json_string(&line, "rank_source", settings->rank_source);
    json_string(&line, "user", env_nonempty(environ, "USER"));
    return line;
}

const char *host_name(Arena *arena)
{
    struct utsname names;
    return uname(&names) == 0 ? copy(arena, names.nodename) : "";
}

const char *log_name(Arena *arena, const char *run, int pid)
{
    // Containers can share a host name, a pid and a clock, but not the kernel's random bytes.
    // Those seed the stack's canary, so only a short digest of them is shown.
    const unsigned char *random = (const unsigned char *)getauxval(AT_RANDOM);
    unsigned digest = 0;
    for (int i = 0; random && i < 16; i++)
        digest = digest * 257 + random[i];
    char *name = format(arena, "%.100s%s%.64s-%d-%lld-%06x", run ? run : "", run ? "-" : "",
                        host_name(arena), pid, system_microseconds(), digest & 0xFFFFFF);
    for (char *at = name; *at; at++)
        if (!is_digit(*at) && (lower(*at) < 'a' || lower(*at) > 'z') && *at != '-')
            *at = '_';
    return name;
}

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {"not-used", "unknown", "used"};
    return names[verdict];
}

const char *work_phrase(Arena *arena, long long cudnn_calls, long long launches)
{
    return format(arena, "%lld cuDNN call%s, %s", cudnn_calls, cudnn_calls == 1 ? "" : "s",
                  launches ? format(arena, "at least %lld kernel launch%s", launches,
                                    launches == 1 ? "" : "es")
                           : "no kernel launch seen");
}

static const char *read_string(Arena *arena, const Json *json, const char *key)
{
    return copy(arena, json_get_string(json, key));
}

void load_record_write(Text *text, const LoadRecord *load)
{
    json_string(text, "path", load->path);
    json_string(text, "family", load->family);
    json_string(text, "version", load->version);
    json_string(text, "version_source", load->version_source);
    json_string(text, "requested_by", load->requested_by);
    json_string(text, "rule", load->rule);
}

LoadRecord load_record_read(Arena *arena, const Json *json)
{
    return (LoadRecord){
        read_string(arena, json, "path"),         read_string(arena, json, "family"),
        read_string(arena, json, "version"),      read_string(arena, json, "version_source"),
        read_string(arena, json, "requested_by"), read_string(arena, json, "rule"),
    };
}

const char *load_record_line(Arena *arena, const LoadRecord *load)
{
    const Family *family = family_named(load->family);
    return format(arena, "%-10s %-9s %s", family ? family->title : load->family,
                  load->version ? load->version : "?", load->path);
}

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
    return (Gpu){(int)json_get_integer(json, "device", 0), read_string(arena, json, "device_name"),
                 capability.major * 10 + capability.minor};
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
        .stage = read_string(arena, json, "stage"),
        .library = read_string(arena, json, "library"),
        .version = read_string(arena, json, "version"),
        .reason = read_string(arena, json, "reason"),
        .function = read_string(arena, json, "function"),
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
