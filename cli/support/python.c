// Finds the interpreter of an environment, or of a script.
#include "cli/support/python.h"

#include "base/environment.h"
#include "base/path.h"
#include "base/strings.h"
#include "cli/support/executable.h"
#include "cli/support/own_files.h"
#include "cli/support/status.h"
#include "loader/search.h"

static const char *python_in(Arena *arena, const char *prefix)
{
    EACH (char, name, split(arena, prefix ? "bin/python bin/python3" : NULL, " "))
        if (file_exists(path_join(arena, prefix, name)))
            return path_join(arena, prefix, name);
    return NULL;
}

// pyenv puts scripts on PATH that choose the interpreter when they run.
static const char *behind_pyenv(Arena *arena, const char *path)
{
    if (!ends_with(path_folder(arena, path), "/shims"))
        return path;
    const char *root = path_folder(arena, path_folder(arena, path));
    const char *project = folder_above_with(arena, path_absolute(arena, "."), ".python-version");
    const char *file =
        project ? path_join(arena, project, ".python-version") : path_join(arena, root, "version");
    const char *version = env_nonempty(environ, "PYENV_VERSION");
    version = copy_until(arena, version ? version : file_head(arena, file, 256, NULL), ": \r\n");
    const char *python =
        version ? python_in(arena, format(arena, "%s/versions/%s", root, version)) : NULL;
    return python ? python : path;
}

// The interpreter of the active venv or conda environment, else of ./.venv, else the one on PATH;
// or NULL.
static const char *python_active(Arena *arena)
{
    const char *choices[] = {python_in(arena, env_nonempty(environ, "VIRTUAL_ENV")),
                             python_in(arena, env_nonempty(environ, "CONDA_PREFIX")),
                             python_in(arena, path_absolute(arena, ".venv")),
                             executable_locate(arena, "python3"),
                             executable_locate(arena, "python")};
    for (size_t i = 0; i < COUNT(choices); i++) {
        const char *python = choices[i] ? behind_pyenv(arena, choices[i]) : NULL;
        if (python && object_read(arena, python, NULL))
            return python;
    }
    return NULL;
}

const char *program_to_examine(Arena *arena, const char *named)
{
    const char *active = python_active(arena);
    if (!named)
        return active ? active : command_own_path(arena);
    const char *path = executable_locate(arena, named);
    path = path || !file_exists(named) ? path : path_absolute(arena, named);
    if (!path)
        fail("%s: no such program", named);
    if (file_is_folder(path) && !(path = python_in(arena, path)))
        fail("%s is a folder with no bin/python; name a program, or a Python environment", named);
    path = executable_interpreter(arena, behind_pyenv(arena, path));
    if (active && (ends_with(path, ".py") || ends_with(path, ".ipynb")))
        return active;
    Elf elf;
    elf_open(&elf, path);
    elf_close(&elf);
    if (elf.problem)
        fail("can't examine %s, which %s", path, elf.problem);
    return path;
}
