#include "diagnose/fix_choice.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/failures.h"
#include "diagnose/fix_package.h"

bool copy_fits(const Client *client, const char *name, const Library *library)
{
    if (library->problem || library->stub)
        return false;
    // A forward-compatible driver works on some GPUs only, so it is never proposed.
    if (library->family == DRIVER)
        return !contains(library->path, "/compat/");
    if (version_compare(version_in_name(name), library->version, 1) != 0)
        return false;
    return library->family != CUDNN ||
           (client_accepts_cuda(client, library->cuda) &&
            (client_accepts(client, library->release) ||
             (version_in_name(name).parts && version_in_name(name).major != client->cudnn.major)));
}

void add_search_evidence(Review *review, Finding *finding)
{
    if (review->process->search_cut_short)
        add_evidence(review, finding, "note",
                     "the search for other copies was cut short to save time");
}

static const Client *first_displeased(List clients, const char *name, const Library *library)
{
    EACH (Client, client, clients)
        if (!copy_fits(client, name, library))
            return client;
    return NULL;
}

bool fix_by_other_cudnn(Review *review, Finding *finding, const Load *front, const Client *client,
                        const char *loser)
{
    const char *name = path_name(front->name);
    List copies = inventory_copies(review->process, name, review->deadline);
    List neighbours = neighbours_of(review, client, front->library->version.major);
    const Copy *shown = NULL;
    // First only the copies that suit the neighbours too, then any.
    for (int pass = 0; pass < 2; pass++)
        EACH (Copy, other, copies) {
            const Client *displeased = first_displeased(neighbours, name, other->library);
            if (!same(path_name(other->path), name) || !copy_fits(client, name, other->library) ||
                other->library->release.parts < 2 || (pass == 0) != !displeased)
                continue;
            Want want = {front->requester, front->name, other, loser};
            shown = shown || other->library == front->library ? shown : other;
            if (!fix_one_library(review, finding, want, false))
                continue;
            if (other->library != front->library)
                add_unused_evidence(review, finding, want);
            if (displeased)
                set_fix(review, finding, finding->command,
                        "%s, for this program only: it would break %s, which needs cuDNN %s",
                        finding->fix, displeased->label, client_needs(review->arena, displeased));
            return true;
        }
    if (shown)
        add_unused_evidence(review, finding, (Want){front->requester, front->name, shown, loser});
    add_search_evidence(review, finding);
    return false;
}

// A copy that lacks the same symbol is no cure, nor is a driver unlike the kernel's module.
static bool copy_mends(Review *review, const Copy *other, const char *loser)
{
    if (other->library->family == DRIVER)
        return version_compare(other->library->version,
                               process_machine(review->process)->kernel_module, 3) == 0;
    EACH (Failure, failure, review->process->failures)
        if (failure->symbol && file_same(failure->file, loser) &&
            !file_defines(other->path, failure->symbol))
            return false;
    return true;
}

bool fix_by_other_copy(Review *review, Finding *finding, const Object *requester, const char *name,
                       const char *loser, bool rather_drop)
{
    const Client *client = process_client(review->process, requester);
    Want shown = {0};
    bool fixed = false;
    EACH (Copy, other, inventory_copies(review->process, name, review->deadline)) {
        Want want = {requester, name, other, loser};
        if (fixed || !same(path_name(other->path), path_name(name)) ||
            file_same(other->path, loser) || !copy_fits(client, name, other->library) ||
            !copy_mends(review, other, loser))
            continue;
        fixed = fix_one_library(review, finding, want, rather_drop);
        shown = fixed || !shown.copy ? want : shown;
    }
    if (shown.copy)
        add_unused_evidence(review, finding, shown);
    add_search_evidence(review, finding);
    return fixed;
}
