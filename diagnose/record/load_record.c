// Writes and reads the events of asking for a library and of binding one.
#include "diagnose/record/load_record.h"

#include "base/json_write.h"
#include "base/strings.h"
#include "diagnose/cuda/families.h"
#include "diagnose/record/event.h"

Text request_event(Arena *arena, int pid, const char *name, const char *requested_by)
{
    Text line = event_begin(arena, "request", pid);
    json_string(&line, "name", name);
    json_string(&line, "requested_by", requested_by);
    return line;
}

void load_record_write(Text *text, const LoadRecord *load)
{
    json_string(text, "path", load->path);
    json_string(text, "family", load->family);
    json_string(text, "version", load->version);
    json_string(text, "version_source", load->version_source);
    json_string(text, "requested_by", load->requested_by);
    json_string(text, "rule", load->rule);
    package_record_write(text, load->package);
    if (load->fate)
        json_string(text, "on_disk", load->fate);
}

LoadRecord load_record_read(Arena *arena, const Json *json)
{
    return (LoadRecord){
        json_copy_string(arena, json, "path"),
        json_copy_string(arena, json, "family"),
        json_copy_string(arena, json, "version"),
        json_copy_string(arena, json, "version_source"),
        json_copy_string(arena, json, "requested_by"),
        json_copy_string(arena, json, "rule"),
        package_record_read(arena, json),
    };
}

const char *load_record_line(Arena *arena, const LoadRecord *load)
{
    const Family *family = family_named(load->family);
    return format(arena, "%-7s %-10s %s", family ? family->title : load->family,
                  load->version ? load->version : "?", load->path);
}
