#include "cli/headers.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "loader/search.h"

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

void headers_check(Job *job, const Library *front)
{
    Arena *arena = job->arena;
    const char *folder = path_folder(arena, front->path);
    // Where majors are installed side by side, the headers go with the one that -lcudnn links.
    const char *linked = path_join(arena, folder, "libcudnn.so");
    if (file_exists(linked) && !file_same(linked, front->path))
        return;
    EACH (char, place,
          split(arena,
                "../include/cudnn_version.h ../include/cudnn.h ../../include/cudnn_version.h "
                "../../include/cudnn.h",
                " ")) {
        const char *path = path_real(arena, path_join(arena, folder, place));
        Version version = header_version(arena, path);
        if (version.parts < 3 || (starts_with(place, "../../") && !ends_with(folder, "-linux-gnu")))
            continue;
        if (version_compare(version, front->release, 3) == 0 ||
            (!file_exists(linked) && version.major != front->release.major &&
             file_exists(path_join(arena, folder, format(arena, "libcudnn.so.%d", version.major)))))
            return;
        Finding finding = {
            .code = code_name(HEADER_MISMATCH),
            .severity = WARNING,
            .message = format(arena, "cuDNN's headers say %s, but the library beside them is %s",
                              version.text, front->release.text),
            .fix = "install the headers and the library from one release; programs run the "
                   "library, whatever the headers say"};
        Evidence evidence[] = {{"header", path}, {"library", front->path}};
        for (size_t i = 0; i < COUNT(evidence); i++) {
            list_add(arena, &finding.files, evidence[i].text);
            list_add(arena, &finding.evidence, &evidence[i]);
        }
        job_add_finding(job, arena, NULL, &finding);
        return;
    }
}
