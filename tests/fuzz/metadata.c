// The records that pip and conda keep of a package.
#include "base/file.h"
#include "base/path.h"
#include "diagnose/system/cuda_user.h"
#include "diagnose/system/marker.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const char *path = save(&arena, "METADATA", data, size);
    const char *folder = path_folder(&arena, path);
    save(&arena, "RECORD", data, size);
    const Package packages[] = {{MANAGER_WHEEL, "tensorflow", "2.18.0", folder, folder, ""},
                                {MANAGER_CONDA, "libtorch", "2.5.1", folder, path, "cuda126_0"}};
    for (size_t i = 0; i < COUNT(packages); i++)
        user_needs(&arena, user_of_package(&arena, &arena, &packages[i]));
    EACH (Dependency, dependency, wheel_dependencies(&arena, packages, "*")) {
        constraints_allow(&arena, dependency->constraints, version_parse("9.1.0"));
        cuda_of_wheel(dependency_spec(&arena, dependency));
    }
    List owners = list_of(&arena, packages);
    list_add(&arena, &owners, packages);
    clash_among(&arena, owners, path);
    wheel_listed_path(&arena, packages, "libcudnn.so.9");
    file_find(&arena, path, "cudnn", NO_DEADLINE);
    arena_release(&arena);
    return 0;
}
