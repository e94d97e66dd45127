// `cudnnwatch doctor`: lists what is installed, and predicts what would be bound.
#include "base/path.h"
#include "base/strings.h"
#include "cli/commands/command.h"
#include "cli/formats/output.h"
#include "cli/predict/predict.h"
#include "cli/support/python.h"
#include "cli/support/status.h"
#include "diagnose/process/surroundings.h"
#include "diagnose/rules/job_rules.h"

// No job is waiting, so a slow disk gets longer than the watcher gives it.
#define PATIENCE 10.0

typedef struct Doctor {
    Job job;
    const Options *options;
    const char *program;
    List listed, tested; // paths
} Doctor;

static void list_installed(Doctor *doctor, Process *process)
{
    Job *job = &doctor->job;
    cache_start_clock(process->files, PATIENCE);
    EACH (char, name, split(job->arena, "libcuda.so libcudart.so libcudnn.so", " "))
        EACH (Copy, found, copies_of(process, name)) {
            const Library *library = found->library;
            if (list_has_string(doctor->listed, library->path))
                continue;
            list_add(job->arena, &doctor->listed, library->path);
            Installed installed = {library->path, library->family->name,
                                   library->release.parts ? library->release.text : NULL,
                                   package_label(job->arena, owner_of(process, library)),
                                   library->stub ? "is a stub, for linking only"
                                                 : library->problem};
            list_add(job->arena, &job->installed,
                     arena_clone(job->arena, &installed, sizeof installed));
            bool comparable = library->family == CUDNN && library->release.parts >= 3;
            const Finding *finding = comparable ? header_mismatch(job->arena, library) : NULL;
            if (finding)
                job_add_finding(job, job->arena, NULL, finding);
        }
    if (process->files->copies.cut_short)
        list_add_string(job->arena, &job->gaps, "the search for installed copies was cut short");
}

static void add_need(Job *job, const CudaUser *user)
{
    Need need = {user->label, user->cudnn.parts ? user_needs(job->arena, user) : NULL,
                 user->cuda.parts ? user->cuda.text : NULL, user->basis};
    list_add(job->arena, &job->needs, arena_clone(job->arena, &need, sizeof need));
}

static void examine(Doctor *doctor, Process *process, const char *name)
{
    predict_first_use(process);
    list_installed(doctor, process);
    const Load *cudnn = process_first_load(process, CUDNN);
    if (cudnn && doctor->options->settings.smoke != SMOKE_OFF &&
        !list_has_string(doctor->tested, cudnn->library->path)) {
        list_add(doctor->job.arena, &doctor->tested, cudnn->library->path);
        predict_smoke(process, &doctor->job, doctor->options->seconds);
    }
    predict_conclude(process, &doctor->job, name);
}

static Process *start(const Doctor *doctor)
{
    Process *process =
        predict_process(doctor->job.arena, &doctor->options->settings, environ, doctor->program);
    if (!process)
        fail("can't read %s", doctor->program);
    predict_start(process);
    return process;
}

// Returns whether any uses CUDA.
static bool examine_frameworks(Doctor *doctor)
{
    bool any = false;
    const Process *interpreter = start(doctor);
    cache_start_clock(interpreter->files, PATIENCE);
    EACH (CudaUser, user, users_around(interpreter)) {
        Process *process = start(doctor);
        bool uses_cuda = user->framework && predict_framework(process, user);
        // Its files may tell more than its metadata.
        EACH (Use, use, process->uses)
            if (use->load->library->family == CUDNN &&
                framework_of_file(use->user_path) == user->framework)
                user = (CudaUser *)cache_user(process->files, use->user);
        add_need(&doctor->job, user);
        if (uses_cuda || process->cpu_builds.count)
            examine(doctor, process, user->label);
        any |= uses_cuda;
    }
    return any;
}

static void examine_program(Doctor *doctor)
{
    Process *process = start(doctor);
    bool linked = process->loads.count || process->failures.count;
    List named = {0};
    EACH (Use, use, process->uses) {
        const CudaUser *user =
            is_cudnn_front(use->name) ? cache_user(process->files, use->user) : NULL;
        if (user && !list_has_string(named, user->label))
            add_need(&doctor->job, user);
        list_add_string(doctor->job.arena, &named, user ? user->label : NULL);
    }
    if (!linked)
        predict_any_cudnn(process);
    examine(doctor, process,
            linked ? path_name(doctor->program) : "a program that asks for cuDNN by name");
}

static int run(Arena *arena, const Options *options)
{
    Doctor doctor = {.job = {.arena = arena,
                             .settings = &options->settings,
                             .predicted = true,
                             .has_inventory = true,
                             .gpu = GPU_UNKNOWN},
                     .options = options,
                     .program = program_to_examine(arena, options->operands[0])};
    Job *job = &doctor.job;
    output_check(options->output);
    job->subject = doctor.program;
    if (!starts_with(path_name(doctor.program), "python") || !examine_frameworks(&doctor))
        examine_program(&doctor);
    if (!output_report(job, options->output, stdout))
        return EXIT_OWN_FAILURE;
    int status = EXIT_WELL;
    EACH (Smoke, smoke, job->smokes)
        status = smoke->result == SMOKE_INCONCLUSIVE ? EXIT_INCONCLUSIVE : status;
    EACH (Finding, finding, job_findings(job))
        status = finding->severity == ERROR ? EXIT_FAULT : status;
    return status;
}

const Command doctor_command = {
    .syntax.name = "doctor",
    .syntax.usage =
        "cudnnwatch doctor [OPTIONS] [PROGRAM]\n"
        "Lists what is installed and predicts what would be bound, without running the program.\n"
        "PROGRAM is a binary, a Python interpreter or an environment's folder; by default the "
        "active\n"
        "Python. Exits 3 if it finds an error.\n",
    .syntax.examples = "  cudnnwatch doctor\n"
                       "  cudnnwatch doctor .venv/bin/python\n",
    .syntax.most = 1,
    .run = run,
};
