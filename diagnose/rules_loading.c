// library-unreachable, library-missing and library-broken: loads that failed.
#include "base/environment.h"
#include "base/path.h"
#include "base/strings.h"
#include "diagnose/fix_choice.h"
#include "diagnose/fix_package.h"
#include "diagnose/gravity.h"

// Failures with one reason and one severity, which make one finding.
typedef struct Group {
    List failures;
    List names;
    List wants; // for those that are on this machine
} Group;

static Claim claim_of(Review *review, Code code, Severity severity, const char *file)
{
    return (Claim){code, severity, file, NULL, !has_given_up(review->process)};
}

static bool bears_on_cudnn(const Failure *failure)
{
    return failure->family == DRIVER || object_family(failure->needer) == CUDNN;
}

// A library that some other part of the program lacks does not make a loaded cuDNN fail.
static bool is_aside(List failures)
{
    EACH (Failure, failure, failures)
        if (bears_on_cudnn(failure))
            return false;
    return true;
}

static bool is_tolerable(Review *review, List failures)
{
    EACH (Failure, failure, failures)
        if (failure_severity(review->process, failure, ENDED_WELL) != NOTE)
            return false;
    return true;
}

// What NVIDIA's libraries need, the one who brought them in needs.
static const Client *client_of(Review *review, const Failure *failure)
{
    const Object *user = failure->needer;
    for (size_t steps = 0; steps < 8 && object_family(user) && object_family(user) != TENSORRT;
         steps++) {
        const Object *next = user->parent ? user->parent : failure->opener;
        bool named = false;
        EACH (Use, use, review->process->uses)
            if (!named && same(use->load->object->path, user->path)) {
                next = use->user;
                named = framework_of_file(use->user_path);
            }
        user = next ? next : user;
    }
    return process_client(review->process, user);
}

static void add_needer_evidence(Review *review, Finding *finding, const Failure *failure)
{
    const char *needer = process_real_path(review->process, failure->needer);
    add_file(review, finding, needer);
    add_evidence(review, finding, "needed", "by %s", needer);
}

// The best copy for a failure: one of that name, else one that only lacks the name.
static const Copy *choose_copy(Review *review, const Failure *failure)
{
    const Client *client = client_of(review, failure);
    const Copy *best = NULL;
    int best_score = 0;
    if (!failure->family || contains(failure->name, "/"))
        return NULL;
    EACH (Copy, other, inventory_copies(review->process, failure->name, review->deadline)) {
        const Library *library = other->library;
        bool named = same(path_name(other->path), failure->name);
        bool nameless = !version_in_name(failure->name).parts || same(library->name, failure->name);
        int score = named ? 3 : !nameless ? 0 : same(path_name(other->path), library->name) ? 2 : 1;
        if (score > best_score && copy_fits(client, failure->name, library)) {
            best = other;
            best_score = score;
        }
    }
    return best;
}

static void note_late_path(Review *review, Finding *finding, const Want *want)
{
    const char *now = env_nonempty(environ, "LD_LIBRARY_PATH");
    EACH (char, folder, split(review->arena, now, ":"))
        if (!same(now, review->process->loader.library_path) &&
            file_same(folder, path_folder(review->arena, want->copy->path))) {
            add_evidence(review, finding, "note",
                         "LD_LIBRARY_PATH names that folder now, but the loader read the variable "
                         "when the process started");
            return;
        }
}

// Once the rest can be loaded, the loader would go on to a cuDNN that it does find. If that one is
// wrong, the same fix should bring the right one.
static void want_fitting_cudnn(Review *review, Group *group, const Failure *failure)
{
    Process *process = review->process;
    EACH (char, name, failure->needer->dynamic.needed) {
        const Attempt *found =
            is_cudnn_front(name) && !process_first_load(process, CUDNN)
                ? search_library(review->arena, &process->loader, failure->needer, name).found
                : NULL;
        if (!found || copy_fits(client_of(review, failure), name,
                                process_library(process, found->path, CUDNN)))
            continue;
        Failure next = *failure;
        next.name = name;
        next.family = CUDNN;
        Want want = {failure->needer, name, choose_copy(review, &next), found->path};
        if (want.copy && found->place.found_by != FOUND_BY_RPATH)
            list_add(review->arena, &group->wants, arena_clone(review->arena, &want, sizeof want));
    }
}

