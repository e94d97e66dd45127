// Works out a framework's later loads from its row, and confirms each in its files.
#include "diagnose/process/needs.h"

#include "base/strings.h"
#include "diagnose/cuda/wheels.h"
#include "diagnose/process/attribution.h"

const char *name_opened_by(Arena *arena, const CudaUser *user, const Family *family)
{
    if (user->opens_plain_names)
        return format(arena, "%s.so", copy_until(arena, family->stems, " *"));
    if (family != CUDNN)
        return soname_in_cuda(arena, family, user->cuda);
    return user->cudnn.parts ? format(arena, "libcudnn.so.%d", user->cudnn.major) : NULL;
}

// Builds differ in what they open, and one that opens a library holds its name.
static const Object *file_naming(const Process *process, List files, const Family *family)
{
    EACH (Object, file, files)
        if (file_find(process->scratch, file->path, family->name, process->files->deadline))
            return file;
    return NULL;
}

List needs_of(const Process *process, const CudaUser *user, const Object *needer)
{
    Arena *arena = process->scratch;
    const Framework *framework = user->framework;
    List needs = {0};
    if (!framework || !framework->opens)
        return needs;
    List files = list_of(arena, needer);
    EACH (Object, object, process->objects)
        if (framework_of_file(object->path) == framework && object != needer)
            list_add(arena, &files, object);
    EACH (char, word, split(arena, framework->opens, " ")) {
        const Family *family = family_named(word);
        const char *name = name_opened_by(arena, user, family);
        bool is_certain = family == CUDART || framework->loads_through_ctypes ||
                          (family == CUDNN && framework->opens_cudnn);
        const Object *opener = !name        ? NULL
                               : is_certain ? needer
                                            : file_naming(process, files, family);
        Failure need = {FAILURE_ABSENT,   name,          opener, opener, name,
                        .family = family, .direct = true};
        if (opener)
            list_add(arena, &needs, CLONE(arena, need));
    }
    return needs;
}

List later_failures(const Process *process, const CudaUser *user, List failures)
{
    const Failure *first = list_first(failures);
    List later = {0};
    EACH (Failure, need, needs_of(process, user, object_left_without(process, first))) {
        bool known = process_find_load(process, need->needer, need->name);
        EACH (Failure, failure, failures)
            known |= same_stem(failure->name, need->name);
        if (!known &&
            !search_library(process->scratch, &process->loader, need->needer, need->name).found)
            list_add(process->scratch, &later, need);
    }
    return later;
}
