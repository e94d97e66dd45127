// no-device: the driver starts, and sees no GPU.
#include "base/strings.h"
#include "diagnose/cuda/statuses.h"
#include "diagnose/rules/driver_facts.h"

const Explanation no_device_explanation = {
    .summary = "The driver sees no GPU.",
    .severity = "note; a warning if the machine has an NVIDIA GPU or cudnnCreate is called, "
                "unless the GPU was hidden on purpose",
    .meaning = "CUDA_VISIBLE_DEVICES hides every GPU or names one that is not there, or the "
               "container or the scheduler gave the job none.",
    .cure = "Compare `nvidia-smi -L` with CUDA_VISIBLE_DEVICES, and ask the scheduler for a GPU.",
    .messages = "no CUDA-capable device is detected",
};

static bool is_hidden_on_purpose(const Process *process)
{
    const char *visible = trimmed(process->scratch, process->visible_devices);
    return visible && (!*visible || *visible == '-' || is_one_of(visible, "none NoDevFiles void"));
}

static void check(Diagnosis *diagnosis)
{
    const Process *process = diagnosis->process;
    const Call *counted = process_call(process, ROLE_COUNT, false);
    if (!call_returning(process, CUDA_NO_DEVICE) && !(counted && counted->value == 0))
        return;
    const char *visible = trimmed(diagnosis->arena, process->visible_devices);
    bool hidden = is_hidden_on_purpose(process);
    diagnosis_raise(diagnosis,
                    (FindingSpec){hidden ? NOTE : absence_severity(process), driver_path(process)},
                    "the driver sees no GPU%s",
                    visible ? format(diagnosis->arena, ", %s CUDA_VISIBLE_DEVICES='%s'",
                                     hidden ? "because of" : "with", visible)
                            : "");
}

static Fix fix(const Process *process, Finding *finding, const void *subject)
{
    (void)finding, (void)subject;
    if (!is_hidden_on_purpose(process))
        return fix_saying(process->scratch, "see whether `nvidia-smi -L` lists one%s%s",
                          process->visible_devices ? ", and whether the variable names it" : "",
                          process_machine(process)->container ? "; a container needs --gpus all"
                                                              : "");
    Fix show = {"if the GPU was not hidden on purpose, show it"};
    fix_add_variable(process->scratch, &show, (VariableChange){"CUDA_VISIBLE_DEVICES", NULL});
    return show;
}

const Rule no_device_rule = {
    .code = "no-device",
    .flags = ABOUT_DRIVER | CAUSES_FAILURES | MEANS_NO_GPU | EXPLAINS_DRIVER_FAILURE,
    .check = check,
    .fix = fix,
};
