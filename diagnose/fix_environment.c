#include "diagnose/fix_environment.h"

#include "base/environment.h"
#include "base/escape.h"
#include "base/path.h"
#include "base/strings.h"
#include "loader/closure.h"

// A copy's own dependencies may each lie in yet another folder.
enum { MOST_ROUNDS = 6 };

typedef struct Trial {
    Review *review;
    Loader loader;
    List others;     // the loaded Objects that are not CUDA's, and so stay as they are
    const char *gap; // a CUDA library that the last attempt could not find
} Trial;

static Trial trial_of(Review *review, const char *library_path)
{
    Trial trial = {.review = review, .loader = review->process->loader};
    trial.loader.library_path = library_path;
    EACH (Object, object, review->process->objects)
        if (!object_family(object))
            list_add(review->arena, &trial.others, object);
    return trial;
}

// The parts that a front may open: those beside it, and any that the process has opened.
static List part_names(Review *review, const Library *front)
{
    List names = {0};
    const char *suffix = format(review->arena, ".so.%d", front->version.major);
    EACH (char, path,
          folder_list(review->arena, path_folder(review->arena, front->path), "libcudnn_",
                      review->deadline))
        if (ends_with(path, suffix))
            list_add_string(review->arena, &names, path_name(path));
    EACH (Load, load, review->process->loads)
        if (is_cudnn_part(load->library->name) && ends_with(load->library->name, suffix))
            list_add_string(review->arena, &names, load->library->name);
    return names;
}

static bool parts_follow(Trial *trial, const Object *object, const Library *front)
{
    Review *review = trial->review;
    const char *folder = path_folder(review->arena, front->path);
    EACH (char, name, part_names(review, front)) {
        Search search = search_library(review->arena, &trial->loader, object, name);
        if (!search.found) {
            if (search.blocker || file_exists(path_join(review->arena, folder, name)))
                return false;
            continue;
        }
        const Library *part = process_library(review->process, search.found->path, CUDNN);
        if (version_compare(part->version, front->release, 3) != 0)
            return false;
    }
    return true;
}

static bool gives(Trial *trial, const Want *want)
{
    Review *review = trial->review;
    const Library *library = want->copy->library;
    List steps =
        closure_of_load(review->arena, &trial->loader, trial->others, want->requester, want->name);
    const Step *first = list_first(steps);
    if (!first || !first->object || !file_same(first->object->path, library->path))
        return false;
    EACH (Step, step, steps)
        if (!step->object) {
            trial->gap = family_of(step->name) ? step->name : NULL;
            return false;
        }
    return !is_cudnn_front(library->name) || parts_follow(trial, first->object, library);
}

static bool gives_all(Trial *trial, List wants)
{
    EACH (Want, want, wants)
        if (!gives(trial, want))
            return false;
    // A folder that is put first must not bring a bad driver with it.
    const Attempt *driver =
        search_library(trial->review->arena, &trial->loader, trial->loader.program, "libcuda.so.1")
            .found;
    const Load *now = process_first_load(trial->review->process, DRIVER);
    return !driver || (now && now->library->stub) ||
           !process_library(trial->review->process, driver->path, DRIVER)->stub;
}

const char *export_line(Arena *arena, const char *folders)
{
    // An empty element would mean the current folder.
    return format(arena, "export LD_LIBRARY_PATH=%s\"${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\"",
                  folders);
}

static const char *assignment(Arena *arena, const char *name, List values)
{
    if (!values.count)
        return format(arena, "unset %s", name);
    return format(arena, "export %s=%s", name, for_shell(arena, join(arena, values, ":")));
}

static bool add_folder_for_gap(Trial *trial, List *folders)
{
    Review *review = trial->review;
    size_t before = folders->count;
    if (trial->gap)
        EACH (Copy, other, inventory_copies(review->process, trial->gap, review->deadline))
            if (folders->count == before && same(path_name(other->path), trial->gap) &&
                !other->library->problem && !other->library->stub)
                list_add_string(review->arena, folders, path_folder(review->arena, other->path));
    return folders->count > before;
}

// Returns the folders that give every Want when put first, or none.
static List folders_to_put_first(Review *review, List wants)
{
    Arena *arena = review->arena;
    const char *old = review->process->loader.library_path;
    List folders = {0};
    EACH (Want, want, wants)
        list_add_string(arena, &folders, path_folder(arena, want->copy->path));
    for (int round = 0; round < MOST_ROUNDS; round++) {
        Trial trial = trial_of(review, format(arena, "%s%s%s", join(arena, folders, ":"),
                                              old ? ":" : "", old ? old : ""));
        if (gives_all(&trial, wants))
            return folders;
        if (!add_folder_for_gap(&trial, &folders))
            break;
    }
    return (List){0};
}

