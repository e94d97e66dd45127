#include "shim/program.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"

#include <errno.h>
#include <sys/auxv.h>

// Started as `ld.so PROGRAM`, the kernel knows only of ld.so.
static bool started_by_loader(void)
{
    return getauxval(AT_BASE) == 0;
}

const char *program_launcher(Arena *arena)
{
    const char *given = (const char *)getauxval(AT_EXECFN);
    // For a script the kernel puts the interpreter's path in argv[0].
    if (!given || started_by_loader() || starts_with(program_invocation_name, "/"))
        given = program_invocation_name;
    return path_absolute(arena, given);
}

const char *program_path(Arena *arena)
{
    bool known = !started_by_loader() && file_exists("/proc/self/exe");
    return path_real(arena, known ? "/proc/self/exe" : program_launcher(arena));
}

const char *program_script(Arena *arena)
{
    size_t length = 0;
    const char *line = file_head(arena, "/proc/self/cmdline", 4096, &length);
    if (!line || !starts_with(path_name(line), "python"))
        return NULL;
    bool skip = true;
    for (const char *word = line; word < line + length; word += strlen(word) + 1) {
        if (skip) {
            skip = false;
        } else if (word[0] != '-') {
            return word;
        } else if (word[1] != '-') {
            const char *option = word + 1 + strcspn(word + 1, "cmWX");
            if (*option == 'c' || !word[1])
                return NULL;
            if (*option == 'm' && option[1])
                return option + 1;
            skip = (*option == 'W' || *option == 'X') && !option[1];
        } else {
            skip = same(word, "--check-hash-based-pycs");
        }
    }
    return NULL;
}

const char *program_title(Arena *arena, const char *script)
{
    return path_name(script ? script : program_launcher(arena));
}
