// Finds the file that a command runs, and reads whether a preload can reach it.
#include "cli/support/executable.h"

#include "base/environment.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "loader/elf.h"

#include <sys/xattr.h>
#include <unistd.h>

const char *executable_locate(Arena *arena, const char *name)
{
    if (contains(name, "/"))
        return file_exists(name) ? path_absolute(arena, name) : NULL;
    const char *folders = env_value(environ, "PATH");
    EACH (char, folder, split(arena, folders ? folders : "/bin:/usr/bin", ":")) {
        const char *path = path_join(arena, *folder ? folder : ".", name);
        if (access(path, X_OK) == 0 && !file_is_folder(path))
            return path_absolute(arena, path);
    }
    return NULL;
}

char **executable_behind_env(char **command, bool *loses_preload)
{
    if (!same(path_name(*command), "env"))
        return command;
    for (char **word = command + 1; *word; word++) {
        const char *unset = is_one_of(*word, "-u --unset") && word[1] ? *++word : NULL;
        *loses_preload |=
            is_one_of(unset, "LD_PRELOAD CUDNNWATCH_DIR") ||
            is_one_of(*word, "- -i --ignore-environment CUDNNWATCH_DIR=* CUDNNWATCH_LEVEL=off") ||
            (starts_with(*word, "LD_PRELOAD=") && !contains(*word, "libcudnnwatch"));
        if (is_one_of(*word, "PATH=* -C* -S* --chdir* --split*"))
            break;
        if (!unset && **word != '-' && !contains(*word, "="))
            return executable_behind_env(word, loses_preload);
    }
    return command;
}

const char *executable_interpreter(Arena *arena, const char *path)
{
    // The kernel follows four levels of scripts.
    for (int depth = 0; depth < 4; depth++) {
        const char *line = copy_until(arena, file_head(arena, path, 256, NULL), "\r\n");
        const char *next = NULL;
        if (starts_with(line, "#!"))
            EACH (char, word, split(arena, line + 2, " \t"))
                if (*word && *word != '-' && !contains(word, "=") &&
                    (!next || same(path_name(next), "env")))
                    next = executable_locate(arena, word);
        if (!next)
            break;
        path = next;
    }
    return path;
}

static bool gains_privileges(const char *program)
{
    struct stat status;
    return system_stat(program, &status) &&
           ((status.st_mode & S_ISUID && status.st_uid != getuid()) ||
            (status.st_mode & S_ISGID && status.st_gid != getgid()) ||
            (getuid() != 0 && getxattr(program, "security.capability", NULL, 0) > 0));
}

const char *executable_obstacle(Arena *arena, const char *program)
{
    Elf elf;
    elf_open(&elf, program);
    const char *loader = elf_interpreter(arena, &elf);
    const char *soname = elf_dynamic(arena, &elf).soname;
    elf_close(&elf);
    if (gains_privileges(program))
        return "is setuid or otherwise privileged, so the loader ignores preloads";
    if (elf.state == ELF_FOREIGN)
        return "is for another CPU";
    if (elf.state == ELF_USABLE && !loader && !starts_with(soname, "ld-linux"))
        return "is statically linked";
    return contains(loader, "ld-musl") ? "uses musl, not glibc" : NULL;
}
