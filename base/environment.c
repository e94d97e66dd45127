#include "base/environment.h"

#include <string.h>
#include <unistd.h>

const char *variable_or_empty(const char *name)
{
    size_t length = strlen(name);
    for (char **entry = environ; entry && *entry; entry++)
        if (**entry == *name && strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return *entry + length + 1;
    return NULL;
}

const char *variable(const char *name)
{
    const char *value = variable_or_empty(name);
    return value && *value ? value : NULL;
}
