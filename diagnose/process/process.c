// Records each fact about a process, with what follows from it for the others.
#include "diagnose/process/process.h"

#include "base/strings.h"
#include "diagnose/cuda/encodings.h"
#include "diagnose/process/recovery.h"
#include "loader/cache.h"

enum { MOST_PLAIN_USERS = 8 };

Process process_begin(FileCache *files, Environment environment, MachineSource *machine)
{
    return (Process){
        .files = files,
        .scratch = files->scratch,
        .machine = machine,
        .environment = environment,
        .loader = {.library_path = copy(files->keep, env_nonempty(environment, "LD_LIBRARY_PATH")),
                   .cache_path = CACHE_PATH},
        .preload = copy(files->keep, env_nonempty(environment, "LD_PRELOAD")),
        .visible_at_start = copy(files->keep, env_value(environment, "CUDA_VISIBLE_DEVICES")),
    };
}

// The driver reads these once, and programs often set them just before.
static void read_cuda_variables(Process *process)
{
    Arena *keep = process->files->keep;
    process->visible_devices = copy(keep, env_value(process->environment, "CUDA_VISIBLE_DEVICES"));
    process->device_order = copy(keep, env_nonempty(process->environment, "CUDA_DEVICE_ORDER"));
}

Process process_predict(FileCache *files, Environment environment, MachineSource *machine)
{
    Process process = process_begin(files, environment, machine);
    process.predicted = process.is_reported = true;
    process.ending = ENDED_WELL;
    read_cuda_variables(&process);
    return process;
}

void process_become_child(Process *process)
{
    process->calls = process->failures = process->stale_extensions = (List){0};
    process->failed_work = NULL;
    process->smoke = NULL;
    process->ending = STILL_RUNNING;
    process->gpu_used = process->changed = false;
    process->forked = true;
    process->parent_started_cuda = process->started_cuda;
}

void process_set_job(Process *process, EnvironmentSource *given, bool is_reported)
{
    process->given = given;
    process->is_reported = is_reported;
}

void process_set_environment(Process *process, Environment environment)
{
    process->environment = environment;
}

bool process_take_changes(Process *process)
{
    bool changed = process->changed;
    process->changed = false;
    return changed;
}

static void note_cpu_build(Process *process, const Framework *framework, const Object *core)
{
    if (hides_every_gpu(
            trimmed(process->scratch, env_value(process->environment, "CUDA_VISIBLE_DEVICES"))))
        return;
    EACH (CpuBuild, known, process->cpu_builds)
        if (known->framework == framework)
            return;
    // Searching a file is dear, and beside other CUDA that one would not be mentioned.
    if (framework->build.is_mostly_on_cpu &&
        (!process->is_reported || (process->loads.count && framework->has_build_text) ||
         !process_machine(process)->nvidia_hardware))
        return;
    const Load *cudart = process_first_load(process, CUDART);
    const CpuBuild *build =
        cpu_build_of(process->files->keep, process->scratch, core,
                     cudart && process->started_cuda ? cudart->library->version : (Version){0});
    if (build && process_machine(process)->nvidia_hardware) {
        list_add(process->files->keep, &process->cpu_builds, build);
        process->changed = true;
    }
}

void process_add_object(Process *process, const Object *object)
{
    const Framework *framework = framework_of_core(object->path);
    if (framework)
        note_cpu_build(process, framework, object);
    if (!process->objects.count)
        process->loader.program = object;
    list_add(process->files->keep, &process->objects, object);
}

void process_remove_object(Process *process, const Object *object)
{
    Load *load = process_load_of(process, object);
    if (load)
        load->mapped = false;
    list_remove(&process->objects, object);
}

void process_set_launcher(Process *process, const char *launcher)
{
    process->launcher = copy(process->files->keep, launcher);
}

static FoundBy model_found_by(const Process *process, const Load *load)
{
    if (contains(load->name, "/"))
        return FOUND_BY_PATH;
    if (!load->requester)
        return FOUND_BY_UNKNOWN;
    const Attempt *found =
        search_library(process->scratch, &process->loader, load->requester, load->name).found;
    return found && file_same(found->path, load->object->path) ? found->place.found_by
                                                               : FOUND_BY_UNKNOWN;
}

