// driver-too-old: the driver can't run the CUDA that the program brings.
#include "base/strings.h"
#include "diagnose/cuda/encodings.h"
#include "diagnose/cuda/statuses.h"
#include "diagnose/cuda/support.h"
#include "diagnose/fixes/swap.h"
#include "diagnose/process/attribution.h"
#include "diagnose/rules/driver_facts.h"

const Explanation driver_too_old_explanation = {
    .summary = "The driver can't run this CUDA.",
    .severity = "warning when a table predicts it; an error once a call fails",
    .meaning = "CUDA 11 needs driver 450, CUDA 12 needs 525 and CUDA 13 needs 580. Within a major "
               "an older driver will do, except that it can't compile newer PTX.",
    .cure = "Upgrade the driver, or install the framework's build for the older CUDA.",
    .messages = "CUDA driver version is insufficient for CUDA runtime version\n"
                "The NVIDIA driver on your system is too old",
};

typedef struct Shortfall {
    Version driver; // its release
    Version runs;   // the CUDA that it says it runs
    Version cuda;   // the newest in the process
    bool by_table;  // those numbers show it
    const Call *told;
    const Load *cudart; // of that CUDA
} Shortfall;

static Shortfall shortfall_of(const Process *process)
{
    const Load *driver = process_first_load(process, DRIVER);
    const Call *asked = process_call(process, ROLE_DRIVER_VERSION, false);
    Shortfall gap = {driver ? driver->library->version : (Version){0},
                     version_of_cuda(asked ? asked->value : 0)};
    EACH (Load, load, process->loads)
        if (load->library->family == CUDART && load->library->version.major > gap.cuda.major) {
            gap.cuda = version_shorten(load->library->version, 2);
            gap.cudart = load;
        }
    gap.by_table = gap.runs.parts ? version_compare(gap.runs, cuda_abi(gap.cuda), 2) < 0
                                  : version_compare(gap.driver, driver_needed_for(gap.cuda), 3) < 0;
    // cudart gives that status also when there is no driver at all.
    gap.told = driver || gap.runs.parts ? call_returning(process, CUDA_DRIVER_TOO_OLD) : NULL;
    gap.told = gap.told ? gap.told : call_returning(process, CUDA_PTX_TOO_NEW);
    return gap;
}

static void check(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    Shortfall gap = shortfall_of(diagnosis->process);
    if (!gap.told && !gap.by_table)
        return;
    const CudaUser *user = user_of_load(diagnosis->process, gap.cudart);
    const Package *package = user ? user->package : NULL;
    FindingSpec spec = {gap.told ? ERROR : WARNING, driver_path(diagnosis->process),
                        CLONE(arena, gap), .only_foreseen = !gap.told, .package = package};
    diagnosis_raise(diagnosis, spec, "the driver%s%s%s is too old for %s%s%s",
                    gap.driver.parts ? " " : "", gap.driver.text,
                    gap.runs.parts ? format(arena, " (for CUDA %s)", gap.runs.text) : "",
                    gap.cuda.parts ? "CUDA " : "this program's CUDA", gap.cuda.text,
                    package ? format(arena, ", which %s is built for", user->label) : "");
}

static Fix fix(const Process *process, Finding *finding, const void *subject)
{
    Arena *arena = process->scratch;
    const Shortfall *gap = subject;
    Version needed = driver_needed_for(gap->cuda);
    const CudaUser *user = user_of_load(process, gap->cudart);
    add_driver_evidence(process, finding, process_first_load(process, DRIVER), gap->told);
    Fix other = gap->by_table
                    ? fix_runnable_build(process, user ? user : &(CudaUser){"the program"}, NULL)
                    : (Fix){"install a build of the program for an older CUDA"};
    other.text =
        format(arena, "upgrade the driver%s%s, or %s",
               needed.parts && gap->by_table ? format(arena, " to %s or newer", needed.text) : "",
               process_machine(process)->wsl ? " on Windows" : "", other.text);
    return other;
}

const Rule driver_too_old_rule = {
    .code = "driver-too-old",
    .flags = ABOUT_DRIVER | CAUSES_FAILURES | EXPLAINS_DRIVER_FAILURE,
    .check = check,
    .fix = fix,
};
