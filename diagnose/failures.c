#include "diagnose/failures.h"

#include "base/path.h"
#include "base/strings.h"
#include "loader/closure.h"
#include "loader/dl_error.h"

// One failed dlopen, and what the model makes of it.
typedef struct Case {
    Process *process;
    const Object *opener;
    const char *request;
    List steps;
} Case;

static const Family *family_of_symbol(const char *symbol)
{
    static const char prefixes[][2][24] = {
        {"cudnn*", "cudnn"},
        {"cuda* __cuda*", "cudart"},
        {"nvJitLink* __nvJitLink*", "nvjitlink"},
        {"cublas*", "cublas"},
        {"cusparseLt*", "cusparselt"},
        {"cusparse*", "cusparse"},
        {"nccl*", "nccl"},
        {"nvrtc*", "nvrtc"},
        {"cupti*", "cupti"},
    };
    for (size_t i = 0; i < COUNT(prefixes); i++)
        if (is_one_of(symbol, prefixes[i][0]))
            return family_named(prefixes[i][1]);
    return starts_with(symbol, "cu") && lower(symbol[2]) != symbol[2] ? DRIVER : NULL;
}

bool failure_concerns_cuda(Arena *scratch, const char *request, const char *error)
{
    DlError parsed = dl_error_parse(scratch, error);
    return family_of(request) || family_of(parsed.subject) || family_of_symbol(parsed.symbol);
}

// cuDNN's front tries .so.9.M.P, .so.9.M, .so.9 and .so; others try folder after folder.
static bool looks_like_probe(const Failure *failure)
{
    int parts = version_in_name(failure->name).parts;
    if (!failure->direct || failure->kind != FAILURE_ABSENT)
        return false;
    return contains(failure->name, "/") || parts > (failure->family == CUDNN ? 1 : 2) ||
           (parts == 0 && object_family(failure->needer));
}

static void record(const Case *about, Failure failure)
{
    Process *process = about->process;
    Arena *keep = process->keep;
    EACH (Failure, known, process->failures)
        if (same(known->name, failure.name) && same(known->needer->path, failure.needer->path) &&
            known->kind == failure.kind) {
            process->changed |= known->recovered;
            known->recovered = false;
            return;
        }
    failure.name = copy(keep, failure.name);
    failure.family = family_of(failure.name);
    failure.direct = same(failure.name, about->request);
    failure.needer = object_copy(keep, failure.needer);
    failure.opener = about->opener;
    failure.request = copy(keep, about->request);
    failure.file = copy(keep, failure.file);
    failure.problem = copy(keep, failure.problem);
    failure.symbol = copy(keep, failure.symbol);
    failure.probe = looks_like_probe(&failure);
    list_add(keep, &process->failures, arena_clone(keep, &failure, sizeof failure));
    process->changed = true;
}

static bool record_unfound(const Case *about)
{
    bool any = false;
    EACH (Step, step, about->steps) {
        if (step->object || !(family_of(step->name) || (object_family(step->requester) &&
                                                        !same(step->name, about->request))))
            continue;
        const Attempt *blocker = step->search.blocker;
        record(about, (Failure){.kind = blocker ? FAILURE_UNUSABLE : FAILURE_ABSENT,
                                .name = step->name,
                                .needer = step->requester,
                                .file = blocker ? blocker->path : NULL,
                                .problem = blocker ? blocker->problem : NULL});
        any = true;
    }
    return any;
}

static const Object *object_named(const Case *about, const char *name)
{
    EACH (Object, object, about->process->objects)
        if (object_answers_to(object, name))
            return object;
    EACH (Step, step, about->steps)
        if (step->object && (same(step->name, name) || file_same(step->object->path, name)))
            return step->object;
    return NULL;
}

// Blames the library, among those that `needer` is linked to, that should have had the symbol.
static bool record_lacking(const Case *about, const Object *needer, const char *symbol,
                           const char *error)
{
    const char *version = after(error, ", version ");
    const Family *family = family_of(version) ? family_of(version) : family_of_symbol(symbol);
    family = family || !is_cudnn_part(needer->path) ? family : CUDNN;
    const char *best = NULL;
    EACH (char, name, needer->dynamic.needed)
        if (family && family_of(name) == family && (!best || same(name, version)))
            best = name;
    const Object *provider = best ? object_named(about, best) : NULL;
    if (provider)
        record(about, (Failure){.kind = FAILURE_LACKS,
                                .name = best,
                                .needer = needer,
                                .file = provider->path,
                                .symbol = symbol,
                                .problem = format(about->process->scratch, "lacks the symbol %s",
                                                  symbol)});
    return provider;
}

