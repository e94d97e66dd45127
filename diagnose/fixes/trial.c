// Asks the loader model which files would win under another LD_LIBRARY_PATH.
#include "diagnose/fixes/trial.h"

#include "base/path.h"
#include "base/strings.h"
#include "loader/closure.h"

Trial trial_with_path(const Process *process, const char *library_path)
{
    Trial trial = {.process = process, .loader = process->loader};
    trial.loader.library_path = library_path;
    EACH (Object, object, process->objects)
        if (!object_family(object))
            list_add(process->scratch, &trial.others, object);
    return trial;
}

// The parts that a front may open: those beside it, and any that the process has opened.
static List part_names(const Process *process, const Library *front)
{
    Arena *arena = process->scratch;
    List names = {0};
    const char *suffix = format(arena, ".so.%d", front->version.major);
    EACH (
        char, path,
        folder_list(arena, path_folder(arena, front->path), "libcudnn_", process->files->deadline))
        if (ends_with(path, suffix))
            list_add_string(arena, &names, path_name(path));
    EACH (Load, load, process->loads)
        if (is_cudnn_part(load->library->name) && ends_with(load->library->name, suffix))
            list_add_string(arena, &names, load->library->name);
    return names;
}

static bool parts_follow(Trial *trial, const Object *object, const Library *front)
{
    const Process *process = trial->process;
    Arena *arena = process->scratch;
    const char *folder = path_folder(arena, front->path);
    EACH (char, name, part_names(process, front)) {
        Search search = search_library(arena, &trial->loader, object, name);
        if (!search.found) {
            if (search.blocker || file_exists(path_join(arena, folder, name)))
                return false;
            continue;
        }
        const Library *part = cache_library(process->files, search.found->path, CUDNN);
        if (version_compare(part->version, front->release, 3) != 0)
            return false;
    }
    return true;
}

bool trial_binds(Trial *trial, const DesiredBinding *binding)
{
    const Library *library = binding->copy->library;
    List steps = closure_of_load(trial->process->scratch, &trial->loader, trial->others,
                                 binding->requester, binding->name);
    const Step *first = list_first(steps);
    if (!first || !first->object || !file_same(first->object->path, library->path))
        return false;
    EACH (Step, step, steps)
        if (!step->object) {
            trial->gap = family_of(step->name) ? step->name : NULL;
            return false;
        }
    return !is_cudnn_front(library->name) || parts_follow(trial, first->object, library);
}

static bool finds_stub(const Process *process, const Loader *loader)
{
    const Attempt *driver = driver_found(process->scratch, loader);
    return driver && cache_library(process->files, driver->path, DRIVER)->stub;
}

bool trial_binds_all(Trial *trial, List bindings)
{
    const Process *process = trial->process;
    EACH (DesiredBinding, binding, bindings)
        if (!trial_binds(trial, binding))
            return false;
    // A stub that wins already is another finding's business.
    return !finds_stub(process, &trial->loader) || finds_stub(process, &process->loader);
}

bool trial_can_spare(Trial *trial, const char *folder, const Family *family)
{
    Arena *arena = trial->process->scratch;
    EACH (Object, object, trial->process->objects) {
        if (object_family(object) == family || object == trial->loader.program ||
            !file_same(path_folder(arena, object->path), folder))
            continue;
        const Object *requester = object->parent ? object->parent : trial->loader.program;
        if (!search_library(arena, &trial->loader, requester, path_name(object->path)).found)
            return false;
    }
    return true;
}