static void raise_unreachable(Review *review, Group *group, Severity severity)
{
    const Want *first = list_first(group->wants);
    const Failure *failure = list_first(group->failures);
    bool several = group->names.count > 1;
    bool renamed = !several && !same(path_name(first->copy->path), first->name);
    const char *where = path_folder(review->arena, first->copy->path);
    Finding *finding = review_raise(
        review, claim_of(review, LIBRARY_UNREACHABLE, severity, first->copy->library->path),
        "%s can't load %s, which %s", client_of(review, failure)->label,
        join_as_prose(review->arena, group->names, 7),
        several   ? "are on this machine, where the loader does not look"
        : renamed ? format(review->arena, "is there only as %s", first->copy->path)
                  : format(review->arena, "is in %s, where the loader does not look", where));
    if (!finding)
        return;
    finding->aside = is_aside(group->failures);
    finding->tolerable = is_tolerable(review, group->failures);
    want_fitting_cudnn(review, group, failure);
    EACH (Want, want, group->wants) {
        add_file(review, finding, want->copy->library->path);
        add_evidence(review, finding, "found", "%s", describe_library(review, want->copy->library));
    }
    add_needer_evidence(review, finding, failure);
    note_late_path(review, finding, first);
    if (renamed ? !fix_with_link(review, finding, *first)
                : !fix_environment(review, finding, group->wants, false))
        set_fix(
            review, finding, NULL,
            "putting %s on LD_LIBRARY_PATH would not be enough: check with ldd what else it needs",
            where);
}

// A wheel can be installed according to its records and have lost its files.
static bool fix_lost_files(Review *review, Finding *finding, const Failure *failure)
{
    Arena *arena = review->arena;
    if (!failure->family || !failure->family->wheel)
        return false;
    const char *names = format(arena, "%s*", failure->family->wheel);
    EACH (char, site, inventory_sites(review->process, review->deadline))
        EACH (Package, wheel, wheels_in(arena, site, names, review->deadline)) {
            const char *listed = wheel_listed_path(arena, wheel, path_name(failure->name));
            if (listed && !file_exists(path_join(arena, site, listed))) {
                add_evidence(review, finding, "gone", "%s, though %s lists it",
                             path_join(arena, site, listed), package_label(arena, wheel));
                return fix_reinstall(review, finding, wheel);
            }
        }
    return false;
}

// The releases that are here and can't serve. A part is judged by the fronts of its cuDNN.
static List other_releases(Review *review, const Failure *failure)
{
    List others = {0};
    const char *name = failure->family == CUDNN ? "libcudnn.so" : failure->name;
    if (failure->family)
        EACH (Copy, other, inventory_copies(review->process, name, review->deadline))
            if (!other->library->problem && other->library->version.parts &&
                !list_has(others, other->library) && others.count < 4 &&
                !(is_cudnn_part(failure->name) &&
                  other->library->version.major == version_in_name(failure->name).major))
                list_add(review->arena, &others, other->library);
    return others;
}

static void raise_missing(Review *review, const Group *group, Severity severity)
{
    Arena *arena = review->arena;
    const Failure *failure = list_first(group->failures);
    EACH (Failure, other, group->failures)
        failure = other->family == CUDNN && failure->family != CUDNN ? other : failure;
    const Client *client = client_of(review, failure);
    List others = other_releases(review, failure);
    List versions = {0};
    EACH (Library, library, others)
        list_add_string(arena, &versions, library->version.text);
    const Failure *first = list_first(group->failures);
    Finding *finding = review_raise(
        review,
        claim_of(review, LIBRARY_MISSING, severity,
                 process_real_path(review->process, first->needer)),
        "%s can't load %s, which %s not found%s", client->label,
        join_as_prose(arena, group->names, 7), group->names.count > 1 ? "were" : "was",
        others.count ? format(arena, "; the %s %s here can't stand in", failure->family->title,
                              join_as_prose(arena, versions, 4))
                     : "");
    if (!finding)
        return;
    finding->aside = is_aside(group->failures);
    finding->tolerable = is_tolerable(review, group->failures);
    add_needer_evidence(review, finding, failure);
    EACH (Library, library, others) {
        add_file(review, finding, library->path);
        add_evidence(review, finding, "other", "%s %s", library->version.text,
                     describe_library(review, library));
    }
    add_search_evidence(review, finding);
    int major = version_in_name(failure->name).parts ? version_in_name(failure->name).major
                                                     : client->cudnn.major;
    if (fix_lost_files(review, finding, failure))
        return;
    if (failure->family == CUDNN && major && group->names.count == 1)
        fix_install_cudnn(review, finding, client, major, (Version){0}, NULL);
    else
        fix_install_library(review, finding, client, group->names);
    if (severity == NOTE)
        set_fix(review, finding, finding->command, "the program can do without; to change that, %s",
                finding->fix);
}

