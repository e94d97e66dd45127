#include "shim/arrivals.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/failures.h"
#include "shim/events.h"
#include "shim/redirect.h"
#include "shim/watcher.h"

static bool is_lookup(const char *name)
{
    return same(name, "dlsym") || same(name, "dlvsym");
}

bool arrivals_may_matter(const struct link_map *map)
{
    Image image = image_of(map);
    return family_of(map->l_name) || image_function(&image, "cudnnCreate");
}

bool arrivals_is_plain(const struct link_map *map)
{
    Image image = image_of(map);
    Object object = {map->l_name, image_dynamic(watcher.process.scratch, &image), NULL};
    return !object_family(&object) && !image_function(&image, "cudnnCreate") &&
           !redirect_may_apply(&object, &image);
}

void arrivals_announce(Arrival arrival, bool inherited)
{
    Process *process = &watcher.process;
    if (!object_family(arrival.object))
        return;
    if (!inherited)
        watcher_wake();
    bool is_new;
    Load *load = process_add_load(process, arrival.object, arrival.requester, arrival.name,
                                  arrival.found_by, &is_new);
    if (is_new && watcher.awake)
        event_load(load, !inherited);
    if (arrival.requester && !arrival.object->parent)
        process_add_use(process, arrival.requester, load, arrival.name, arrival.requester);
}

// What only passes cuDNN's names on, as TensorFlow does, has to look the real ones up.
static bool holds_static_cudnn(const Mapped *mapped, const Image *image)
{
    if (object_family(mapped->object) == CUDNN || !image_function(image, "cudnnCreate"))
        return false;
    const Framework *framework = framework_of_file(mapped->object->path);
    return framework ? !framework->opens_cudnn : !image_imports(image, is_lookup);
}

void arrivals_connect(Mapped *mapped, const Object *opener, bool late)
{
    Process *process = &watcher.process;
    Image image = image_of(mapped->map);
    const char *name = path_name(mapped->object->path);
    process_add_links(process, mapped->object, opener);
    if (holds_static_cudnn(mapped, &image)) {
        watcher_wake();
        watcher_blind(format(process->scratch, "%s has its own copy of cuDNN linked in", name));
    }
    if (redirect_slots(mapped) && late)
        watcher_blind(format(process->scratch,
                             "%s was loaded unannounced, and ran unwatched for a time", name));
}

void arrivals_finish(void)
{
    failures_note_progress(&watcher.process);
}

void arrivals_depart(const Object *object)
{
    Load *load = process_load_of(&watcher.process, object);
    if (load)
        load->mapped = false;
}
