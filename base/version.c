// Parses and compares dotted version numbers.
#include "base/version.h"

#include "base/path.h"
#include "base/strings.h"

#include <stdio.h>

Version version_parse(const char *string)
{
    Version version = {0};
    int numbers[4] = {0};
    for (const char *at = string; at && version.parts < 4;) {
        size_t digits = strspn(at, "0123456789");
        if (digits == 0 || digits > 6)
            break;
        for (; digits > 0; digits--)
            numbers[version.parts] = numbers[version.parts] * 10 + (*at++ - '0');
        version.parts++;
        memcpy(version.text, string, (size_t)(at - string));
        at = *at == '.' ? at + 1 : NULL;
    }
    version.major = numbers[0];
    version.minor = numbers[1];
    version.patch = numbers[2];
    return version;
}

Version version_in_name(const char *name)
{
    return version_parse(name ? after(path_name(name), ".so.") : NULL);
}

Version version_shorten(Version version, int parts)
{
    for (char *at = version.text; *at; at++)
        if (*at == '.' && --parts == 0)
            *at = '\0';
    return version_parse(version.text);
}

Version version_of_parts(int major, int minor, int patch)
{
    char text[40];
    snprintf(text, sizeof text, "%d.%d.%d", major, minor, patch);
    return version_parse(text);
}

int version_compare(Version a, Version b, int parts)
{
    const int differences[] = {a.major - b.major, a.minor - b.minor, a.patch - b.patch};
    for (int i = 0; i < 3 && i < parts && i < a.parts && i < b.parts; i++)
        if (differences[i])
            return differences[i];
    return 0;
}

const char *version_text(const Version *version)
{
    return version->parts ? version->text : "?";
}

Version version_of_major(int major)
{
    return version_shorten(version_of_parts(major, 0, 0), 1);
}
