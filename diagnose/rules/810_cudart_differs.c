// cudart-differs: cuDNN was built with another minor of the CUDA that it runs with, which is
// harmless.
#include "base/strings.h"
#include "diagnose/rules/rule.h"

const Explanation cudart_differs_explanation = {
    .summary = "cuDNN was built with another minor of the same CUDA.",
    .severity = "note; only if the program itself asks cuDNN which CUDA it was built with",
    .meaning = "OpenCV warns of this, but it is harmless: from CUDA 11, one build of cuDNN works "
               "with every minor version of a CUDA.",
    .cure = "Nothing is needed. Do not downgrade CUDA or cuDNN over it.",
    .example = "note[cudart-differs]: cuDNN 8.1.0 was built with CUDA 11.2 and runs with 11.0, "
               "which is harmless\n"
               "  fix     none is needed: one cuDNN serves all of CUDA 11",
};

static void check_pair(Diagnosis *diagnosis, const Library *front, const Library *cudart)
{
    Version built = front->cuda;
    Version running = version_shorten(cudart->version, 2);
    if (built.major >= 11 && running.major == built.major &&
        version_compare(running, built, 2) != 0)
        diagnosis_raise(diagnosis, (FindingSpec){NOTE, front->path, cudart},
                        "cuDNN %s was built with CUDA %s and runs with %s, which is harmless",
                        version_text(&front->version), built.text, running.text);
}

// Only a program that asks can be alarmed by the answer, as OpenCV is.
static bool has_asked(const Process *process, const Load *front)
{
    EACH (Call, call, process->calls)
        if (call->function->role == ROLE_BUILT_FOR && same(call->library, front->library->path) &&
            family_of(call->caller) != CUDNN)
            return true;
    return false;
}

static void check(Diagnosis *diagnosis)
{
    EACH (Load, front, diagnosis->process->loads)
        if (is_cudnn_front(front->library->name) && has_asked(diagnosis->process, front))
            EACH (Load, load, diagnosis->process->loads)
                if (load->library->family == CUDART)
                    check_pair(diagnosis, front->library, load->library);
}

static Fix fix(const Process *process, Finding *finding, const void *subject)
{
    const Library *cudart = subject;
    finding_add_file(finding, cudart->path);
    return fix_saying(process->scratch, "none is needed: one cuDNN serves all of CUDA %d",
                      cudart->version.major);
}

const Rule cudart_differs_rule = {
    .code = "cudart-differs",
    .check = check,
    .fix = fix,
};
