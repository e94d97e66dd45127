// call-failed: the last cuDNN operation failed.
#include "diagnose/cuda/statuses.h"
#include "diagnose/rules/symptom.h"

const Explanation call_failed_explanation = {
    .summary = "A cuDNN operation failed, and none succeeded after it.",
    .severity = "error",
    .meaning = "Frameworks try algorithms that fail and then take another, so only a last failure "
               "is reported; and not even that if it is NOT_SUPPORTED or BAD_PARAM and the program "
               "ends well.",
    .cure = "Mend the cause, if one is named. Otherwise run with CUDA_LAUNCH_BLOCKING=1: the "
            "fault may be an earlier kernel's.",
    .example = "error[call-failed]: cudnnBackendExecute failed with "
               "CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH (1002)\n"
               "  cause   cudnn-mixed\n"
               "  fix     mend its cause, cudnn-mixed",
    .messages = "cuDNN failed with status\n"
                "CUDNN_STATUS_EXECUTION_FAILED\n"
                "CUDNN_STATUS_INTERNAL_ERROR\n"
                "CUDNN_STATUS_NOT_SUPPORTED",
};

// Frameworks try algorithms that fail, so only the last word counts, and a refusal only if the
// program then fails too.
static void check(Diagnosis *diagnosis)
{
    const Process *process = diagnosis->process;
    const Call *work = process->failed_work;
    bool program_failed = process->ending == ENDED_BADLY || process->ending == ABORTING;
    if (work && (cudnn_status_kind(work->result) != STATUS_DECLINED || program_failed))
        raise_failed_call(diagnosis, work, process->ending == STILL_RUNNING);
}

const Rule call_failed_rule = {
    .code = "call-failed",
    .flags = SYMPTOM | QUIET_WHILE_CANDIDATE,
    .check = check,
    .fix = fix_symptom,
};