static const Library *predict_core(const Process *process, const Load *front)
{
    int major = front->library->version.major;
    if (!is_cudnn_front(front->library->name) || major < 8 || front->library->fate)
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
    return cache_library(process->files, search.found->path, CUDNN);
}

bool process_add_load(Process *process, const Object *object, const Object *requester,
                      const char *name, FoundBy found_by)
{
    Arena *keep = process->files->keep;
    Library *library = cache_library(process->files, object->path, object_family(object));
    EACH (Load, load, process->loads)
        if (load->library == library) {
            load->object = object;
            load->mapped = true;
            return false;
        }
    Load load = {library, object, copy(keep, name), requester, found_by, .mapped = true};
    if (found_by == FOUND_BY_UNKNOWN)
        load.found_by = model_found_by(process, &load);
    load.expected_core = predict_core(process, &load);
    list_add(keep, &process->loads, CLONE(keep, load));
    return process->changed = true;
}

static bool has_use(const Process *process, const Object *user, const Load *load, const char *name)
{
    EACH (Use, use, process->uses)
        if (use->user == user && use->load == load && same(use->name, name))
            return true;
    return false;
}

static void see_cures(Process *process, const Load *load, const char *name, const Object *opener)
{
    EACH (Failure, failure, process->failures)
        if (!failure->recovered && failure_is_cured_by(failure, load, name, opener))
            process->changed = failure->recovered = true;
}

void process_add_use(Process *process, const Object *user, Load *load, const char *name,
                     const Object *opener)
{
    Arena *keep = process->files->keep;
    see_cures(process, load, name, opener);
    if (has_use(process, user, load, name))
        return;
    // From outside a process, who opened a library shows only now.
    if (process->predicted && !load->requester && user == opener) {
        load->requester = user;
        load->found_by = model_found_by(process, load);
    }
    Use use = {user, cache_real_path(process->files, user), load, copy(keep, name), false};
    list_add(keep, &process->uses, CLONE(keep, use));
    process->changed = true;
}

// Triton and its kind compile a plugin for each kernel. After the first few, one more tells the
// rules nothing new. Users of cuDNN and TensorRT may each need a release of their own.
static bool joins_crowd(const Process *process, Load *load, const Object *user, const char *name)
{
    const Family *family = load->library->family;
    bool is_plain = family != CUDNN && family != TENSORRT && !object_family(user) &&
                    same(name, load->object->dynamic.soname) && !framework_of_file(user->path);
    return is_plain && !has_use(process, user, load, name) &&
           ++load->plain_users > MOST_PLAIN_USERS;
}

bool process_add_links(Process *process, const Object *user, const Object *opener)
{
    bool in_crowd = false, stands_out = false;
    EACH (char, name, user->dynamic.needed) {
        Load *load = family_of(name) ? process_find_load(process, user, name) : NULL;
        if (load && !process->predicted && joins_crowd(process, load, user, name)) {
            see_cures(process, load, name, opener);
            in_crowd = true;
        } else if (load) {
            process_add_use(process, user, load, name, opener);
            stands_out = true;
        }
    }
    return in_crowd && !stands_out;
}

void process_add_failure(Process *process, Failure failure)
{
    Arena *keep = process->files->keep;
    EACH (Failure, known, process->failures)
        if (same(known->name, failure.name) && same(known->needer->path, failure.needer->path) &&
            known->kind == failure.kind) {
            bool foreseen = failure.foreseen && (known->foreseen || known->recovered);
            process->changed |= known->recovered || known->foreseen != foreseen;
            known->foreseen = foreseen;
            known->recovered = false;
            known->error = known->error ? known->error : copy(keep, failure.error);
            return;
        }
    failure.name = copy(keep, failure.name);
    failure.needer = object_copy(keep, failure.needer);
    failure.request = copy(keep, failure.request);
    failure.error = copy(keep, failure.error);
    failure.file = copy(keep, failure.file);
    failure.problem = copy(keep, failure.problem);
    failure.symbol = copy(keep, failure.symbol);
    failure.family = failure.besides_cuda ? NULL : family_or_driver_extra(failure.name);
    failure.direct = same(failure.name, failure.request);
    failure.probe = failure_looks_like_probe(&failure);
    list_add(keep, &process->failures, CLONE(keep, failure));
    process->changed = true;
}

