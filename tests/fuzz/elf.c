// Library files: their headers, versions and GPU code.
#include "diagnose/system/gpu_code.h"
#include "diagnose/system/library.h"
#include "fuzz.h"
#include "loader/executable.h"
#include "loader/search.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const char *path = save(&arena, "libcudnn.so.9", data, size);
    Elf elf;
    elf_open(&elf, path);
    elf_imports(&arena, &elf);
    elf_close(&elf);
    executable_examine(path);
    GpuCode code = gpu_code_read(&arena, path, NO_DEADLINE);
    gpu_code_fit(code, 75, code.cuda);
    gpu_code_phrase(&arena, code);
    library_read(&arena, &arena, path, size % 4 ? CUDNN : DRIVER);
    const Object *object = object_read(&arena, path, NULL);
    if (object)
        search_places(&arena, &(Loader){0}, object);
    arena_release(&arena);
    return 0;
}
