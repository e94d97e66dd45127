// Decides whether a failed load is worth a word, and whether a note or an error.
#include "diagnose/process/load_severity.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/process/cudnn_state.h"

static bool has_loaded_stem(const Process *process, const char *name)
{
    EACH (Load, load, process->loads)
        if (same_stem(load->library->name, name) &&
            version_compare(version_in_name(name), load->library->version, 1) == 0)
            return true;
    return false;
}

// NVIDIA's libraries look for each other on the chance, and for parts that only some installs have.
static bool is_nvidia_trying(const Failure *failure)
{
    const Family *family = object_family(failure->needer);
    return failure->direct && family && failure->kind == FAILURE_ABSENT &&
           !is_cudnn_front(failure->name) && failure->family != DRIVER;
}

// TensorRT opens it only to build an engine, and can't without.
static bool is_builder_resource(const Failure *failure)
{
    return starts_with(stem_of(failure->name).text, "libnvinfer_builder_resource");
}

// The parts that hold the front's functions. The others add engines, and may be left out.
static bool is_vital_part(const Failure *failure)
{
    return is_one_of(stem_of(failure->name).text,
                     "libcudnn_graph libcudnn_ops* libcudnn_cnn* libcudnn_adv*");
}

// Programs try plugins that don't fit, so only the last thing that a failing one did counts, or the
// way to the GPU of a framework that does without.
static bool has_cost_the_job(const Process *process, const Failure *failure, Ending ending)
{
    const Framework *framework = framework_of_file(failure->needer->path);
    bool fell_back = framework && framework->carries_on && !process->gpu_used &&
                     contains(path_name(failure->needer->path), "cuda") &&
                     process_machine(process)->nvidia_hardware;
    return fell_back || (ending != ENDED_WELL && !failure->moved_on);
}

bool failure_stands(const Process *process, const Failure *failure)
{
    if (failure->recovered)
        return false;
    if (failure->besides_cuda)
        return has_cost_the_job(process, failure, process->ending);
    // Many programs ask for NVML on the chance, so it counts only where nothing else explains.
    if (is_driver_extra(failure->family) && failure->direct &&
        (!process->started_cuda || process->gpu_used || !has_given_up(process) ||
         process_machine(process)->jetson))
        return false;
    bool vague = failure->probe || (failure->direct && !version_in_name(failure->name).parts);
    if (vague && failure->kind == FAILURE_ABSENT && has_loaded_stem(process, failure->name))
        return false;
    if (failure->probe) {
        // Of several names for one library, the plainest stands for them all.
        bool earlier = true;
        EACH (Failure, other, process->failures) {
            earlier &= other != failure;
            if (other != failure && !other->recovered && same_stem(other->name, failure->name) &&
                (!other->probe || earlier))
                return false;
        }
        if (!has_given_up(process))
            return false;
    }
    if (!is_nvidia_trying(failure) || is_vital_part(failure) || is_builder_resource(failure))
        return true;
    // It matters only if cuDNN then fails, and not if the lack of a driver or a mix of releases
    // explains that.
    bool failed = process->ending == ABORTING ||
                  (has_cudnn_failed(process) && process_call(process, ROLE_INIT, false));
    return failed && object_family(failure->needer) == CUDNN && !failure->moved_on &&
           !is_cudnn_mixed(process);
}

static bool could_use_gpu(const Process *process)
{
    const Machine *machine = process_machine(process);
    return machine->nvidia_hardware || process_first_load(process, DRIVER) ||
           driver_found(process->scratch, &process->loader);
}

// A program that has one major and also tries another, and then ends well, was only looking.
static bool has_other_major(const Process *process, const Failure *failure)
{
    EACH (Use, use, process->uses)
        if (failure->direct && use->user == failure->opener && same_stem(use->name, failure->name))
            return true;
    return false;
}

// The same framework has got its CUDA by another file.
static bool has_fallen_back(const Process *process, const Failure *failure)
{
    const Framework *framework = framework_of_file(failure->needer->path);
    EACH (Use, use, process->uses)
        if (framework && failure->moved_on && framework_of_file(use->user_path) == framework)
            return true;
    return false;
}

static Severity severity_of(const Process *process, const Failure *failure, Ending ending,
                            bool as_if_gpu)
{
    const Framework *framework = framework_of_file(
        cache_real_path(process->files, failure->opener ? failure->opener : failure->needer));
    const Family *family = failure->family;
    bool absent = failure->kind == FAILURE_ABSENT;
    bool refused_at_start = !failure->opener;
    if (refused_at_start)
        return ERROR;
    if (failure->besides_cuda)
        return has_cost_the_job(process, failure, ending) ? ERROR : NOTE;
    bool optional =
        framework && family && failure->direct && is_one_of(family->name, framework->optional);
    if (optional)
        return NOTE;
    bool aborted_over_it = ending == ABORTING && !failure->moved_on;
    if (aborted_over_it)
        return ERROR;
    if (is_builder_resource(failure))
        return ending == ENDED_WELL && process->gpu_used ? NOTE : ERROR;
    if (is_driver_extra(family) && failure->direct) {
        bool needs_it =
            framework ? framework->needs_nvml : ending != ENDED_WELL && !failure->moved_on;
        return needs_it ? ERROR : NOTE;
    }
    if (is_vital_part(failure) || is_nvidia_trying(failure)) {
        bool did_without = ending == ENDED_WELL && !has_cudnn_failed(process);
        return did_without && !is_cudnn_core(failure->name) ? NOTE : ERROR;
    }
    bool carried_on =
        ending == ENDED_WELL || failure->moved_on || (framework && framework->carries_on);
    if (!carried_on || (family == DRIVER && !absent))
        return ERROR;
    if (!(as_if_gpu || could_use_gpu(process)) || has_other_major(process, failure))
        return NOTE;
    // A provider for TensorRT is loaded only on request, where a bare name may be a mere probe.
    if (family == TENSORRT && !failure->direct &&
        (process->gpu_used || has_fallen_back(process, failure)))
        return WARNING;
    if (family == TENSORRT)
        return process->gpu_used ? NOTE : ERROR;
    bool only_an_extra = failure->direct && absent && family && !(family->traits & ESSENTIAL);
    return only_an_extra ? NOTE : ERROR;
}

Severity load_severity(const Process *process, const Failure *failure, Ending ending)
{
    return severity_of(process, failure, ending, false);
}

bool failure_keeps_off_gpu(const Process *process, const Failure *failure)
{
    return severity_of(process, failure, ENDED_WELL, true) == ERROR;
}

bool failure_is_final(const Process *process, const Failure *failure)
{
    const Framework *framework = framework_of_file(failure->opener ? failure->opener->path : NULL);
    // What the lack of TensorRT costs shows only when the program goes on to CUDA.
    bool may_fall_back =
        !failure->direct &&
        contains(path_name(failure->request ? failure->request : ""), "tensorrt") &&
        !has_fallen_back(process, failure);
    if (!framework || !failure->family || failure->foreseen || failure->probe || may_fall_back)
        return false;
    return (failure->direct ? is_one_of(failure->family->name, framework->tries_once)
                            : framework->tries_plugins_once) &&
           load_severity(process, failure, ENDED_WELL) != NOTE;
}
