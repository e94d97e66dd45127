#include "diagnose/process.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/failures.h"

Library *process_library(Process *process, const char *path, const Family *family)
{
    const char *real = path_real(process->scratch, path);
    Library *library = map_get(process->libraries, real);
    if (!library) {
        library = library_read(process->keep, process->scratch, path, family);
        map_put(process->keep, &process->libraries, library->path, library);
    }
    return library;
}

const char *process_real_path(Process *process, const Object *object)
{
    const char *real = object ? map_get(process->real_paths, object->path) : NULL;
    if (object && !real) {
        real = path_real(process->keep, object->path);
        map_put(process->keep, &process->real_paths, copy(process->keep, object->path), real);
    }
    return real;
}

const Client *process_client(Process *process, const Object *object)
{
    const char *path = process_real_path(process, object);
    const Client *client = map_get(process->clients, path);
    if (!client) {
        client =
            client_of_file(process->keep, process->scratch, path, process->settings->built_with);
        map_put(process->keep, &process->clients, path, client);
    }
    return client;
}

const Machine *process_machine(Process *process)
{
    if (!process->machine) {
        Machine machine = machine_read(process->scratch);
        process->machine = arena_clone(process->keep, &machine, sizeof machine);
    }
    return process->machine;
}

const Family *object_family(const Object *object)
{
    const Family *family = object ? family_of(object->path) : NULL;
    return family || !object ? family : family_of(object->dynamic.soname);
}

static FoundBy rule_that_found(Process *process, const Load *load)
{
    if (contains(load->name, "/"))
        return FOUND_BY_PATH;
    if (!load->requester)
        return FOUND_BY_UNKNOWN;
    const Attempt *found =
        search_library(process->scratch, &process->loader, load->requester, load->name).found;
    return found && file_same(found->path, load->object->path) ? found->place.found_by : FOUND_BY_UNKNOWN;
}

static const Library *predict_core(Process *process, const Load *front)
{
    int major = front->library->version.major;
    if (!is_cudnn_front(front->library->name) || major < 8)
        return NULL;
    const char *name = format(process->scratch, "%s.so.%d", cudnn_core_stem(major), major);
    const char *exact =
        format(process->scratch, "%s.so.%s", cudnn_core_stem(major), front->library->version.text);
    // Newer fronts ask for their own release by its full name first. Only a search for the plain
    // name that ends in that same release says what every front will do.
    Search search = search_library(process->scratch, &process->loader, front->object, name);
    Search first = search_library(process->scratch, &process->loader, front->object, exact);
    if (!search.found || (first.found && !file_same(first.found->path, search.found->path)))
        return NULL;
    return process_library(process, search.found->path, CUDNN);
}

Load *process_add_load(Process *process, const Object *object, const Object *requester,
                       const char *name, FoundBy found_by, bool *is_new)
{
    Library *library = process_library(process, object->path, object_family(object));
    *is_new = false;
    EACH (Load, load, process->loads)
        if (load->library == library) {
            load->object = object;
            load->mapped = true;
            return load;
        }
    Load *load = NEW(process->keep, Load);
    *load = (Load){library, object, copy(process->keep, name), requester, found_by, .mapped = true};
    if (found_by == FOUND_BY_UNKNOWN)
        load->found_by = rule_that_found(process, load);
    load->expected_core = predict_core(process, load);
    list_add(process->keep, &process->loads, load);
    *is_new = process->changed = true;
    return load;
}

Load *process_find_load(Process *process, const Object *requester, const char *name)
{
    EACH (Load, load, process->loads)
        if (load->mapped && (object_answers_to(load->object, name) || same(load->name, name)))
            return load;
    // ld.so also recognises a loaded file under a new name.
    const Attempt *found =
        search_library(process->scratch, &process->loader, requester, name).found;
    EACH (Load, load, process->loads)
        if (load->mapped && found && file_same(found->path, load->library->path))
            return load;
    return NULL;
}

Load *process_load_of(const Process *process, const Object *object)
{
    EACH (Load, load, process->loads)
        if (load->mapped && load->object == object)
            return load;
    return NULL;
}

Load *process_first_load(const Process *process, const Family *family)
{
    EACH (Load, load, process->loads)
        if (load->library->family == family && !is_cudnn_part(load->library->name))
            return load;
    return NULL;
}