static bool put_first(Review *review, Finding *finding, List wants)
{
    Arena *arena = review->arena;
    List folders = folders_to_put_first(review, wants);
    if (!folders.count)
        return false;
    set_fix(review, finding, export_line(arena, for_shell(arena, join(arena, folders, ":"))),
            "put %s first on the loader's path, before the program starts",
            folders.count == 1 ? "that folder" : "those folders");
    return true;
}

// Whether the other libraries that came from `folder` can be had without it.
static bool can_spare(Trial *trial, const char *folder, const Want *want)
{
    Arena *arena = trial->review->arena;
    EACH (Object, object, trial->review->process->objects) {
        if (object_family(object) == want->copy->library->family ||
            object == trial->loader.program || !file_same(path_folder(arena, object->path), folder))
            continue;
        const Object *requester = object->parent ? object->parent : trial->loader.program;
        if (!search_library(arena, &trial->loader, requester, path_name(object->path)).found)
            return false;
    }
    return true;
}

static bool drop_folder(Review *review, Finding *finding, List wants)
{
    Arena *arena = review->arena;
    const Want *want = list_first(wants);
    const char *folder = want->loser ? path_folder(arena, want->loser) : NULL;
    List all = split(arena, review->process->loader.library_path, ":;");
    List kept = {0};
    EACH (char, entry, all)
        if (!file_same(*entry ? entry : ".", folder))
            list_add(arena, &kept, entry);
    Trial trial = trial_of(review, join(arena, kept, ":"));
    if (kept.count == all.count || !gives_all(&trial, wants) || !can_spare(&trial, folder, want))
        return false;
    set_fix(review, finding, assignment(arena, "LD_LIBRARY_PATH", kept),
            "take %s off the loader's path, and out of whatever sets it", folder);
    return true;
}

static bool drop_preload(Review *review, Finding *finding, Want want)
{
    Arena *arena = review->arena;
    const Library *library = want.copy->library;
    List kept = {0};
    EACH (char, entry, split(arena, review->process->preload, ": "))
        if (*entry && !same_stem(entry, library->name) && !contains(entry, "libcudnnwatch"))
            list_add(arena, &kept, entry);
    EACH (Use, use, review->process->uses)
        if (file_same(use->load->library->path, want.loser))
            want = (Want){use->user, use->name, want.copy, want.loser};
    Trial trial = trial_of(review, review->process->loader.library_path);
    if (!gives(&trial, &want))
        return false;
    set_fix(review, finding, assignment(arena, "LD_PRELOAD", kept), "stop preloading %s",
            want.loser);
    return true;
}

bool fix_environment(Review *review, Finding *finding, List wants, bool rather_drop)
{
    const Want *first = list_first(wants);
    if (!first || !first->requester)
        return false;
    EACH (Load, load, review->process->loads)
        if (load->found_by == FOUND_BY_PRELOAD && file_same(load->library->path, first->loser))
            return drop_preload(review, finding, *first);
    return (rather_drop && drop_folder(review, finding, wants)) ||
           put_first(review, finding, wants) ||
           (!rather_drop && drop_folder(review, finding, wants));
}

bool fix_one_library(Review *review, Finding *finding, Want want, bool rather_drop)
{
    List wants = {0};
    list_add(review->arena, &wants, &want);
    return fix_environment(review, finding, wants, rather_drop);
}

bool fix_with_link(Review *review, Finding *finding, Want want)
{
    Arena *arena = review->arena;
    const char *name = want.name;
    if (contains(name, "/") || !env_nonempty(environ, "HOME"))
        return false;
    // The link does not exist yet, so the model is asked for the file under its present name.
    // Its folder goes on the path too, because $ORIGIN will be the link's folder.
    want.name = path_name(want.copy->path);
    List wants = {0};
    list_add(arena, &wants, &want);
    List folders = folders_to_put_first(review, wants);
    if (!folders.count)
        return false;
    const char *links =
        for_shell(arena, path_join(arena, env_nonempty(environ, "HOME"), ".local/lib/cuda-links"));
    const char *path = format(arena, "%s:%s", links, for_shell(arena, join(arena, folders, ":")));
    set_fix(review, finding,
            format(arena, "mkdir -p %s && ln -sf %s %s/%s && %s", links,
                   for_shell(arena, want.copy->path), links, for_shell(arena, name),
                   export_line(arena, path)),
            "give it that name with a link in a folder of your own");
    return true;
}

void add_unused_evidence(Review *review, Finding *finding, Want want)
{
    const Library *library = want.copy->library;
    add_file(review, finding, library->path);
    const char *why = want.requester ? search_why_lost(review->arena, &review->process->loader,
                                                       want.requester, want.name, library->path)
                                     : NULL;
    add_evidence(review, finding, "unused", "%s%s%s%s%s", describe_library(review, library),
                 library->version.parts ? ", version " : "", library->version.text, why ? ": " : "",
                 why ? why : "");
}
