#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "cli/commands.h"
#include "cli/headers.h"
#include "cli/output.h"
#include "cli/predict.h"
#include "cli/python.h"
#include "cli/status.h"
#include "diagnose/inventory.h"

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
    double deadline = system_uptime() + PATIENCE;
    EACH (char, name, split(job->arena, "libcuda.so libcudart.so libcudnn.so", " "))
        EACH (Copy, found, inventory_copies(process, name, deadline)) {
            const Library *library = found->library;
            if (list_has_string(doctor->listed, library->path))
                continue;
            list_add(job->arena, &doctor->listed, library->path);
            Installed installed = {
                library->path, library->family->name,
                library->release.parts ? library->release.text : NULL,
                package_label(job->arena,
                              list_first(library_owners(job->arena, library, deadline))),
                library->stub ? "is a stub, for linking only" : library->problem};
            list_add(job->arena, &job->installed,
                     arena_clone(job->arena, &installed, sizeof installed));
            if (library->family == CUDNN && library->release.parts >= 3)
                headers_check(job, library);
        }
    if (process->search_cut_short)
        list_add_string(job->arena, &job->gaps, "the search for installed copies was cut short");
}

static void add_need(Job *job, const Client *client)
{
    Need need = {client->label, client->cudnn.parts ? client_needs(job->arena, client) : NULL,
                 client->cuda.parts ? client->cuda.text : NULL, client->basis};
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
        predict_process(doctor->job.arena, &doctor->options->settings, doctor->program);
    if (!process)
        fail("can't read %s", doctor->program);
    predict_start(process);
    return process;
}

static void examine_frameworks(Doctor *doctor)
{
    EACH (Client, client, inventory_clients(start(doctor), system_uptime() + PATIENCE)) {
        Process *process = start(doctor);
        bool uses_cuda = client->framework && predict_framework(process, client);
        // Its files may tell more than its metadata.
        EACH (Use, use, process->uses)
            if (use->load->library->family == CUDNN &&
                framework_of_file(use->user_path) == client->framework)
                client = (Client *)process_client(process, use->user);
        add_need(&doctor->job, client);
        if (uses_cuda)
            examine(doctor, process, client->label);
    }
}

static void examine_program(Doctor *doctor)
{
    Process *process = start(doctor);
    bool linked = process->loads.count || process->failures.count;
    List named = {0};
    EACH (Use, use, process->uses) {
        const Client *client =
            is_cudnn_front(use->name) ? process_client(process, use->user) : NULL;
        if (client && !list_has_string(named, client->label))
            add_need(&doctor->job, client);
        list_add_string(process->keep, &named, client ? client->label : NULL);
    }
    if (!linked)
        predict_any_cudnn(process);
    examine(doctor, process,
            linked ? path_name(doctor->program) : "a program that asks for cuDNN by name");
}

int command_doctor(Arena *arena, const Options *options)
{
    Doctor doctor = {.job = {.arena = arena,
                             .settings = &options->settings,
                             .predicted = true,
                             .has_inventory = true,
                             .gpu = GPU_UNKNOWN},
                     .options = options,
                     .program = program_to_examine(arena, options->operands[0])};
    Job *job = &doctor.job;
    output_check(options);
    job->subject = doctor.program;
    if (starts_with(path_name(doctor.program), "python"))
        examine_frameworks(&doctor);
    if (!job->members.count)
        examine_program(&doctor);
    if (!output_report(job, options, stdout))
        return EXIT_OWN_FAILURE;
    int status = EXIT_WELL;
    EACH (Smoke, smoke, job->smokes)
        status = smoke->result == SMOKE_INCONCLUSIVE ? EXIT_INCONCLUSIVE : status;
    EACH (Finding, finding, job_findings(job))
        status = finding->severity == ERROR ? EXIT_FAULT : status;
    return status;
}
