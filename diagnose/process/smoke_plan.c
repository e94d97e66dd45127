// Chooses the files and the GPU for a process's smoke test.
#include "diagnose/process/smoke_plan.h"

#include "base/strings.h"

// The cuDNN whose handle failed, else the one that gave a handle, else the first.
static const Load *choose_cudnn(const Process *process)
{
    const Call *create = process_call(process, ROLE_CREATE, true);
    create = create ? create : process_call(process, ROLE_CREATE, false);
    EACH (Load, load, process->loads)
        if (create && same(load->library->path, create->library) && load->library->family == CUDNN)
            return load;
    return process_first_load(process, CUDNN);
}

static void add_with_needs(const Process *process, SmokePlan *plan, List *visited,
                           const Object *object)
{
    if (list_has(*visited, object))
        return;
    list_add(process->scratch, visited, object);
    EACH (char, name, object->dynamic.needed)
        EACH (Load, load, process->loads)
            if (object_answers_to(load->object, name))
                add_with_needs(process, plan, visited, load->object);
    list_add(process->scratch, &plan->files, object->path);
}

SmokePlan smoke_plan(const Process *process)
{
    const Load *cudnn = choose_cudnn(process);
    const Load *driver = process_first_load(process, DRIVER);
    SmokePlan plan = {.driver = driver ? driver->object->path : NULL, .device = process->gpu.index};
    if (!cudnn)
        return plan;
    // Paths keep their links, since a link's folder is what $ORIGIN means.
    plan.cudnn = cudnn->object->path;
    List visited = {0};
    if (driver)
        list_add(process->scratch, &visited, driver->object);
    EACH (Load, load, process->loads) {
        const Library *library = load->library;
        if (library->family->traits & USED_BY_CUDNN ||
            (is_cudnn_part(library->name) &&
             library->version.major == cudnn->library->version.major))
            add_with_needs(process, &plan, &visited, load->object);
    }
    return plan;
}

void smoke_plan_write(Arena *arena, const SmokePlan *plan, List *arguments)
{
    list_add(arena, arguments, format(arena, "%d", plan->device));
    list_add(arena, arguments, plan->cudnn ? plan->cudnn : "");
    list_add(arena, arguments, plan->driver ? plan->driver : "");
    EACH (char, file, plan->files)
        list_add(arena, arguments, file);
}

bool smoke_plan_read(Arena *arena, char **arguments, SmokePlan *plan)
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
