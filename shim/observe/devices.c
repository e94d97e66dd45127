// Reads GPUs' numbers, names and capabilities from the arguments of the program's calls.
#include "shim/observe/devices.h"

#include "base/strings.h"
#include "shim/observe/watcher.h"

// The two attributes have these numbers in cuda.h and in driver_types.h.
enum { MOST_DEVICES = 64, CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76 };
enum { UNNAMED, NAMING, NAMED };

static struct Device {
    atomic_int major, minor_plus_one, naming;
    char name[84];
} devices[MOST_DEVICES];

static _Atomic uint64_t opened;
static THREAD_LOCAL int selected_plus_one;

static void observe_name(struct Device *device, const Frame *frame)
{
    // cuDeviceGetName is given a length; cudaDeviceProp starts with 256 bytes of name.
    bool sized = function_family(frame->binding->function) == DRIVER;
    size_t room = sized ? (size_t)(int)frame->arguments[1] : sizeof device->name;
    const char *name = (const char *)frame->arguments[0];
    int expected = UNNAMED;
    if (device->naming != UNNAMED ||
        !atomic_compare_exchange_strong(&device->naming, &expected, NAMING))
        return;
    memcpy(device->name, name,
           strnlen(name, room < sizeof device->name ? room : sizeof device->name - 1));
    device->naming = NAMED;
}

void devices_observe(const Frame *frame)
{
    const Function *function = frame->binding->function;
    unsigned index = (unsigned)frame->arguments[function->argument];
    if (index >= MOST_DEVICES)
        return;
    if (function->role == ROLE_SELECT) {
        selected_plus_one = (int)index + 1;
        if (!(atomic_load_explicit(&opened, memory_order_relaxed) >> index & 1))
            opened |= (uint64_t)1 << index;
    } else if (!frame->arguments[0]) {
        return;
    } else if (function->role == ROLE_NAME) {
        observe_name(&devices[index], frame);
    } else if ((int)frame->arguments[1] == CAPABILITY_MAJOR && !devices[index].major) {
        devices[index].major = *(const int *)frame->arguments[0];
    } else if ((int)frame->arguments[1] == CAPABILITY_MINOR && !devices[index].minor_plus_one) {
        devices[index].minor_plus_one = *(const int *)frame->arguments[0] + 1;
    }
}

static Gpu describe(int index)
{
    const struct Device *device = &devices[index];
    const Gpu *asked = &watcher.process.gpu;
    Gpu gpu = asked->index == index ? *asked : (Gpu){.index = index};
    if (device->naming == NAMED && *device->name)
        gpu.name = device->name;
    if (device->major > 0 && device->major < 100 && device->minor_plus_one)
        gpu.capability = device->major * 10 + device->minor_plus_one - 1;
    return gpu;
}

Gpu devices_current(void)
{
    uint64_t all = opened;
    return describe(selected_plus_one ? selected_plus_one - 1 : all ? __builtin_ctzll(all) : 0);
}

List devices_opened(Arena *arena)
{
    List gpus = {0};
    // A program that never chooses gets GPU 0.
    for (uint64_t rest = opened ? opened : 1; rest; rest &= rest - 1) {
        Gpu gpu = describe(__builtin_ctzll(rest));
        list_add(arena, &gpus, arena_clone(arena, &gpu, sizeof gpu));
    }
    return gpus;
}
