// The findings about the driver: absent, a stub, too old, unlike its module, or failing.
#include "base/path.h"
#include "base/strings.h"
#include "diagnose/fix_choice.h"
#include "diagnose/gravity.h"
#include "diagnose/statuses.h"
#include "diagnose/support.h"

#define ON_WINDOWS "on Windows; WSL2 takes its driver from there, and must not have one of its own"

static const Call *call_returning(const Process *process, int status)
{
    EACH (Call, call, process->calls)
        if (function_family(call->function) != CUDNN && call->result == status)
            return call;
    return NULL;
}

static const char *call_text(Review *review, const Call *call)
{
    return format(review->arena, "%s returned %s%s", call->function->name,
                  status_text(function_family(call->function), call->result).text,
                  call->by_smoke ? " in the smoke test" : "");
}

static const char *path_of(const Load *driver)
{
    return driver ? driver->library->path : NULL;
}

static void add_driver_evidence(Review *review, Finding *finding, const Load *driver,
                                const Call *call)
{
    if (driver)
        add_load_evidence(review, finding, driver);
    if (call)
        add_evidence(review, finding, "call", "%s", call_text(review, call));
}

static bool fix_by_other_driver(Review *review, Finding *finding, const Load *driver)
{
    return driver && driver->requester &&
           fix_by_other_copy(review, finding, driver->requester, driver->name, driver->object->path,
                             true);
}

// Looking for GPUs is normal on a machine that has none, until cuDNN is asked to start.
static Severity absence_severity(Review *review)
{
    Process *process = review->process;
    bool wanted =
        process_call(process, ROLE_CREATE, true) || process_call(process, ROLE_CREATE, false);
    return wanted || process_machine(process)->nvidia_hardware ? WARNING : NOTE;
}

static const char *how_to_get_a_driver(Review *review)
{
    const Machine *machine = process_machine(review->process);
    if (machine->container && !machine->nvidia_hardware && !machine->wsl)
        return "to use a GPU, start the container on a host that has one, with --gpus all";
    if (machine->container)
        return "start the container with its GPU: docker run --gpus all, or apptainer --nv";
    if (machine->wsl)
        return "install or update NVIDIA's driver " ON_WINDOWS;
    if (machine->nvidia_hardware)
        return "install NVIDIA's driver from your distribution, and check it with nvidia-smi";
    return "to use a GPU, run this on a machine that has one, with NVIDIA's driver";
}

static void check_missing(Review *review)
{
    Process *process = review->process;
    const Failure *failed = NULL;
    EACH (Failure, failure, process->failures)
        if (failure->family == DRIVER && failure_stands(process, failure)) {
            if (failure->kind != FAILURE_ABSENT)
                return;
            failed = failed ? failed : failure;
        }
    // cudart answers "driver too old" also when it found none.
    const Call *told = call_returning(process, CUDA_DRIVER_TOO_OLD);
    const Call *version = process_call(process, ROLE_DRIVER_VERSION, false);
    if (!failed && (!told || (version && version->value > 0)))
        return;
    const Client *client = process_client(process, process->loader.program);
    if (failed)
        EACH (Copy, other, inventory_copies(process, failed->name, review->deadline))
            if (copy_fits(client, failed->name, other->library))
                return;
    Severity severity = failed && !failed->opener ? ERROR : absence_severity(review);
    bool hardware = process_machine(process)->nvidia_hardware;
    Finding *finding = review_raise(
        review, (Claim){DRIVER_MISSING, severity, .candidate = !told && !has_given_up(process)},
        "NVIDIA's driver (libcuda.so.1) was not found, %s",
        hardware ? "although this machine has an NVIDIA GPU" : "and no NVIDIA GPU is in sight");
    if (finding)
        set_fix(review, finding, NULL, "%s", how_to_get_a_driver(review));
}

static bool check_stub(Review *review, const Load *driver)
{
    const Call *told = call_returning(review->process, CUDA_STUB);
    EACH (Load, load, review->process->loads)
        driver = load->library->stub ? load : driver;
    if (!told && !(driver && driver->library->stub))
        return false;
    Finding *finding = review_raise(review, (Claim){DRIVER_STUB, ERROR, .file = path_of(driver)},
                                    "the toolkit's stub was taken for the driver; it is only for "
                                    "linking, and every call to it fails");
    if (!finding)
        return true;
    add_driver_evidence(review, finding, driver, told);
    if (!fix_by_other_driver(review, finding, driver))
        set_fix(review, finding, NULL, "keep the stub's folder out of the loader's path, and %s",
                how_to_get_a_driver(review));
    return true;
}

