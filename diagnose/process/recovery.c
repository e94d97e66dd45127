// Tells probes and retries from loads that failed for good.
#include "diagnose/process/recovery.h"

#include "base/path.h"
#include "base/strings.h"

// cuDNN's front tries .so.9.M.P, .so.9.M, .so.9 and .so; others try folder after folder.
bool failure_looks_like_probe(const Failure *failure)
{
    int parts = version_in_name(failure->name).parts;
    if (!failure->direct || failure->kind != FAILURE_ABSENT)
        return false;
    return contains(failure->name, "/") || parts > (failure->family == CUDNN ? 1 : 2) ||
           (parts == 0 && object_family(failure->needer));
}

bool failure_is_cured_by(const Failure *failure, const Load *load, const char *name,
                         const Object *opener)
{
    if (failure->besides_cuda)
        return false;
    if (!same_stem(failure->name, name) && !same_stem(failure->name, load->library->name))
        return false;
    if (failure->kind == FAILURE_LACKS && file_same(failure->file, load->library->path))
        return false;
    // Whoever failed has now got this library, under whatever name.
    if (opener && failure->opener == opener)
        return true;
    return failure->direct && (failure->probe || !version_in_name(failure->name).parts ||
                               object_answers_to(load->object, failure->name));
}

bool failure_was_retried(const Failure *failure, List objects)
{
    bool is_extra = is_driver_extra(failure->family);
    if (failure->request && (!failure->direct || is_extra))
        EACH (Object, object, objects)
            if (same(path_name(object->path), path_name(failure->request)) ||
                (is_extra && same_stem(object->path, failure->name)))
                return true;
    return false;
}
