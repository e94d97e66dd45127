// soname-mismatch: a file named for one major that holds another.
#include "base/path.h"
#include "base/strings.h"
#include "diagnose/failures.h"
#include "diagnose/fix_choice.h"
#include "diagnose/fix_package.h"

static void check_name(Review *review, const Object *user, const char *name, const char *path,
                       const Library *library)
{
    if (!library_belies(library, name))
        return;
    int wanted = version_in_name(name).major;
    const char *title = library->family->title;
    Finding *finding =
        review_raise(review, (Claim){SONAME_MISMATCH, ERROR, .file = library->path},
                     "%s is named for %s %d, but holds %s %s, which can't stand in for it",
                     path_name(name), title, wanted, title, library->version.text);
    if (!finding)
        return;
    finding->aside = library->family != CUDNN;
    const Client *client = process_client(review->process, user);
    add_evidence(review, finding, "needed", "by %s", client->label);
    if (!same(path, library->path))
        add_evidence(review, finding, "link", "%s", path);
    add_evidence(review, finding, "file", "%s", describe_library(review, library));
    if (fix_by_other_copy(review, finding, user, name, path, false))
        return;
    List names = {0};
    list_add(review->arena, &names, name);
    if (library->family == CUDNN)
        fix_install_cudnn(review, finding, client, wanted, (Version){0}, NULL);
    else
        fix_install_library(review, finding, client, names);
    set_fix(review, finding, finding->command, "undo that link or renaming, and %s", finding->fix);
}

void check_names(Review *review)
{
    Process *process = review->process;
    EACH (Use, use, process->uses) {
        const Library *library = use->load->library;
        if (!library_belies(library, use->name))
            continue;
        const Attempt *found =
            search_library(review->arena, &process->loader, use->user, use->name).found;
        check_name(review, use->user, use->name, found ? found->path : library->path, library);
    }
    EACH (Failure, failure, process->failures)
        if (failure->file && failure->family && !failure->recovered)
            check_name(review, failure->needer, failure->name, failure->file,
                       process_library(process, failure->file, failure->family));
}