// The files were all found, so only ld.so's own words say what went wrong.
static void record_complaint(const Case *about, const char *error)
{
    Arena *arena = about->process->scratch;
    DlError parsed = dl_error_parse(arena, error);
    const Object *subject = parsed.subject ? object_named(about, parsed.subject) : NULL;
    if (subject && parsed.symbol && record_lacking(about, subject, parsed.symbol, error))
        return;
    if (subject && parsed.version && object_family(subject)) {
        const char *user = copy_until(arena, after(error, "(required by "), ")");
        const Object *needer = user ? object_named(about, user) : NULL;
        record(about, (Failure){.kind = FAILURE_LACKS,
                                .name = path_name(subject->path),
                                .needer = needer ? needer : about->opener,
                                .file = subject->path,
                                .problem = format(arena, "lacks the symbols of version %s",
                                                  parsed.version)});
        return;
    }
    const char *name = family_of(parsed.subject) ? parsed.subject : about->request;
    const Object *culprit = family_of(name) ? object_named(about, name) : NULL;
    if (family_of(name))
        record(about, (Failure){.kind = culprit ? FAILURE_UNUSABLE : FAILURE_ABSENT,
                                .name = same_stem(name, about->request) ? about->request : name,
                                .needer = about->opener,
                                .file = culprit ? culprit->path : NULL,
                                .problem = format(arena, "can't be loaded (%s)", error)});
}

void failures_add_dlopen(Process *process, const Object *opener, const char *request,
                         const char *error)
{
    // A program may repeat the same failing load in a loop.
    const char *key = format(process->scratch, "%s\n%s\n%s", opener->path, request ? request : "",
                             error ? error : "");
    bool open = false;
    EACH (Failure, failure, process->failures)
        open |= !failure->recovered && failure->opener == opener && same(failure->request, request);
    bool known = map_get(process->failed_requests, key);
    if (known && open)
        return;
    if (!known)
        map_put(process->keep, &process->failed_requests, copy(process->keep, key), process);
    Case about = {process, opener, request, {0}};
    if (request)
        about.steps =
            closure_of_load(process->scratch, &process->loader, process->objects, opener, request);
    if (!record_unfound(&about) && error)
        record_complaint(&about, error);
}

static bool is_defined(const Case *about, const Elf *provider, const char *symbol)
{
    Elf64_Sym found;
    if (elf_find_symbol(provider, symbol, &found))
        return true;
    EACH (Object, object, about->process->objects)
        if (file_defines(object->path, symbol))
            return true;
    EACH (Step, step, about->steps)
        if (step->object && file_defines(step->object->path, symbol))
            return true;
    return false;
}

static void check_symbols(const Case *about, const Object *needer)
{
    Arena *arena = about->process->scratch;
    List imports = {0};
    EACH (char, name, needer->dynamic.needed) {
        const Object *provider = family_of(name) ? object_named(about, name) : NULL;
        bool complete = provider;
        EACH (char, other, needer->dynamic.needed)
            complete &= family_of(other) != family_of(name) || object_named(about, other);
        if (!complete)
            continue;
        Elf elf;
        if (!imports.count) {
            elf_open(&elf, needer->path);
            imports = elf_imports(arena, &elf);
            elf_close(&elf);
        }
        elf_open(&elf, provider->path);
        EACH (char, symbol, imports)
            if (family_of_symbol(symbol) == family_of(name) && !is_defined(about, &elf, symbol) &&
                record_lacking(about, needer, symbol, NULL))
                break;
        elf_close(&elf);
    }
}

void failures_add_predicted(Process *process, List steps, const Object *opener, const char *request)
{
    Case about = {process, opener, request, steps};
    if (record_unfound(&about))
        return;
    if (!request)
        check_symbols(&about, process->loader.program);
    EACH (Step, step, steps)
        if (step->object)
            check_symbols(&about, step->object);
}

static bool is_cured_by(const Failure *failure, const Load *load, const char *name,
                        const Object *opener)
{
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

void failures_note_success(Process *process, const Load *load, const char *name,
                           const Object *opener)
{
    EACH (Failure, failure, process->failures)
        if (!failure->recovered && is_cured_by(failure, load, name, opener))
            process->changed = failure->recovered = true;
}

void failures_note_progress(Process *process)
{
    EACH (Failure, failure, process->failures) {
        bool retried = false;
        if (failure->recovered)
            continue;
        EACH (Object, object, process->objects)
            retried |= failure->request && !failure->direct &&
                       same(path_name(object->path), path_name(failure->request));
        process->changed |= retried || !failure->moved_on;
        failure->recovered = retried;
        failure->moved_on = true;
    }
}
