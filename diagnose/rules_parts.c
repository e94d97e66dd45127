// cudnn-mixed and cudnn-multiple: more than one release of cuDNN in a process.
#include "base/path.h"
#include "base/strings.h"
#include "diagnose/failures.h"
#include "diagnose/fix_choice.h"
#include "diagnose/fix_package.h"
#include "diagnose/statuses.h"

typedef struct Part {
    const Library *library;
    const char *path; // as it was found
    const Load *load; // NULL if it failed to load
} Part;

static void add_part(Review *review, List *parts, Part part, int major)
{
    EACH (Part, other, *parts)
        if (other->library == part.library)
            return;
    if (is_cudnn_part(part.library->name) && part.library->version.major == major &&
        part.library->version.parts >= 3 && part.library->source != FROM_METADATA)
        list_add(review->arena, parts, arena_clone(review->arena, &part, sizeof part));
}

// Parts that disagree often fail to load at all, over a symbol.
static List parts_of(Review *review, int major)
{
    Process *process = review->process;
    List parts = {0};
    EACH (Load, load, process->loads)
        if (load->mapped)
            add_part(review, &parts, (Part){load->library, load->object->path, load}, major);
    EACH (Failure, failure, process->failures) {
        const char *paths[] = {failure->file, failure->needer->path};
        for (size_t i = 0; i < COUNT(paths) && failure->kind == FAILURE_LACKS; i++)
            if (is_cudnn_part(paths[i]))
                add_part(review, &parts,
                         (Part){process_library(process, paths[i], CUDNN), paths[i], NULL}, major);
    }
    return parts;
}

static const Client *strictest_client(Review *review, const Load *front)
{
    const Client *strictest = process_client(review->process, review->process->loader.program);
    EACH (Use, use, review->process->uses) {
        const Client *client =
            use->load == front ? process_client(review->process, use->user) : NULL;
        if (client &&
            (!strictest->cudnn.parts || version_compare(client->cudnn, strictest->cudnn, 2) > 0))
            strictest = client;
    }
    return strictest;
}

static void add_parts_evidence(Review *review, Finding *finding, const Load *front, List parts)
{
    add_evidence(review, finding, front->library->version.parts ? "front" : "loaded", "%s %s",
                 front->library->version.text, front->library->path);
    EACH (Part, part, parts) {
        bool ruled = part->load && part->load->found_by;
        add_file(review, finding, part->library->path);
        add_evidence(review, finding, "part", "%s %s%s%s", part->library->version.text,
                     part->library->path, ruled ? ", found through " : "",
                     ruled ? found_by_phrase(part->load->found_by) : "");
    }
    add_file(review, finding, front->library->path);
}

static void fix_mixed(Review *review, Finding *finding, const Load *front, const Part *stranger)
{
    const Client *client = strictest_client(review, front);
    const char *folder = path_folder(review->arena, front->library->path);
    const Package *owner =
        list_first(library_owners(review->arena, front->library, review->deadline));
    if (stranger && fix_by_other_cudnn(review, finding, front, client, stranger->path))
        return;
    if (stranger && !same(path_folder(review->arena, stranger->library->path), folder) &&
        version_compare(stranger->library->version, front->library->version, 3) > 0)
        fix_install_cudnn(review, finding, client, front->library->version.major,
                          stranger->library->version, front);
    else if (!fix_reinstall(review, finding, owner))
        set_fix(review, finding, NULL, "install one whole release of cuDNN in %s", folder);
}

static const Call *mismatch_status(const Process *process, const Load *front)
{
    EACH (Call, call, process->calls)
        if (same(call->library, front->library->path) && function_returns_status(call->function) &&
            cudnn_status_kind(call->result) == STATUS_PARTS_DIFFER)
            return call;
    return NULL;
}

