// Builds a process from handed-in facts. None of its files exists, and nothing is read from the
// machine that runs the test.
#pragma once

#include "base/path.h"
#include "diagnose/diagnose.h"
#include "unit.h"

static Machine test_machine;
static Process *process;
static FindingSet findings;

static inline const Machine *handed_machine(Arena *scratch)
{
    (void)scratch;
    return &test_machine;
}

static inline const Object *object(const char *path)
{
    Object made = {path, {.soname = path_name(path), .no_default_folders = true}};
    process_add_object(process, CLONE(ARENA, made));
    return process->objects.items[process->objects.count - 1];
}

// `variables` are NAME=value words.
static inline void begin(Machine machine, const char *variables)
{
    test_machine = machine;
    test_machine.root = "/nowhere";
    FileCache files = {ARENA, NEW(ARENA, Arena)};
    Process made = process_begin(CLONE(ARENA, files),
                                 (Environment)split(ARENA, variables, " ").items, handed_machine);
    made.loader.cache_path = NULL;
    process = CLONE(ARENA, made);
    findings = (FindingSet){0};
    object("/nowhere/bin/program");
}

#define WITH_GPU ((Machine){.nvidia_hardware = true})
#define WITHOUT_GPU ((Machine){0})
#define PROGRAM (process->loader.program)

// The program opens this library, whose file has this version.
static inline Library *load(const char *name, const char *version)
{
    const char *path = format(ARENA, "/nowhere/lib/%s", name);
    Library *library = cache_library(process->files, path, family_of(name));
    *library = (Library){library->path,
                         name,
                         "",
                         family_of(name),
                         .version = version_parse(version),
                         .source = FROM_BINARY,
                         .release = version_parse(version)};
    const Object *mapped = object(path);
    process_add_load(process, mapped, PROGRAM, name, FOUND_BY_CACHE);
    process_add_use(process, PROGRAM, process_load_of(process, mapped), name, PROGRAM);
    return library;
}

// The program calls the first library of the function's family.
static inline const Call *call(const char *name, int result, int value)
{
    const Function *function = function_named(name);
    const Load *home = process_first_load(process, function_family(function));
    bool is_new;
    return process_add_call(
        process, (Call){function, PROGRAM->path, home ? home->library->path : NULL, result, value},
        &is_new);
}

// `opener` asks for `name`, and it is not found.
static inline const Failure *miss(const Object *opener, const char *name)
{
    process_add_failure(process, (Failure){FAILURE_ABSENT, name, opener, opener, name});
    return process->failures.items[process->failures.count - 1];
}
