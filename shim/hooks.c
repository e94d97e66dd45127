// Everything that the library exports. No CUDA name is among it: that would fool programs that
// test for a symbol, and collide with the stubs that TensorFlow exports.
#include "shim/ending.h"
#include "shim/linkmap.h"
#include "shim/lookups.h"
#include "shim/next.h"
#include "shim/requests.h"
#include "shim/thunks.h"
#include "shim/watcher.h"

#include <dlfcn.h>

#define EXPORT __attribute__((visibility("default")))

// What a stub's C half returns: where to jump, or if that is NULL, what to return.
typedef struct Answer {
    void *jump;
    void *value;
} Answer;

Answer hook_dlopen(const char *name, int flags, void *unused, uintptr_t caller);
Answer hook_dlmopen(Lmid_t space, const char *name, int flags, uintptr_t caller);
Answer hook_dlsym(void *handle, const char *name, void *unused, uintptr_t caller);
Answer hook_dlvsym(void *handle, const char *name, const char *version, uintptr_t caller);
Answer hook_abort(void);
Answer hook_gmon_start(void);

static Answer pass_on(Next which)
{
    return (Answer){next(which), NULL};
}

static void before_open(const char *name, int flags, uintptr_t caller)
{
    ending_prepare();
    requests_settle();
    if (name && *name && !(flags & RTLD_NOLOAD))
        requests_begin(name, flags, caller);
}

Answer hook_dlopen(const char *name, int flags, void *unused, uintptr_t caller)
{
    (void)unused;
    if (watcher_is_on())
        before_open(name, flags, caller);
    return pass_on(NEXT_DLOPEN);
}

Answer hook_dlmopen(Lmid_t space, const char *name, int flags, uintptr_t caller)
{
    if (watcher_is_on()) {
        before_open(space == LM_ID_BASE ? name : NULL, flags, caller);
        if (space != LM_ID_BASE && name)
            requests_new_namespace(name, caller);
    }
    return pass_on(NEXT_DLMOPEN);
}

static Answer look_up(Next which, void *handle, const char *name, const char *version,
                      uintptr_t caller)
{
    // Allocators look up RTLD_NEXT from inside ld.so, in the middle of a load.
    if (request_is_open && handle != RTLD_NEXT && handle != RTLD_DEFAULT)
        requests_settle();
    if (name && name[0] == 'd' && name[1] == 'l')
        return lookups_hook(handle, name, version, caller)
                   ? (Answer){NULL, hook_address(next_named(name))}
                   : pass_on(which);
    const Function *function = name ? function_named(name) : NULL;
    void *answer = function && watcher_is_on()
                       ? lookups_answer((Lookup){handle, function, version, caller})
                       : NULL;
    return answer ? (Answer){NULL, answer} : pass_on(which);
}

Answer hook_dlsym(void *handle, const char *name, void *unused, uintptr_t caller)
{
    (void)unused;
    return look_up(NEXT_DLSYM, handle, name, NULL, caller);
}

Answer hook_dlvsym(void *handle, const char *name, const char *version, uintptr_t caller)
{
    return look_up(NEXT_DLVSYM, handle, name, version, caller);
}

Answer hook_abort(void)
{
    if (linkmap_is_active())
        ending_at_abort();
    return pass_on(NEXT_ABORT);
}

// Nearly every object's _init calls this weak symbol, after relocation and before its
// constructors, which makes it the announcement of each load.
Answer hook_gmon_start(void)
{
    if (watcher_is_on())
        requests_see_object();
    return pass_on(NEXT_GMON_START);
}

// A program built with -pg takes __gmon_start__ for itself.
__attribute__((constructor)) static void start_at_the_latest(void)
{
    if (watcher_is_on() && linkmap_is_active())
        ending_prepare();
}

EXPORT char *dlerror(void)
{
    char *(*next_dlerror)(void) = next(NEXT_DLERROR);
    char *error = next_dlerror ? next_dlerror() : NULL;
    if (error && request_is_open)
        requests_see_error(error);
    return error;
}

static void catch_up(void *unused)
{
    (void)unused;
    linkmap_sync(NULL, true);
}

EXPORT int dlclose(void *handle)
{
    int (*next_dlclose)(void *) = next(NEXT_DLCLOSE);
    requests_settle();
    linkmap_closing(+1);
    int result = next_dlclose ? next_dlclose(handle) : -1;
    if (result == 0 && linkmap_is_active())
        section_run_with_loader(catch_up, NULL);
    linkmap_closing(-1);
    return result;
}

// Programs find a library's folder by asking where one of its functions lies.
static const void *behind_thunk(const void *address)
{
    const Binding *binding = thunk_binding((uintptr_t)address);
    return binding && thunk_address(binding) == (uintptr_t)address ? (const void *)binding->target
                                                                   : address;
}

EXPORT int dladdr(const void *address, Dl_info *info)
{
    int (*next_dladdr)(const void *, Dl_info *) = next(NEXT_DLADDR);
    return next_dladdr ? next_dladdr(behind_thunk(address), info) : 0;
}

EXPORT int dladdr1(const void *address, Dl_info *info, void **extra_info, int flags)
{
    int (*next_dladdr1)(const void *, Dl_info *, void **, int) = next(NEXT_DLADDR1);
    return next_dladdr1 ? next_dladdr1(behind_thunk(address), info, extra_info, flags) : 0;
}

// gcc's AddressSanitizer refuses to start behind any preload, lest that replace malloc. This one
// does not. A program's own options come first in the search, and so still win.
EXPORT const char *__asan_default_options(void);
EXPORT const char *__asan_default_options(void)
{
    return "verify_asan_link_order=0";
}
