// Keeps each trait once, with a bounded number of values however many processes there are.
#include "cli/report/traits.h"

#include "base/strings.h"

#include <stdio.h>

enum { MOST_TRAITS = 512, MOST_VALUES = 16, LONGEST_NAME = 120 };

typedef struct Key {
    char text[LONGEST_NAME + 8];
} Key;

static Key key_of(TraitKind kind, const char *name)
{
    Key key;
    snprintf(key.text, sizeof key.text, "%d %.*s", kind, LONGEST_NAME, name);
    return key;
}

const Trait *trait_named(const Job *job, TraitKind kind, const char *name)
{
    return map_get(job->trait_index, key_of(kind, name).text);
}

static void add(Job *job, TraitKind kind, const char *name, const char *value)
{
    Arena *arena = job->arena;
    Trait *trait = map_get(job->trait_index, key_of(kind, name).text);
    if (!trait && job->traits.count < MOST_TRAITS && (value || kind >= TRAIT_VARIABLE)) {
        list_add(arena, &job->traits, trait = CLONE(arena, ((Trait){kind, copy(arena, name)})));
        map_put(arena, &job->trait_index, copy(arena, key_of(kind, name).text), trait);
    }
    if (trait && value && trait->values.count < MOST_VALUES &&
        !list_has_string(trait->values, value))
        list_add(arena, &trait->values, copy(arena, value));
}

void traits_add_setup(Job *job, const Setup *setup)
{
    add(job, TRAIT_SYSTEM, "system", setup->system);
    add(job, TRAIT_SYSTEM, "kernel", setup->kernel);
    add(job, TRAIT_SYSTEM, "glibc", setup->glibc);
    add(job, TRAIT_SYSTEM, KERNEL_MODULE, setup->kernel_module);
    add(job, TRAIT_SYSTEM, GPU_MODEL, setup->gpu_model);
    job->has_packages |= setup->has_packages;
    EACH (PackageRecord, package, setup->packages)
        add(job, TRAIT_PACKAGE, package->name, package->version);
}

void traits_add_variable(Job *job, TraitKind kind, const char *name, const char *value)
{
    Arena scratch = {0};
    add(job, kind, name,
        same(name, "LD_PRELOAD") ? preload_without_watcher(&scratch, value) : value);
    arena_release(&scratch);
}

void traits_add_variables(Job *job, TraitKind kind, const Json *variables)
{
    if (variables && variables->kind == JSON_OBJECT)
        EACH (Json, variable, variables->children)
            traits_add_variable(job, kind, variable->key,
                                variable->kind == JSON_STRING ? variable->text : NULL);
}

void traits_settle(Job *job)
{
    List given = {0};
    EACH (Trait, trait, job->traits) {
        if (trait->kind == TRAIT_VARIABLE)
            return;
        if (trait->kind == TRAIT_GIVEN_VARIABLE)
            list_add(job->arena, &given, trait);
    }
    EACH (Trait, trait, given) {
        trait->kind = TRAIT_VARIABLE;
        map_put(job->arena, &job->trait_index,
                copy(job->arena, key_of(trait->kind, trait->name).text), trait);
    }
}

const char *values_text(Arena *arena, List values)
{
    List sorted = list_copy_strings(arena, values);
    list_sort_strings(arena, sorted);
    return sorted.count ? join(arena, sorted, " or ") : NULL;
}

const char *trait_text(Arena *arena, const Trait *trait)
{
    return trait ? values_text(arena, trait->values) : NULL;
}

List versions_bound(Arena *arena, const Job *job, const char *family)
{
    List versions = {0};
    EACH (JobLibrary, library, job->libraries)
        if (library->processes.count && same(library->record.family, family) &&
            versions.count < MOST_VALUES)
            list_add_string(arena, &versions, library->record.version);
    return versions;
}

List gpu_models(Arena *arena, const Job *job)
{
    List models = {0};
    EACH (Gpu, gpu, job->gpus)
        list_add_string(arena, &models, gpu->name);
    EACH (Smoke, smoke, job->smokes)
        list_add_string(arena, &models, smoke->gpu.name);
    const Trait *listed = trait_named(job, TRAIT_SYSTEM, GPU_MODEL);
    return models.count || !listed ? models : listed->values;
}
