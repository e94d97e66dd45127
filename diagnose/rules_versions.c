// cudnn-mismatch, cuda-major-mismatch and cudart-differs: what is bound against what was expected.
#include "base/escape.h"
#include "base/path.h"
#include "base/strings.h"
#include "diagnose/fix_choice.h"
#include "diagnose/fix_package.h"

// A caller that asks for another major by name is not the build that tables and pins describe.
static bool expectation_applies(const Use *use, const Client *client)
{
    return !library_belies(use->load->library, use->name) &&
           (client->declared || version_compare(version_in_name(use->name), client->cudnn, 1) == 0);
}

static const char *mismatch_message(Arena *arena, const Client *client, Version got)
{
    const char *who = client->declared && !client->framework ? "the program" : client->label;
    int order = version_compare(got, client->cudnn, 2);
    if (client->framework && same(client->framework->refused, got.text))
        return format(arena, "%s refuses cuDNN %s, which broke compatibility", who, got.text);
    if (client->only_pinned)
        return format(arena, "%s asks for cuDNN %s, and got the %s %s", who, client->cudnn.text,
                      order < 0 ? "older" : "newer", got.text);
    return format(arena, "%s needs cuDNN %s, and got the %s %s", who, client_needs(arena, client),
                  order < 0 ? "older" : "newer", got.text);
}

static void check_mismatch(Review *review, const Use *use, Severity severity)
{
    Process *process = review->process;
    const Load *front = use->load;
    const Client *client = process_client(process, use->user);
    Version got = process_cudnn_version(process, front);
    if (client_accepts(client, got) || !expectation_applies(use, client))
        return;
    const Library *core = process_effective_cudnn(process, front);
    bool observed = front->reported.parts || core->source != FROM_METADATA;
    bool fatal = client_refuses(client) && observed && (use->called || process->predicted) &&
                 version_compare(got, client->cudnn, 2) != 0 &&
                 (version_compare(got, client->cudnn, 2) < 0 || got.major != client->cudnn.major ||
                  client->exact_minor || got.major < 7);
    if ((fatal ? ERROR : WARNING) != severity)
        return;
    bool replaced = !same(path_folder(review->arena, core->path),
                          path_folder(review->arena, front->library->path));
    const char *culprit = replaced ? core->path : front->library->path;
    Finding *finding = review_raise(review, (Claim){CUDNN_MISMATCH, severity, .file = culprit},
                                    "%s", mismatch_message(review->arena, client, got));
    if (!finding)
        return;
    add_load_evidence(review, finding, front);
    if (replaced)
        add_evidence(review, finding, "parts", "come from %s, and set the version in effect",
                     path_folder(review->arena, core->path));
    if (client->basis)
        add_evidence(review, finding, "needs", "%s %s, according to %s",
                     client->only_pinned ? "depends on" : "built with", client->cudnn.text,
                     client->basis);
    if (!fix_by_other_cudnn(review, finding, front, client,
                            replaced ? core->path : front->object->path))
        fix_install_cudnn(review, finding, client,
                          client->cudnn.parts ? client->cudnn.major : got.major, (Version){0},
                          front);
    add_file(review, finding, use->user_path);
}

// Wheels for different CUDA majors install the same files, and the later one wins.
static bool fix_overwritten(Review *review, Finding *finding, const Library *library, Version cuda)
{
    Arena *arena = review->arena;
    const Package *wrong = NULL;
    const Package *right = NULL;
    EACH (Package, owner, library_owners(arena, library, review->deadline)) {
        Version its = cuda_of_wheel(owner->name);
        if (its.parts && its.major == cuda.major)
            right = owner;
        else if (its.parts)
            wrong = owner;
    }
    if (!wrong || !right)
        return false;
    fix_reinstall(review, finding, right);
    set_fix(review, finding,
            format(arena, "%s %s && %s", pip_command(review, wrong->root, "uninstall"),
                   for_shell(arena, wrong->name), finding->command),
            "%s has overwritten the files of %s: remove it and reinstall the other; whatever needs "
            "CUDA %s then needs its own environment",
            wrong->name, right->name, cuda_of_wheel(wrong->name).text);
    return true;
}

static void check_cuda_major(Review *review, const Use *use)
{
    Process *process = review->process;
    const Library *library = use->load->library;
    bool front = is_cudnn_front(library->name);
    Version built = front ? process_effective_cudnn(process, use->load)->cuda : library->cuda;
    built = built.parts ? built : library->cuda;
    // Other companions carry CUDA's major in their sonames, so a wrong one can't be bound.
    if (!built.parts || !(front || is_one_of(library->family->name, "nccl tensorrt")) ||
        library_belies(library, use->name))
        return;
    const Client *client = process_client(process, use->user);
    if (client_accepts_cuda(client, built))
        return;
    Severity severity = front && has_cudnn_failed(process) ? ERROR : WARNING;
    Finding *finding = review_raise(
        review, (Claim){CUDA_MAJOR_MISMATCH, severity, .file = library->path},
        "%s uses CUDA %s, but this %s %s was built for CUDA %s", client->label, client->cuda.text,
        library->family->title, version_text(&library->version), built.text);
    if (!finding)
        return;
    finding->aside = !front;
    add_load_evidence(review, finding, use->load);
    if (fix_overwritten(review, finding, library, client->cuda))
        return;
    if (!front)
        set_fix(review, finding, NULL, "install the build of %s for CUDA %s",
                library->family->title, client->cuda.text);
    else if (!fix_by_other_cudnn(review, finding, use->load, client, use->load->object->path))
        fix_install_cudnn(review, finding, client, library->version.major, (Version){0}, use->load);
}

static void check_cudart_differs(Review *review, const Load *front)
{
    Version built = front->library->cuda;
    EACH (Load, load, review->process->loads) {
        Version running = load->library->version;
        if (load->library->family != CUDART || running.major != built.major || built.major < 11 ||
            version_compare(running, built, 2) == 0)
            continue;
        Finding *finding = review_raise(
            review, (Claim){CUDART_DIFFERS, NOTE, .file = front->library->path},
            "cuDNN %s was built with CUDA %s and runs with %s, which is harmless",
            version_text(&front->library->version), built.text, version_shorten(running, 2).text);
        if (finding) {
            add_file(review, finding, load->library->path);
            set_fix(review, finding, NULL, "none is needed: one cuDNN serves all of CUDA %d",
                    built.major);
        }
    }
}

void check_versions(Review *review)
{
    // One file gets one finding, so callers that give up on it come first.
    for (Severity severity = ERROR; severity > NOTE; severity--)
        EACH (Use, use, review->process->uses)
            if (is_cudnn_front(use->load->library->name))
                check_mismatch(review, use, severity);
    EACH (Use, use, review->process->uses)
        check_cuda_major(review, use);
    EACH (Load, load, review->process->loads)
        if (is_cudnn_front(load->library->name))
            check_cudart_differs(review, load);
}
