#include "base/strings.h"
#include "cli/commands.h"
#include "cli/status.h"
#include "cli/target.h"
#include "diagnose/smoke_plan.h"

#include <stdio.h>
#include <unistd.h>

#define OUTPUT_HELP(stream)                                                                        \
    "  --format FORMAT     text, json, markdown (names masked), junit or github\n"                 \
    "  --output FILE       write the report there, not to " stream "\n"
#define GATE_HELP                                                                                  \
    "  --fail-on WHAT      exit 3 on a finding: error, warning, or codes with commas\n"            \
    "  --require-gpu       exit 3 unless the job did work on the GPU\n"

static const char overview[] =
    "Shows which cuDNN and CUDA files a job really binds, what is wrong, and how to fix it.\n\n"
    "  cudnnwatch [run] [OPTIONS] [--] COMMAND...  watch a command and its children, then report\n"
    "  cudnnwatch report [OPTIONS] DIR...          report on logs, from any number of hosts\n"
    "  cudnnwatch smoke [OPTIONS]                  check the GPU with a tiny cuDNN convolution\n"
    "  cudnnwatch doctor [OPTIONS] [PROGRAM]       what is installed, and what would be bound\n"
    "  cudnnwatch explain [CODE]                   what a finding means, and its usual cures\n"
    "  cudnnwatch path                             where the library to preload is\n"
    "  cudnnwatch --version\n\n"
    "Examples:\n"
    "  cudnnwatch python train.py\n"
    "  cudnnwatch run --fail-on error --require-gpu -- pytest\n"
    "  LD_PRELOAD=$(cudnnwatch path) python train.py\n\n"
    "Each subcommand has its own --help.\n";

static const Command commands[] = {
    {"run", command_run, "--format --output --dir --fail-on --require-gpu", 1, -1,
     "Usage: cudnnwatch [run] [OPTIONS] [--] COMMAND...\n"
     "Watches a command and all its children, then reports. Ends as the command did, unless that\n"
     "succeeded and a gate failed.\n\n" OUTPUT_HELP(
         "stderr") "  --dir DIR           keep the logs there\n" GATE_HELP "\nExamples:\n"
                   "  cudnnwatch run python train.py\n"
                   "  cudnnwatch run --require-gpu --format junit --output gpu.xml -- pytest\n"},
    {"report", command_report, "--format --output --fail-on --require-gpu", 1, 1 << 20,
     "Usage: cudnnwatch report [OPTIONS] DIR...\n"
     "Merges the logs of any number of processes and hosts into one report.\n\n" OUTPUT_HELP(
         "stdout") GATE_HELP "\nExamples:\n"
                             "  cudnnwatch report logs\n"
                             "  cudnnwatch report --format markdown logs > bug-report.md\n"},
    {"smoke", command_smoke, "--format --output --cudnn --device --timeout", 0, 0,
     "Usage: cudnnwatch smoke [OPTIONS]\n"
     "Has cuDNN compute a tiny convolution on the GPU, and checks the numbers against the CPU.\n"
     "Exits 0 if that passed, 3 if it failed, 4 if it was inconclusive.\n\n"
     "  --cudnn FILE        the cuDNN to test; by default the one that the loader finds\n"
     "  --device N          the GPU to test; by default 0\n"
     "  --timeout SECONDS   by default 30\n" OUTPUT_HELP(
         "stdout") "\nExamples:\n"
                   "  cudnnwatch smoke\n"
                   "  cudnnwatch smoke --cudnn /opt/env/lib/libcudnn.so.9 --device 1\n"},
    {"doctor", command_doctor, "--format --output", 0, 1,
     "Usage: cudnnwatch doctor [OPTIONS] [PROGRAM]\n"
     "Lists what is installed and predicts what would be bound, without running the program.\n"
     "PROGRAM is a binary, a Python interpreter or an environment's folder; by default the active\n"
     "Python. Exits 3 if it finds an error.\n\n" OUTPUT_HELP(
         "stdout") "\nExamples:\n"
                   "  cudnnwatch doctor\n"
                   "  cudnnwatch doctor .venv/bin/python\n"},
    {"explain", command_explain, "--format", 0, 1,
     "Usage: cudnnwatch explain [--format text|markdown] [CODE]\n"
     "Says what a finding means, and its usual cures. Without a code, lists them all.\n\n"
     "Examples:\n"
     "  cudnnwatch explain\n"
     "  cudnnwatch explain cudnn-mismatch\n"},
    {"path", command_path, "", 0, 0,
     "Usage: cudnnwatch path\n"
     "Prints where libcudnnwatch.so is.\n\n"
     "Examples:\n"
     "  LD_PRELOAD=$(cudnnwatch path) python train.py\n"},
};

static _Noreturn void out_of_memory(void)
{
    fputs("cudnnwatch: out of memory\n", stderr);
    _exit(EXIT_OWN_FAILURE);
}

// Any other first word is a command to watch, unless there is no such program and it looks like
// a slip for a subcommand.
static const Command *choose_command(Arena *arena, char ***arguments)
{
    const char *word = **arguments;
    List names = {0};
    for (size_t i = 0; i < COUNT(commands); i++) {
        if (same(word, commands[i].name)) {
            ++*arguments;
            return &commands[i];
        }
        list_add(arena, &names, commands[i].name);
    }
    const char *nearest = closest_word(word, names);
    if (nearest && *word != '-' && !contains(word, "/") && !target_locate(arena, word)) {
        complain("%s: no such command; did you mean 'cudnnwatch %s'?", word, nearest);
        _exit(EXIT_NOT_FOUND);
    }
    return &commands[0];
}

static int dispatch(Arena *arena, char **arguments)
{
    if (!*arguments) {
        fputs(overview, stderr);
        return EXIT_OWN_FAILURE;
    }
    if (is_one_of(*arguments, "--help -h help"))
        return fputs(overview, stdout) < 0 ? EXIT_OWN_FAILURE : EXIT_WELL;
    if (is_one_of(*arguments, "--version -V"))
        return puts("cudnnwatch " VERSION) < 0 ? EXIT_OWN_FAILURE : EXIT_WELL;
    if (same(*arguments, SMOKE_HELPER))
        return command_smoke_for_watcher(arena, arguments + 1);
    const Command *command = choose_command(arena, &arguments);
    Options options = options_parse(arena, command, arguments);
    return command->run(arena, &options);
}

int main(int count, char **arguments)
{
    static Arena arena;
    arena_exhausted = out_of_memory;
    int status = dispatch(&arena, arguments + (count > 0));
    if (fflush(stdout) != 0)
        fail("can't write to stdout");
    return status;
}
