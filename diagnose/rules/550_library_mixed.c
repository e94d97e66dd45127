// library-mixed: files that ship together come from different releases.
#include "base/path.h"
#include "base/strings.h"
#include "diagnose/fixes/loader_path.h"
#include "diagnose/process/describe.h"
#include "diagnose/rules/rule.h"

const Explanation library_mixed_explanation = {
    .summary = "Files that ship together come from different releases.",
    .severity = "warning",
    .meaning = "cuBLAS is two files, libcublas and libcublasLt, which are tested only together; so "
               "are TensorRT's. With a CUDA toolkit in LD_LIBRARY_PATH, one file can come from "
               "there and the other from pip.",
    .cure = "Run the export line that the finding gives, so that both come from where the "
            "framework brought them.",
    .example =
        "warning[library-mixed]: libcublas.so.12 is of release 12.4.5, and got a libcublasLt.so.12 "
        "of release 12.1.3.1\n"
        "  loaded  /opt/cuda/lib64/libcublasLt.so.12.1.3.1, found through LD_LIBRARY_PATH\n"
        "  help    have the loader look in the right folder first, and start the program again\n"
        "  fix     export LD_LIBRARY_PATH=/env/cublas/lib\"${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\"",
    .messages = "CUBLAS_STATUS_INVALID_VALUE when calling cublasGemmEx\n"
                "undefined symbol: cublasLtGetStatusString",
};

typedef struct Pair {
    const Load *chief, *companion; // which the chief is linked to
} Pair;

static void check(Diagnosis *diagnosis)
{
    const Process *process = diagnosis->process;
    Arena *arena = diagnosis->arena;
    EACH (Use, use, process->uses) {
        const Library *companion = use->load->library;
        const Load *chief = companion->family->traits & SHIPS_TOGETHER && use->load->mapped
                                ? process_load_of(process, use->user)
                                : NULL;
        if (!chief || chief->library->family != companion->family ||
            version_compare(chief->library->version, companion->version, 3) == 0 ||
            same(path_folder(arena, chief->library->path), path_folder(arena, companion->path)))
            continue;
        Pair pair = {chief, use->load};
        diagnosis_raise(diagnosis, (FindingSpec){WARNING, companion->path, CLONE(arena, pair)},
                        "%s is of release %s, and got a %s of release %s", chief->library->name,
                        chief->library->version.text, companion->name, companion->version.text);
    }
}

static Fix fix(const Process *process, Finding *finding, const void *subject)
{
    Arena *arena = process->scratch;
    const Pair *pair = subject;
    const Library *wrong = pair->companion->library;
    add_load_evidence(process, finding, pair->companion);
    add_load_evidence(process, finding, pair->chief);
    const char *beside =
        path_join(arena, path_folder(arena, pair->chief->library->path), wrong->name);
    Fix reach = {0};
    if (file_exists(beside) && pair->companion->requester) {
        Copy own = {beside, cache_library(process->files, beside, wrong->family)};
        DesiredBinding binding = {pair->companion->requester, pair->companion->name, &own,
                                  pair->companion->object->path};
        reach = fix_loader_path(process, list_of(arena, &binding), RATHER_PUT_FIRST);
    }
    return reach.text ? reach : (Fix){"have both files come from one installation"};
}

const Rule library_mixed_rule = {
    .code = "library-mixed",
    .check = check,
    .fix = fix,
};