static void check_mixed(Review *review, const Load *front)
{
    const Version *own = &front->library->version;
    List parts = parts_of(review, own->major);
    const Part *first = list_first(parts);
    const Part *stranger = NULL;
    List versions = {0};
    EACH (Part, part, parts) {
        list_add_string(review->arena, &versions, part->library->version.text);
        Version expected = own->parts >= 3 ? *own : first->library->version;
        if (!stranger && version_compare(part->library->version, expected, 3) != 0)
            stranger = part;
    }
    const Call *told = mismatch_status(review->process, front);
    const char *culprit = stranger ? stranger->library->path : front->library->path;
    Finding *finding = NULL;
    if (versions.count > 1)
        finding =
            review_raise(review, (Claim){CUDNN_MIXED, ERROR, .file = culprit},
                         "cuDNN's parts come from different releases (%s), and they work only "
                         "with their own",
                         join_as_prose(review->arena, versions, 4));
    else if (told)
        finding = review_raise(review, (Claim){CUDNN_MIXED, ERROR, .file = culprit},
                               "cuDNN's parts come from different releases: %s returned %s",
                               told->function->name, status_text(CUDNN, told->result).text);
    else if (stranger && front->library->source != FROM_METADATA)
        finding = review_raise(review, (Claim){CUDNN_MIXED, NOTE, .file = culprit},
                               "cuDNN's front is %s, but the parts loaded so far are %s, which is "
                               "the version in effect",
                               own->text, stranger->library->version.text);
    if (!finding)
        return;
    add_parts_evidence(review, finding, front, parts);
    if (finding->severity == NOTE)
        set_fix(review, finding, NULL, "none is needed while all the parts come from one release");
    else
        fix_mixed(review, finding, front, stranger);
}

// A wheel that bundles only the front, under a new name, shares the parts of another cuDNN.
static bool is_complete(const Load *load)
{
    const Library *library = load->library;
    return load->mapped && is_cudnn_front(library->name) &&
           (library->version.major < 8 || library->has_core || !contains(library->name, "-"));
}

// A call that reaches one cuDNN from a file that is linked to another.
static const Call *stray_call(const Process *process)
{
    EACH (Call, call, process->calls) {
        bool linked = false;
        bool own = false;
        EACH (Use, use, process->uses)
            if (same(use->user_path, call->caller) && is_cudnn_front(use->load->library->name)) {
                linked = true;
                own |= same(use->load->library->path, call->library);
            }
        if (linked && !own && is_cudnn_front(call->library))
            return call;
    }
    return NULL;
}

static void add_users_evidence(Review *review, Finding *finding, const Load *load)
{
    List users = {0};
    EACH (Use, use, review->process->uses)
        if (use->load == load)
            list_add_string(review->arena, &users, use->user_path);
    add_file(review, finding, load->library->path);
    add_evidence(review, finding, "loaded", "%s %s%s%s", version_text(&load->library->version),
                 load->library->path, users.count ? ", for " : "",
                 join_as_prose(review->arena, users, 3));
}

static void check_multiple(Review *review)
{
    List fronts = {0};
    List versions = {0};
    bool same_major = false;
    EACH (Load, load, review->process->loads) {
        if (!is_complete(load))
            continue;
        EACH (Load, other, fronts)
            same_major |= other->library->version.major == load->library->version.major;
        list_add(review->arena, &fronts, load);
        list_add(review->arena, &versions, version_text(&load->library->version));
    }
    if (fronts.count < 2)
        return;
    const Call *stray = stray_call(review->process);
    bool harmless = !same_major && !stray && !has_cudnn_failed(review->process);
    const Load *second = fronts.items[1];
    Finding *finding = review_raise(
        review, (Claim){CUDNN_MULTIPLE, harmless ? NOTE : WARNING, .file = second->library->path},
        "this process holds %zu cuDNNs, %s%s", fronts.count,
        join_as_prose(review->arena, versions, 4),
        stray ? ", and a caller reaches one that it was not linked to" : "");
    if (!finding)
        return;
    EACH (Load, load, fronts)
        add_users_evidence(review, finding, load);
    if (stray)
        add_evidence(review, finding, "call", "%s from %s reached %s", stray->function->name,
                     stray->caller, stray->library);
    set_fix(review, finding, NULL, "%s",
            harmless
                ? "none is needed while each caller keeps to its own"
                : "two can work side by side, so this need not be a fault; to rule it out, use "
                  "builds that share one cuDNN, or separate processes");
}

void check_parts(Review *review)
{
    EACH (Load, load, review->process->loads)
        if (load->mapped && is_cudnn_front(load->library->name) &&
            load->library->version.major >= 8)
            check_mixed(review, load);
    check_multiple(review);
}
