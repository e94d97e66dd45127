// Walks a library's dependencies in ld.so's order.
#include "loader/closure.h"

#include "base/strings.h"

enum { MOST_STEPS = 1024 };

typedef struct Walk {
    Arena *arena;
    const Loader *loader;
    List loaded;
    List steps;
} Walk;

static bool is_known(const Walk *walk, const char *name)
{
    EACH (Object, object, walk->loaded)
        if (object_answers_to(object, name))
            return true;
    EACH (Step, step, walk->steps)
        if (same(step->name, name) || (step->object && object_answers_to(step->object, name)))
            return true;
    return false;
}

static Step *take_step(Walk *walk, const Object *requester, const char *name, const Object *parent)
{
    if (is_known(walk, name) || walk->steps.count == MOST_STEPS)
        return NULL;
    Step *step = NEW(walk->arena, Step);
    *step = (Step){name, requester, search_library(walk->arena, walk->loader, requester, name), 0};
    if (step->search.found)
        step->object = object_read(walk->arena, step->search.found->path, parent);
    list_add(walk->arena, &walk->steps, step);
    return step;
}

static void take_needed(Walk *walk, const Object *object)
{
    if (object)
        EACH (char, name, object->dynamic.needed)
            take_step(walk, object, name, object);
}

static List finish(Walk *walk)
{
    for (size_t i = 0; i < walk->steps.count; i++)
        take_needed(walk, ((Step *)walk->steps.items[i])->object);
    return walk->steps;
}

List closure_of_load(Arena *arena, const Loader *loader, List loaded, const Object *requester,
                     const char *name)
{
    Walk walk = {arena, loader, loaded, {0}};
    bool linked = list_has_string(requester->dynamic.needed, name);
    take_step(&walk, requester, name, linked ? requester : NULL);
    return finish(&walk);
}

List closure_of_program(Arena *arena, const Loader *loader, const char *preload)
{
    Walk walk = {.arena = arena, .loader = loader};
    EACH (char, name, split(arena, preload, ": ")) {
        Step *step = *name ? take_step(&walk, loader->program, name, loader->program) : NULL;
        if (step && step->object)
            ((Attempt *)step->search.found)->place.found_by = FOUND_BY_PRELOAD;
        else if (step) // ld.so warns about a preload that it can't load, and goes on
            walk.steps.items[--walk.steps.count] = NULL;
    }
    take_needed(&walk, loader->program);
    return finish(&walk);
}

const char *symbol_defined_by_none(Arena *arena, List objects, List symbols)
{
    EACH (Object, object, objects) {
        if (!symbols.count)
            break;
        List rest = {0};
        Elf elf;
        Elf64_Sym found;
        elf_open(&elf, object->path);
        EACH (char, symbol, symbols)
            if (!elf_find_symbol(&elf, symbol, &found))
                list_add(arena, &rest, symbol);
        elf_close(&elf);
        symbols = rest;
    }
    return list_first(symbols);
}