void process_add_stale_extension(Process *process, StaleExtension stale)
{
    Arena *keep = process->files->keep;
    EACH (StaleExtension, known, process->stale_extensions)
        if (same(known->extension->path, stale.extension->path))
            return;
    stale.extension = object_copy(keep, stale.extension);
    stale.symbol = copy(keep, stale.symbol);
    stale.file = copy(keep, stale.file);
    list_add(keep, &process->stale_extensions, CLONE(keep, stale));
    process->changed = true;
}

void process_note_progress(Process *process)
{
    EACH (Failure, failure, process->failures) {
        if (failure->recovered)
            continue;
        failure->recovered = failure_was_retried(failure, process->objects);
        process->changed |= failure->recovered || !failure->moved_on;
        failure->moved_on = true;
    }
}

void process_forget_failures(Process *process)
{
    process->failures = (List){0};
    process->changed = true;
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

static void learn_version(Load *load, const Call *call)
{
    Library *library = load->library;
    Role role = call->function->role;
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
    Call *kept = CLONE(process->files->keep, call);
    list_add(process->files->keep, &process->calls, kept);
    *is_new = process->changed = true;
    EACH (Load, load, process->loads)
        if (same(load->library->path, call.library)) {
            note_caller(process, load, call.caller);
            learn_version(load, kept);
        }
    if (!process->started_cuda && !call.by_smoke && function_starts_cuda(call.function)) {
        read_cuda_variables(process);
        process->started_cuda = call.result == 0;
    }
    process->gpu_used |= call.function->role == ROLE_WORK && call.result == 0;
    return kept;
}

void process_set_failed_work(Process *process, const Call *call)
{
    process->changed |= process->failed_work != call;
    process->failed_work = call;
}

void process_set_gpu(Process *process, Gpu gpu)
{
    process->changed |= process->gpu.capability != gpu.capability;
    process->gpu = gpu;
}

void process_set_timings(Process *process, Timings timings, long long cudnn_calls)
{
    process->timings = timings;
    process->cudnn_calls = cudnn_calls;
    process->changed = true;
}

void process_add_smoke(Process *process, const Smoke *smoke)
{
    process->smoke = arena_clone(process->files->keep, smoke, sizeof *smoke);
    process->changed = true;
    if (smoke->gpu.name || smoke->gpu.capability)
        process->gpu = smoke->gpu;
    const Function *function = smoke->function ? function_named(smoke->function) : NULL;
    bool is_new;
    // What the driver told the test is true of the machine, and may explain the job.
    if (function && function_family(function) == DRIVER && smoke->result == SMOKE_FAILED_TEST)
        process_add_call(process, (Call){function, NULL, NULL, smoke->status, -1, true}, &is_new);
}

void process_end(Process *process, Ending ending)
{
    EACH (Failure, failure, process->failures)
        failure->foreseen = false;
    process->ending = ending;
    process->changed = true;
}

Load *process_find_load(const Process *process, const Object *requester, const char *name)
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

const Object *process_object_at(const Process *process, const char *path)
{
    EACH (Object, object, process->objects)
        if (path && same(map_get(process->files->real_paths, object->path), path))
            return object;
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

const Call *process_call(const Process *process, Role role, bool failed)
{
    EACH (Call, call, process->calls)
        if (call->function->role == role && (call->result != 0) == failed)
            return call;
    return NULL;
}

bool process_missed_cuda(const Process *process)
{
    EACH (Failure, failure, process->failures)
        if (!failure->direct || !is_driver_extra(failure->family))
            return true;
    return false;
}

const Machine *process_machine(const Process *process)
{
    return process->machine(process->scratch);
}
