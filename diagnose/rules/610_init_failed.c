// init-failed: cudnnCreate failed.
#include "diagnose/rules/symptom.h"

const Explanation init_failed_explanation = {
    .summary = "cudnnCreate failed.",
    .severity = "error",
    .meaning = "This is a symptom. Its `cause` names the finding behind it, where one was seen.",
    .cure = "Mend the cause. Without one, turn on cuDNN's own log with CUDNN_LOGLEVEL_DBG=1 and "
            "CUDNN_LOGDEST_DBG=stderr.",
    .messages = "Could not create cudnn handle\n"
                "cuDNN error: CUDNN_STATUS_NOT_INITIALIZED\n"
                "CUDNN failure 1: CUDNN_STATUS_NOT_INITIALIZED",
};

static void check(Diagnosis *diagnosis)
{
    EACH (Call, call, diagnosis->process->calls)
        if (call->function->role == ROLE_CREATE && call->result != 0)
            raise_failed_call(diagnosis, call, false);
}

const Rule init_failed_rule = {
    .code = "init-failed",
    .flags = SYMPTOM,
    .check = check,
    .fix = fix_symptom,
};
