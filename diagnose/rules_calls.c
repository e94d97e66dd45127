// init-failed, call-failed and smoke-failed: symptoms, each linked to its root where one is known.
#include "base/strings.h"
#include "diagnose/review.h"
#include "diagnose/statuses.h"

// An older minor or a second cuDNN does not by itself make a call fail, so neither is a cause.
static const char *cause_of_failure(Review *review, bool of_driver)
{
    Code root = CODE_COUNT;
    EACH (Finding, finding, review->process->findings) {
        Code code = code_of(finding->code);
        bool absence = code == DRIVER_MISSING || code == NO_DEVICE;
        bool about_driver = (code >= DRIVER_MISSING && code <= DRIVER_BROKEN) ||
                            code == DRIVER_STUB || family_of(list_first(finding->files)) == DRIVER;
        if (code <= CUDA_MAJOR_MISMATCH && code < root && !finding->candidate && !finding->aside &&
            (absence || finding->severity != NOTE) && (about_driver || !of_driver))
            root = code;
    }
    return root < CODE_COUNT ? code_name(root) : NULL;
}

static void complete(Review *review, Finding *finding, const Call *call)
{
    const Smoke *smoke = review->process->smoke;
    if (call && call->caller) {
        add_file(review, finding, call->caller);
        add_evidence(review, finding, "called", "by %s", call->caller);
    }
    if (call && smoke && smoke->free_bytes >= 0)
        add_evidence(review, finding, "memory", "%lld MiB were free on the GPU",
                     smoke->free_bytes >> 20);
    if (finding->cause)
        set_fix(review, finding, NULL, "see %s, above", finding->cause);
    else
        set_fix(review, finding, NULL,
                "no cause was seen; cuDNN says more with CUDNN_LOGLEVEL_DBG=1 (before 9: "
                "CUDNN_LOGERR_DBG=1) and CUDNN_LOGDEST_DBG=stderr");
}

static void check_call(Review *review, Code code, const Call *call, bool candidate)
{
    Finding *finding = review_raise(
        review, (Claim){code, ERROR, call->library, cause_of_failure(review, false), candidate},
        "%s failed with %s", call->function->name, status_text(CUDNN, call->result).text);
    if (finding)
        complete(review, finding, call);
}

void check_calls(Review *review)
{
    const Process *process = review->process;
    EACH (Call, call, process->calls)
        if (call->function->role == ROLE_CREATE && call->result != 0)
            check_call(review, INIT_FAILED, call, false);

    // Frameworks try algorithms that fail, so only the last word counts, and a refusal only if
    // the program then fails too.
    const Call *work = process->failed_work;
    bool running = process->ending == STILL_RUNNING;
    if (work &&
        (cudnn_status_kind(work->result) != STATUS_DECLINED || process->ending >= ENDED_BADLY))
        check_call(review, CALL_FAILED, work, running);

    const Smoke *smoke = process->smoke;
    if (smoke && smoke->result == SMOKE_FAILED_TEST) {
        Finding *finding = review_raise(
            review,
            (Claim){SMOKE_FAILED, ERROR, smoke->library,
                    cause_of_failure(review, is_one_of(smoke->stage, "driver context")), false},
            "the %s", smoke_line(review->arena, smoke));
        if (finding)
            complete(review, finding, NULL);
    }
}