static void raise_broken(Review *review, const Failure *failure, Severity severity)
{
    Process *process = review->process;
    const char *file = path_real(review->arena, failure->file);
    const Library *library =
        failure->family ? process_library(process, failure->file, failure->family) : NULL;
    // Those two have findings of their own.
    if (library && (library_belies(library, failure->name) ||
                    (is_cudnn_part(file) && failure->kind == FAILURE_LACKS &&
                     review_find(review, CUDNN_MIXED, CUDNN_MIXED))))
        return;
    Claim claim = claim_of(review, LIBRARY_BROKEN, severity, file);
    Finding *finding = review_raise(review, claim, "%s can't load %s, because %s %s",
                                    client_of(review, failure)->label, path_name(failure->name),
                                    file, failure->problem);
    if (!finding)
        return;
    finding->aside = !bears_on_cudnn(failure) && !process->predicted;
    const Attempt *found =
        search_library(review->arena, &process->loader, failure->needer, failure->name).found;
    bool ruled = found && file_same(found->path, file);
    if (library && failure->kind == FAILURE_LACKS)
        add_evidence(review, finding, "file", "%s, version %s%s%s",
                     describe_library(review, library), version_text(&library->version),
                     ruled ? ", found through " : "", ruled ? found_by_phrase(found->place.found_by) : "");
    bool fixed = library && fix_by_other_copy(review, finding, failure->needer, failure->name,
                                              failure->file, failure->family == DRIVER);
    add_needer_evidence(review, finding, failure);
    if (fixed)
        return;
    if (failure->kind == FAILURE_LACKS && failure->family)
        set_fix(review, finding, NULL,
                "install the %s that %s was built with, or a newer one of that major",
                failure->family->title, path_name(failure->needer->path));
    else if (failure->family == DRIVER && process_machine(process)->container)
        set_fix(review, finding, NULL,
                "the image should not hold this file: start the container with its GPU (docker run "
                "--gpus all), from an image that was built without one");
    else if (!library ||
             !fix_reinstall(review, finding,
                            list_first(library_owners(review->arena, library, review->deadline))))
        set_fix(review, finding, NULL,
                "replace it with a whole copy for this machine, from where it came");
}

static void add_to_group(Review *review, Group *group, const Failure *failure, const Copy *copy)
{
    Want want = {failure->needer, failure->name, copy, NULL};
    list_add(review->arena, &group->failures, failure);
    if (copy && !list_has_string(group->names, failure->name))
        list_add(review->arena, &group->wants, arena_clone(review->arena, &want, sizeof want));
    list_add_string(review->arena, &group->names, failure->name);
}

static void check_failures(Review *review, Severity severity)
{
    Group unreachable = {0};
    Group missing = {0};
    EACH (Failure, failure, review->process->failures) {
        if (!failure_stands(review->process, failure) ||
            failure_severity(review->process, failure, review->process->ending) != severity)
            continue;
        if (failure->kind != FAILURE_ABSENT) {
            raise_broken(review, failure, severity);
            continue;
        }
        const Copy *found = choose_copy(review, failure);
        Group alone = {0};
        if (found && !same(path_name(found->path), failure->name)) {
            add_to_group(review, &alone, failure, found);
            raise_unreachable(review, &alone, severity);
        } else if (found || failure->family != DRIVER) {
            add_to_group(review, found ? &unreachable : &missing, failure, found);
        }
    }
    if (unreachable.failures.count)
        raise_unreachable(review, &unreachable, severity);
    if (missing.failures.count)
        raise_missing(review, &missing, severity);
}

void check_loading(Review *review)
{
    check_failures(review, ERROR);
    check_failures(review, NOTE);
}
