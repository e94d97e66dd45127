// library-mixed: files that ship together come from different releases.
#include "base/path.h"
#include "base/strings.h"
#include "diagnose/fixes/loader_path.h"
#include "diagnose/process/describe.h"
#include "diagnose/rules/rule.h"

const Explanation library_mixed_explanation = {
    .summary = "Files that ship together come from different releases.",
    .severity = "warning",
    .meaning = "cuBLAS calls into cuBLASLt, and is tested only with its own, as TensorRT's plugins "
               "and parsers are. A toolkit on "
               "LD_LIBRARY_PATH can supply the one, while a wheel supplies the other.",
    .cure = "Put the folder of the one that the framework came with first on the loader's path.",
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
