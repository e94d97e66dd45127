// Reads the GPU code of the files that use CUDA.
#include "diagnose/process/code_fit.h"

FileFit fit_of_file(const Process *process, const Object *object, int capability,
                    Version driver_cuda)
{
    GpuCode code = cache_gpu_code(process->files, object);
    return (FileFit){object, code, gpu_code_fit(code, capability, driver_cuda)};
}

// NVIDIA's own libraries keep code in other forms too, so the tables speak for them. A file with a
// static cudart is linked to nothing that shows it.
List fits_of_users(const Process *process, int capability, Version driver_cuda)
{
    Arena *arena = process->scratch;
    List fits = {0};
    Map *by_user = NULL;
    EACH (Object, object, process->objects) {
        FileFit file = object_family(object)
                           ? (FileFit){0}
                           : fit_of_file(process, object, capability, driver_cuda);
        if (!file.code.targets.count)
            continue;
        const char *label = cache_user_at_fault(process->files, object)->label;
        FileFit *best = map_get(by_user, label);
        if (!best) {
            list_add(arena, &fits, best = CLONE(arena, file));
            map_put(arena, &by_user, label, best);
        }
        *best = file.fit > best->fit ? file : *best;
    }
    return fits;
}