// A driver library of Linux's own, in WSL2, hides the one that Windows provides.
static bool hides_wsl_driver(Review *review, const Load *driver)
{
    return driver && process_machine(review->process)->wsl &&
           !contains(driver->library->path, "/wsl/") && driver->library->version.parts;
}

static bool check_mismatch(Review *review, const Load *driver, const Call *failed)
{
    const Call *told = call_returning(review->process, CUDA_MODULE_DIFFERS);
    told = told ? told : call_returning(review->process, CUDA_COMPAT_UNSUPPORTED);
    if (!told && !failed)
        return false;
    const Machine *machine = process_machine(review->process);
    Version own = driver ? driver->library->version : (Version){0};
    bool hiding = hides_wsl_driver(review, driver);
    if (!told && !hiding)
        return false;
    const char *message = "the driver library does not match the kernel module";
    if (hiding)
        message =
            "a Linux driver library was loaded inside WSL2, where only the one from Windows works";
    else if (told->result == CUDA_COMPAT_UNSUPPORTED)
        message =
            "the driver library is newer than the kernel module, which this GPU does not allow";
    Finding *finding = review_raise(
        review, (Claim){DRIVER_MISMATCH, ERROR, .file = path_of(driver)}, "%s%s", message,
        own.parts && machine->kernel_module.parts
            ? format(review->arena, ": the library is %s, the module %s", own.text,
                     machine->kernel_module.text)
            : "");
    if (!finding)
        return true;
    add_driver_evidence(review, finding, driver, told ? told : failed);
    if (fix_by_other_driver(review, finding, driver))
        return true;
    if (hiding)
        set_fix(review, finding, NULL,
                "uninstall the Linux driver's packages, so that the one in "
                "/usr/lib/wsl/lib is used");
    else if (contains(path_of(driver), "/compat/"))
        set_fix(review, finding, NULL,
                "keep the compat folder out of the loader's path and of ld.so.conf");
    else
        set_fix(review, finding, NULL,
                "restart the machine (the host, for a container): an upgraded "
                "driver leaves the old module running until then");
    return true;
}

static bool check_too_old(Review *review, const Load *driver)
{
    Process *process = review->process;
    const Call *told = call_returning(process, CUDA_DRIVER_TOO_OLD);
    const Call *asked = process_call(process, ROLE_DRIVER_VERSION, false);
    Version runs = version_of_cuda(asked ? asked->value : 0);
    Version own = driver ? driver->library->version : (Version){0};
    Version cuda = {0};
    EACH (Load, load, process->loads)
        if (load->library->family == CUDART && load->library->version.major > cuda.major)
            cuda = version_shorten(load->library->version, 2);
    Version needed = driver_needed_for(cuda);
    told = told && (driver || runs.parts) ? told : call_returning(process, CUDA_PTX_TOO_NEW);
    bool predicted = runs.parts ? version_compare(runs, cuda, cuda.major >= 11 ? 1 : 2) < 0
                                : version_compare(own, needed, 3) < 0;
    if (!told && !predicted)
        return false;
    Arena *arena = review->arena;
    Finding *finding = review_raise(
        review, (Claim){DRIVER_TOO_OLD, told ? ERROR : WARNING, .file = path_of(driver)},
        "the driver%s%s%s is too old for %s%s", own.parts ? " " : "", own.text,
        runs.parts ? format(arena, " (for CUDA %s)", runs.text) : "",
        cuda.parts ? "CUDA " : "this program's CUDA", cuda.text);
    if (!finding)
        return told;
    add_driver_evidence(review, finding, driver, told);
    set_fix(review, finding, NULL,
            "upgrade the driver%s%s, or install a build of the program for %s",
            needed.parts && predicted ? format(arena, " to %s or newer", needed.text) : "",
            process_machine(process)->wsl ? " on Windows" : "",
            runs.parts && predicted        ? format(arena, "CUDA %d", runs.major)
            : cuda.major > 11 && predicted ? format(arena, "CUDA %d or older", cuda.major - 1)
                                           : "an older CUDA");
    return told;
}

