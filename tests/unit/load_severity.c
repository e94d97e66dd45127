// The ladder that sets a failed load's severity, rung by rung.
#include "diagnose/process/load_severity.h"
#include "facts.h"

#define TENSORFLOW "/nowhere/site-packages/tensorflow/libtensorflow_framework.so"

// One letter for each way of ending: still running, well, badly, and by abort.
static void assert_severities(const Failure *failure, const char *expected)
{
    char got[] = "....";
    for (Ending ending = STILL_RUNNING; ending <= ABORTING; ending++)
        got[ending] = *severity_name(load_severity(process, failure, ending));
    assert_string_equal(got, expected);
}

static const Failure *fail_as(Failure failure)
{
    process_add_failure(process, failure);
    return process->failures.items[process->failures.count - 1];
}

TEST(what_the_loader_refuses_at_the_start_is_an_error_even_without_a_gpu)
{
    begin(WITHOUT_GPU, "");
    assert_severities(fail_as((Failure){FAILURE_ABSENT, "libnccl.so.2", PROGRAM}), "eeee");
}

TEST(what_a_framework_merely_tries_is_a_note_even_at_an_abort)
{
    begin(WITH_GPU, "");
    assert_severities(miss(object(TENSORFLOW), "libnvinfer.so.8"), "nnnn");
}

TEST(an_essential_library_is_an_error_wherever_there_is_a_gpu)
{
    begin(WITH_GPU, "");
    assert_severities(miss(PROGRAM, "libcudnn.so.9"), "eeee");
    begin(WITHOUT_GPU, "");
    load("libcuda.so.1", "580.65.06");
    assert_severities(miss(PROGRAM, "libcublas.so.12"), "eeee");
}

TEST(without_a_gpu_it_is_a_note_once_the_program_carries_on)
{
    begin(WITHOUT_GPU, "");
    const Failure *failure = miss(PROGRAM, "libcudnn.so.9");
    assert_severities(failure, "enee");
    process_note_progress(process);
    assert_severities(failure, "nnnn");
    assert_severities(miss(object(TENSORFLOW), "libcudnn.so.8"), "nnne");
}

TEST(an_extra_is_a_note_unless_something_is_linked_to_it_or_it_is_damaged)
{
    begin(WITH_GPU, "");
    assert_severities(miss(PROGRAM, "libnccl.so.2"), "enee");
    const Object *plugin = object("/nowhere/plugin.so");
    assert_severities(
        fail_as((Failure){FAILURE_ABSENT, "libnccl.so.2", plugin, PROGRAM, "plugin.so"}), "eeee");
    assert_severities(
        fail_as((Failure){FAILURE_UNUSABLE, "libnccl.so.2", PROGRAM, PROGRAM, "libnccl.so.2"}),
        "eeee");
}

TEST(a_damaged_driver_is_an_error_where_an_absent_one_is_a_note)
{
    begin(WITHOUT_GPU, "");
    assert_severities(miss(PROGRAM, "libcuda.so.1"), "enee");
    assert_severities(
        fail_as((Failure){FAILURE_UNUSABLE, "libcuda.so.1", PROGRAM, PROGRAM, "libcuda.so.1"}),
        "eeee");
}

TEST(cudnn_needs_its_core_and_other_parts_only_if_it_fails)
{
    begin(WITH_GPU, "");
    const Object *front = object("/nowhere/libcudnn.so.9");
    assert_severities(miss(front, "libcudnn_graph.so.9"), "eeee");
    const Failure *part = miss(front, "libcudnn_cnn.so.9");
    assert_severities(part, "enee");
    call("cudnnCreate", 1008, -1);
    assert_severities(part, "eeee");
}

TEST(trying_a_second_major_is_only_looking)
{
    begin(WITH_GPU, "");
    load("libcudnn.so.8", "8.9.7");
    assert_severities(miss(PROGRAM, "libcudnn.so.7"), "enee");
}

TEST(tensorrt_is_a_note_once_the_gpu_is_used_without_it)
{
    begin(WITH_GPU, "");
    const Failure *failure = miss(PROGRAM, "libnvinfer.so.10");
    assert_severities(failure, "eeee");
    call("cuLaunchKernel", 0, -1);
    assert_severities(failure, "enee");
}

TEST(of_several_probes_one_stands_and_only_once_the_program_gives_up)
{
    begin(WITH_GPU, "");
    const Failure *first = miss(PROGRAM, "libcudnn.so.9.1.0");
    const Failure *second = miss(PROGRAM, "libcudnn.so.9.1");
    assert_false(failure_stands(process, first));
    process_end(process, ENDED_BADLY);
    assert_true(failure_stands(process, first));
    assert_false(failure_stands(process, second));
    const Failure *plain = miss(PROGRAM, "libcudnn.so.9");
    assert_true(failure_stands(process, plain));
    assert_false(failure_stands(process, first));
    load("libcudnn.so.9", "9.1.0");
    assert_false(failure_stands(process, plain));
}

TEST(what_nvidia_tries_on_the_chance_stands_only_if_cudnn_then_fails)
{
    begin(WITH_GPU, "");
    const Failure *failure = miss(object("/nowhere/libcudnn.so.9"), "libnvrtc.so.12");
    call("cuInit", 0, -1);
    assert_false(failure_stands(process, failure));
    call("cudnnCreate", 4000, -1);
    assert_true(failure_stands(process, failure));
}