void process_add_use(Process *process, const Object *user, Load *load, const char *name,
                     const Object *opener)
{
    failures_note_success(process, load, name, opener);
    EACH (Use, use, process->uses)
        if (use->user == user && use->load == load && same(use->name, name))
            return;
    Use use = {user, process_real_path(process, user), load, copy(process->keep, name), false};
    list_add(process->keep, &process->uses, arena_clone(process->keep, &use, sizeof use));
    process->changed = true;
}

void process_add_links(Process *process, const Object *user, const Object *opener)
{
    EACH (char, name, user->dynamic.needed) {
        Load *load = family_of(name) ? process_find_load(process, user, name) : NULL;
        if (load)
            process_add_use(process, user, load, name, opener);
    }
}

// A framework may open cuDNN from one of its files and call it from another, and a tail call
// hides the caller altogether.
static void note_caller(Process *process, const Load *load, const char *caller)
{
    const Framework *framework = framework_of_file(caller);
    Use *only = NULL;
    size_t users = 0;
    EACH (Use, use, process->uses) {
        if (use->load != load)
            continue;
        use->called |= same(use->user_path, caller) ||
                       (framework && framework == framework_of_file(use->user_path));
        users += !only || only->user != use->user;
        only = use;
    }
    if (users == 1)
        only->called = true;
}

static void learn_from_call(Process *process, Load *load, const Call *call)
{
    Library *library = load->library;
    Role role = call->function->role;
    note_caller(process, load, call->caller);
    if (role == ROLE_CUDNN_VERSION)
        load->reported = version_of_cudnn(call->result);
    if (role == ROLE_BUILT_FOR && version_of_cuda(call->result).parts)
        library->cuda = version_of_cuda(call->result);
    Version told = role == ROLE_VERSION ? version_of_cuda(call->value) : load->reported;
    if (told.parts > library->version.parts ||
        (role == ROLE_VERSION && version_compare(told, library->version, 2) != 0)) {
        library->version = library->release = told;
        library->source = FROM_CALL;
    }
}

const Call *process_add_call(Process *process, Call call, bool *is_new)
{
    *is_new = false;
    EACH (Call, known, process->calls)
        if (known->function == call.function && known->result == call.result &&
            same(known->caller, call.caller) && same(known->library, call.library))
            return known;
    Call *kept = arena_clone(process->keep, &call, sizeof call);
    list_add(process->keep, &process->calls, kept);
    *is_new = process->changed = true;
    EACH (Load, load, process->loads)
        if (same(load->library->path, call.library))
            learn_from_call(process, load, kept);
    return kept;
}

void process_add_smoke(Process *process, const Smoke *smoke)
{
    process->smoke = arena_clone(process->keep, smoke, sizeof *smoke);
    process->changed = true;
    if (smoke->gpu.name || smoke->gpu.capability)
        process->gpu = smoke->gpu;
    const Function *function = smoke->function ? function_named(smoke->function) : NULL;
    bool is_new;
    // What the driver told the test is true of the machine, and may explain the job.
    if (function && function_family(function) == DRIVER && smoke->result == SMOKE_FAILED_TEST)
        process_add_call(process, (Call){function, NULL, NULL, smoke->status, -1, true}, &is_new);
}

const Call *process_call(const Process *process, Role role, bool failed)
{
    EACH (Call, call, process->calls)
        if (call->function->role == role && (call->result != 0) == failed)
            return call;
    return NULL;
}

const Library *process_effective_cudnn(const Process *process, const Load *front)
{
    const Library *core = front->expected_core;
    EACH (Load, load, process->loads)
        if (load->mapped && is_cudnn_core(load->library->name) &&
            load->library->version.major == front->library->version.major) {
            core = load->library;
            break;
        }
    return core && core->version.parts >= 3 ? core : front->library;
}

Version process_cudnn_version(const Process *process, const Load *front)
{
    return front->reported.parts ? front->reported
                                 : process_effective_cudnn(process, front)->version;
}

LoadRecord load_record(Process *process, const Load *load)
{
    const Library *library = load->library;
    return (LoadRecord){library->path,
                        library->family->name,
                        library->version.parts ? library->version.text : NULL,
                        source_name(library->source),
                        process_real_path(process, load->requester),
                        found_by_name(load->found_by)};
}
