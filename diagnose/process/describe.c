// Words a library, its package and how it was found.
#include "diagnose/process/describe.h"

#include "base/strings.h"
#include "diagnose/process/attribution.h"

LoadRecord load_record(const Process *process, const Load *load)
{
    const Library *library = load->library;
    return (LoadRecord){library->path,
                        library->family->name,
                        library->version.parts ? library->version.text : NULL,
                        source_name(library->source),
                        cache_real_path(process->files, load->requester),
                        found_by_name(load->found_by),
                        package_behind_load(process, load),
                        library->fate};
}

const char *describe_library(const Process *process, const Library *library)
{
    Arena *arena = process->scratch;
    List labels = {0};
    if (library->fate)
        return format(arena, "%s (since %s)", library->path, library->fate);
    EACH (Package, owner, library_owners(arena, library, process->files->deadline))
        list_add(arena, &labels, package_label(arena, owner));
    return labels.count ? format(arena, "%s (%s)", library->path, join(arena, labels, "; "))
                        : library->path;
}

const char *describe_found_by(const Process *process, FoundBy found_by)
{
    return found_by == FOUND_BY_UNKNOWN
               ? ""
               : format(process->scratch, ", found through %s", found_by_phrase(found_by));
}

void add_load_evidence(const Process *process, Finding *finding, const Load *load)
{
    finding_add_file(finding, load->library->path);
    finding_add_evidence(finding, process->predicted ? "binds" : "loaded", "%s%s",
                         describe_library(process, load->library),
                         describe_found_by(process, load->found_by));
}

void add_search_evidence(const Process *process, Finding *finding)
{
    if (process->files->copies.cut_short)
        finding_add_evidence(finding, "note",
                             "the search for other copies was cut short to save time");
}