static bool check_after_fork(Review *review, const Load *driver)
{
    const Process *process = review->process;
    const Call *told = call_returning(process, CUDA_NOT_INITIALIZED);
    told = told ? told : process_call(process, ROLE_CREATE, true);
    if (!process->parent_started_cuda || !told)
        return false;
    Finding *finding =
        review_raise(review, (Claim){CUDA_AFTER_FORK, ERROR, .file = path_of(driver)},
                     "CUDA can't work in this process, which was forked after its "
                     "parent had started CUDA");
    if (finding) {
        add_driver_evidence(review, finding, NULL, told);
        set_fix(review, finding, NULL,
                "start workers with spawn (multiprocessing.set_start_method(\"spawn\")), or fork "
                "before the first CUDA call");
    }
    return true;
}

static bool check_no_device(Review *review, const Load *driver)
{
    Process *process = review->process;
    const Call *told = call_returning(process, CUDA_NO_DEVICE);
    const Call *counted = process_call(process, ROLE_COUNT, false);
    if (!told && !(counted && counted->value == 0))
        return false;
    const char *visible = trimmed(review->arena, process->visible_devices);
    bool hidden =
        visible && (!*visible || *visible == '-' || is_one_of(visible, "none NoDevFiles void"));
    Finding *finding = review_raise(
        review,
        (Claim){NO_DEVICE, hidden ? NOTE : absence_severity(review), .file = path_of(driver)},
        "the driver sees no GPU%s",
        visible ? format(review->arena, ", %s CUDA_VISIBLE_DEVICES='%s'",
                         hidden ? "because of" : "with", visible)
                : "");
    if (!finding)
        return true;
    if (hidden)
        set_fix(review, finding, "unset CUDA_VISIBLE_DEVICES",
                "if the GPU was not hidden on purpose, show it");
    else
        set_fix(review, finding, NULL, "see whether `nvidia-smi -L` lists one%s%s",
                visible ? ", and whether the variable names it" : "",
                process_machine(process)->container ? "; a container needs --gpus all" : "");
    return true;
}

static void check_broken(Review *review, const Load *driver, const Call *failed)
{
    if (!failed)
        return;
    Finding *finding = review_raise(review, (Claim){DRIVER_BROKEN, ERROR, .file = path_of(driver)},
                                    "the driver could not start: %s", call_text(review, failed));
    if (!finding)
        return;
    add_driver_evidence(review, finding, driver, NULL);
    const Machine *machine = process_machine(review->process);
    if (failed->result == CUDA_UNKNOWN && !machine->wsl)
        set_fix(review, finding,
                machine->container ? NULL : "sudo rmmod nvidia_uvm && sudo modprobe nvidia_uvm",
                "this often follows a suspend; then stop whatever uses the GPU and reload the "
                "nvidia_uvm module on the host, or restart it");
    else if (failed->result == CUDA_NOT_READY)
        set_fix(review, finding, NULL,
                "check that nvidia-fabricmanager is running, in the driver's version");
    else if (failed->result == CUDA_BUSY)
        set_fix(review, finding, NULL,
                "another process may hold the GPU exclusively: see nvidia-smi");
    else
        set_fix(review, finding, NULL, "see what nvidia-smi and the kernel's log (dmesg) say");
}

// The first failure that is about the driver, not about how the program called it.
static const Call *failed_start(const Process *process)
{
    EACH (Call, call, process->calls) {
        Role role = call->function->role;
        bool starts =
            role == ROLE_INIT || (role == ROLE_COUNT && function_family(call->function) == CUDART);
        bool severe = call->result == CUDA_UNKNOWN || call->result == CUDA_NOT_READY ||
                      (call->result == CUDA_BUSY && has_cudnn_failed(process));
        if (starts ? call->result > 1 && call->result != CUDA_SHUTTING_DOWN
                   : severe && (role == ROLE_START || role == ROLE_SELECT))
            return call;
    }
    return NULL;
}

void check_driver(Review *review)
{
    Process *process = review->process;
    const Load *driver = process_first_load(process, DRIVER);
    const Call *failed = failed_start(process);
    if (!driver)
        check_missing(review);
    // The first of these that applies explains the failure.
    if (check_stub(review, driver) || check_after_fork(review, driver) ||
        check_mismatch(review, driver, failed) || check_too_old(review, driver) ||
        check_no_device(review, driver))
        return;
    if (failed && failed->result != CUDA_DRIVER_TOO_OLD)
        check_broken(review, driver, failed);
}
