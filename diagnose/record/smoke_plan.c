// Writes and reads the plan for a smoke test.
#include "diagnose/record/smoke_plan.h"

#include "base/file.h"
#include "base/json_write.h"
#include "base/path.h"
#include "base/strings.h"

// DEVICE CUDNN DRIVER FILE..., with "" for NULL.
List smoke_plan_arguments(Arena *arena, const SmokePlan *plan, const char *command)
{
    List arguments = list_of(arena, command);
    list_add(arena, &arguments, SMOKE_HELPER);
    list_add(arena, &arguments, format(arena, "%d", plan->device));
    list_add(arena, &arguments, plan->cudnn ? plan->cudnn : "");
    list_add(arena, &arguments, plan->driver ? plan->driver : "");
    EACH (char, file, plan->files)
        list_add(arena, &arguments, file);
    return arguments;
}

bool smoke_plan_from_arguments(Arena *arena, char **arguments, SmokePlan *plan)
{
    long long device;
    if (!parse_integer(arguments[0], &device) || !arguments[1] || !arguments[2])
        return false;
    *plan = (SmokePlan){
        *arguments[1] ? arguments[1] : NULL, *arguments[2] ? arguments[2] : NULL, {0}, (int)device};
    for (arguments += 3; *arguments; arguments++)
        list_add(arena, &plan->files, *arguments);
    return true;
}

List smoke_plan_environment(Arena *arena, const SmokePlan *plan, Environment others)
{
    List environment = {0};
    List replaced = list_of(arena, "LD_DEBUG* CUDNNWATCH_*");
    EACH (char, variable, plan->variables) {
        list_add(arena, &replaced, format(arena, "%s=*", copy_until(arena, variable, "=")));
        if (contains(variable, "="))
            list_add(arena, &environment, variable);
    }
    const char *patterns = join(arena, replaced, " ");
    for (Environment entry = others; entry && *entry; entry++)
        if (!is_one_of(*entry, patterns))
            list_add(arena, &environment, copy(arena, *entry));
    return environment;
}

int smoke_plan_seconds(const SmokePlan *plan)
{
    return plan->cudnn ? SMOKE_SECONDS + 5 : 3;
}

const char *smoke_plan_objection(Arena *arena, const SmokePlan *plan)
{
    EACH (char, stamp, plan->stamps) {
        const char *path = after(stamp, " ");
        if (path && !same(file_stamp(arena, path), copy_until(arena, stamp, " ")))
            return format(arena, "%s has been replaced or removed since the job loaded it", path);
    }
    return NULL;
}

Smoke smoke_plan_inconclusive(Arena *arena, const SmokePlan *plan, const char *reason)
{
    return (Smoke){.stage = "load",
                   .library = plan->cudnn ? path_real(arena, plan->cudnn) : NULL,
                   .reason = reason,
                   .gpu = {plan->device},
                   .free_bytes = -1};
}

SpoolPath smoke_plan_place(Arena *arena, const SmokePlan *plan, const char *spool, const char *kind)
{
    const char *key =
        format(arena, "%s %s", plan->gpu, plan->cudnn ? path_real(arena, plan->cudnn) : "");
    return spool_path(spool, kind, spool_key(0, key, strlen(key)));
}

Text smoke_plan_text(Arena *arena, const SmokePlan *plan)
{
    Text text = {.arena = arena};
    json_open(&text, NULL, '{');
    json_string(&text, "cudnn", plan->cudnn);
    json_string(&text, "driver", plan->driver);
    json_strings(&text, "files", plan->files);
    json_integer(&text, "device", plan->device);
    json_string(&text, "gpu", plan->gpu);
    json_boolean(&text, "gpu_used", plan->gpu_used);
    json_strings(&text, "stamps", plan->stamps);
    json_strings(&text, "variables", plan->variables);
    json_close(&text, '}');
    return text;
}

bool smoke_plan_read(Arena *arena, const Json *json, SmokePlan *plan)
{
    *plan = (SmokePlan){
        .cudnn = json_copy_string(arena, json, "cudnn"),
        .driver = json_copy_string(arena, json, "driver"),
        .files = json_get_strings(arena, json, "files"),
        .device = json_get_count(json, "device"),
        .gpu = json_copy_string(arena, json, "gpu"),
        .gpu_used = json_get_boolean(json, "gpu_used"),
        .stamps = json_get_strings(arena, json, "stamps"),
        .variables = json_get_strings(arena, json, "variables"),
    };
    return plan->gpu && plan->device >= 0;
}
