// Reads a package's requirement of cuDNN from a wheel's or conda's metadata.
#include "diagnose/system/requirement.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"

// Dependencies stand near the top of files that can reach megabytes.
enum { HEAD = 128 * 1024 };

static Version lower_bound(const char *constraints)
{
    static const char *const operators[] = {"==", ">=", "~=", ">"};
    for (size_t i = 0; i < COUNT(operators); i++) {
        const char *number = after(constraints, operators[i]);
        if (number)
            return version_parse(number + strspn(number, " "));
    }
    return version_parse(constraints + strspn(constraints, " ="));
}

Version cuda_of_wheel(const char *name)
{
    const char *hyphen = strrchr(name, '-');
    return version_parse(starts_with(hyphen, "-cu") ? hyphen + strlen("-cu") : NULL);
}

List cuda_dependencies(Arena *arena, const Package *wheel)
{
    List dependencies = {0};
    char *metadata = file_head(arena, path_join(arena, wheel->record, "METADATA"), HEAD, NULL);
    for (char *at = metadata; at && *at; at++)
        *at = (char)(*at == '_' ? '-' : lower(*at));
    for (const char *at = metadata; (at = after(at, "requires-dist:"));) {
        if (!starts_with(at + strspn(at, " \t"), "nvidia-"))
            continue;
        const char *line = trimmed(arena, copy_until(arena, at, "\n"));
        const char *name = copy_until(arena, line, " ;(<>=~![");
        const char *extra = after(after(line, "extra"), "==");
        Dependency dependency = {name, copy_until(arena, line + strlen(name), ";"),
                                 extra ? copy_until(arena, extra + strspn(extra, " '\""), "'\"")
                                       : NULL};
        list_add(arena, &dependencies, CLONE(arena, dependency));
    }
    return dependencies;
}

// Extras may name a cuDNN for each CUDA. Then the one that is installed counts, if only one is.
static const Dependency *cudnn_dependency(Arena *arena, const Package *wheel)
{
    List named = {0};
    List names = {0};
    EACH (Dependency, dependency, cuda_dependencies(arena, wheel))
        if (is_one_of(dependency->name, "nvidia-cudnn nvidia-cudnn-cu*") &&
            !list_has_string(names, dependency->name)) {
            list_add(arena, &named, dependency);
            list_add(arena, &names, dependency->name);
        }
    if (named.count < 2)
        return list_first(named);
    List installed = wheels_in(arena, wheel->root, join(arena, names, " "), NO_DEADLINE);
    EACH (Dependency, dependency, named)
        if (installed.count == 1 && same(dependency->name, ((Package *)installed.items[0])->name))
            return dependency;
    return NULL;
}

static Requirement of_wheel(Arena *arena, const Package *wheel)
{
    const Dependency *cudnn = cudnn_dependency(arena, wheel);
    if (!cudnn)
        return (Requirement){0};
    return (Requirement){lower_bound(cudnn->constraints), contains(cudnn->constraints, "=="),
                         cudnn->extra, cuda_of_wheel(cudnn->name)};
}

// Only the one array is taken apart: the whole file is too large to parse in a healthy job.
static Requirement of_conda(Arena *arena, const Package *package)
{
    Requirement requirement = {0};
    const char *depends = after(file_head(arena, package->record, HEAD, NULL), "\"depends\"");
    EACH (char, entry, split(arena, copy_until(arena, depends, "]"), "\"")) {
        const char *name = copy_until(arena, entry, " <>=");
        if (is_one_of(name, "cudnn libcudnn") && !requirement.cudnn.parts)
            requirement.cudnn = lower_bound(entry + strlen(name));
        if (is_one_of(name, "cuda-version cudatoolkit") && !requirement.cuda.parts)
            requirement.cuda = version_shorten(lower_bound(entry + strlen(name)), 2);
    }
    return requirement;
}

Requirement requirement_of(Arena *arena, const Package *package)
{
    Arena mark = *arena;
    Requirement requirement = {0};
    if (package && package->manager == MANAGER_WHEEL)
        requirement = of_wheel(arena, package);
    else if (package && package->manager == MANAGER_CONDA)
        requirement = of_conda(arena, package);
    arena_rewind(arena, mark);
    return requirement;
}
