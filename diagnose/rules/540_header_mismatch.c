// header-mismatch: cuDNN's headers and the library beside them are of different releases.
#include "base/path.h"
#include "base/strings.h"
#include "diagnose/rules/job_rules.h"

const Explanation header_mismatch_explanation = {
    .summary = "cuDNN's headers and the library beside them differ.",
    .severity = "warning; from doctor only",
    .meaning = "Guides tell you to read cuDNN's version from cudnn_version.h, but programs run the "
               "library, and here that is another version. It happens when one release is copied "
               "over another by hand.",
    .cure =
        "Delete the old cudnn*.h and libcudnn* files there, and copy both again from one release.",
    .example = "warning[header-mismatch]: cuDNN's headers say 8.1.0, but the library beside them "
               "is 8.0.5\n"
               "  header  /opt/cuda/include/cudnn_version.h\n"
               "  library /opt/cuda/lib64/libcudnn.so.8.0.5\n"
               "  fix     install the headers and the library from one release; programs run the "
               "library, whatever the headers say",
};

const Rule header_mismatch_rule = {
    .code = "header-mismatch",
};

#define PLACES                                                                                     \
    "../include/cudnn_version.h ../include/cudnn.h ../../include/cudnn_version.h "                 \
    "../../include/cudnn.h"

static int defined_number(Arena *arena, const char *header, const char *name)
{
    for (const char *rest = header; (rest = after(rest, name));) {
        Version number = version_parse(trimmed(arena, copy_until(arena, rest, "\n")));
        if (number.parts && strchr(" \t", *rest))
            return number.major;
    }
    return -1;
}

static Version header_version(Arena *arena, const char *path)
{
    const char *header = file_head(arena, path, 64 * 1024, NULL);
    return version_of_parts(defined_number(arena, header, "CUDNN_MAJOR"),
                            defined_number(arena, header, "CUDNN_MINOR"),
                            defined_number(arena, header, "CUDNN_PATCHLEVEL"));
}

static Finding *finding_of(Arena *arena, const Library *front, const char *header, Version version)
{
    Finding finding = {
        arena, header_mismatch_rule.code, WARNING,
        .message = format(arena, "cuDNN's headers say %s, but the library beside them is %s",
                          version.text, front->release.text),
        .fix = {"install the headers and the library from one release; programs run "
                "the library, whatever the headers say"}};
    finding_add_file(&finding, header);
    finding_add_file(&finding, front->path);
    finding_add_evidence(&finding, "header", "%s", header);
    finding_add_evidence(&finding, "library", "%s", front->path);
    return CLONE(arena, finding);
}

Finding *header_mismatch(Arena *arena, const Library *front)
{
    const char *folder = path_folder(arena, front->path);
    // Where majors are installed side by side, the headers go with the one that -lcudnn links.
    const char *linked = path_join(arena, folder, "libcudnn.so");
    if (file_exists(linked) && !file_same(linked, front->path))
        return NULL;
    EACH (char, place, split(arena, PLACES, " ")) {
        const char *header = path_real(arena, path_join(arena, folder, place));
        Version version = header_version(arena, header);
        if (version.parts < 3 || (starts_with(place, "../../") && !ends_with(folder, "-linux-gnu")))
            continue;
        bool of_other_major =
            !file_exists(linked) && version.major != front->release.major &&
            file_exists(format(arena, "%s/libcudnn.so.%d", folder, version.major));
        bool agrees = version_compare(version, front->release, 3) == 0;
        return agrees || of_other_major ? NULL : finding_of(arena, front, header, version);
    }
    return NULL;
}
