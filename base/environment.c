// Looks a variable up in an environment.
#include "base/environment.h"

#include <string.h>

const char *env_value(Environment environment, const char *name)
{
    size_t length = strlen(name);
    for (Environment entry = environment; entry && *entry; entry++)
        if (**entry == *name && strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return *entry + length + 1;
    return NULL;
}

const char *env_nonempty(Environment environment, const char *name)
{
    const char *value = env_value(environment, name);
    return value && *value ? value : NULL;
}
