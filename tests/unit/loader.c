// The loader model against ld.so itself, on random trees of libraries.
#include "base/path.h"
#include "base/text.h"
#include "loader/cache.h"
#include "loader/closure.h"
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FOLDERS = 4, LIBRARIES = 4, TREES = 10, PATHS_PER_TREE = 25 };

// Opens each name through the library before it, and prints what is loaded.
static const char opener_source[] =
    "#include <dlfcn.h>\n"
    "void *volatile last;\n"
    "void *open_it(const char *name) { last = dlopen(name, RTLD_NOW); return last; }\n";
static const char program_source[] =
    "#include <dlfcn.h>\n#include <link.h>\n#include <stdio.h>\n"
    "int main(int count, char **names) {\n"
    "    void *library = dlopen(names[1], RTLD_NOW);\n"
    "    if (!library || !((void *(*)(char *))dlsym(library, \"open_it\"))(names[2])) return 1;\n"
    "    for (struct link_map *map = _r_debug.r_map; map; map = map->l_next) puts(map->l_name);\n"
    "}\n";

static const char *output_of(const char *command)
{
    char *output = arena_alloc(ARENA, 1 << 20);
    FILE *pipe = popen(command, "r");
    size_t length = fread(output, 1, (1 << 20) - 1, pipe);
    return pclose(pipe) == 0 ? copy_span(ARENA, output, length) : NULL;
}

static void must(const char *command)
{
    assert_int_equal(system(command), 0);
}

static const char *random_folders(const char *root, bool with_origin)
{
    List folders = {0};
    for (uint32_t i = random_below(4) + with_origin; i > 0; i--) {
        const char *const bases[] = {root, "$ORIGIN/..", "${ORIGIN}/.."};
        list_add(ARENA, &folders,
                 format(ARENA, "%s/%u", bases[random_below(with_origin ? 3 : 1)],
                        random_below(FOLDERS + 1)));
    }
    return join(ARENA, folders, ":");
}

static const char *random_tag(const char *root)
{
    const char *const kinds[] = {NULL, "disable", "disable", "enable"};
    const char *kind = kinds[random_below(COUNT(kinds))];
    return kind ? format(ARENA, "'-Wl,--%s-new-dtags,-rpath,%s'", kind, random_folders(root, true))
                : "";
}

static void plant(const char *root, const char *path, int number)
{
    uint32_t kind = random_below(24);
    const char *needs = "";
    for (int other = number + 1; other < LIBRARIES; other++)
        if (random_below(3) == 0)
            needs = format(ARENA, "%s names/libtree%d.so", needs, other);
    if (kind < 7)
        return;
    if (kind < 9) // an empty file, or a loop of links
        must(format(ARENA, kind == 7 ? ": >%s" : "ln -s \"$PWD/%1$s\" %1$s", path));
    else
        must(format(ARENA, "cc -shared -o %s -Wl,-soname,%s,--no-as-needed opener.o %s %s -ldl",
                    path, path_name(path), needs, random_tag(root)));
    if (kind == 9) // for another CPU
        must(format(ARENA, "printf '\\25' | dd of=%s bs=1 seek=18 conv=notrunc 2>/dev/null", path));
}

static bool take(List steps, List *loaded)
{
    EACH (Step, step, steps) {
        if (!step->object)
            return false;
        list_add(ARENA, loaded, step->object);
    }
    return true;
}

static const char *tree_files(List paths)
{
    List files = {0};
    EACH (char, path, paths)
        if (contains(path, "libtree"))
            list_add(ARENA, &files, path_real(ARENA, path));
    return join(ARENA, files, " ");
}

static const char *predicted(const Loader *loader, const char *first, const char *second)
{
    List loaded = {0};
    List paths = {0};
    const Object *opener = NULL;
    if (!take(closure_of_program(ARENA, loader, NULL), &loaded) ||
        !take(closure_of_load(ARENA, loader, loaded, loader->program, first), &loaded))
        return "failure";
    EACH (Object, object, loaded)
        opener = object_answers_to(object, first) ? object : opener;
    if (!take(closure_of_load(ARENA, loader, loaded, opener, second), &loaded))
        return "failure";
    EACH (Object, object, loaded)
        list_add(ARENA, &paths, object->path);
    return tree_files(paths);
}

static void build_tree(const char *root)
{
    must("rm -rf [0-9] && mkdir 0 1 2 3");
    for (int folder = 0; folder < FOLDERS; folder++)
        for (int number = 0; number < LIBRARIES; number++)
            plant(root, format(ARENA, "%d/libtree%d.so", folder, number), number);
    must(format(ARENA, "cc -o 0/program program.o -Wl,--no-as-needed names/libtree%u.so %s -ldl",
                1 + random_below(LIBRARIES - 1), random_tag(root)));
}

TEST(the_model_finds_what_the_loader_finds)
{
    const char *root = path_real(ARENA, mkdtemp(copy(ARENA, "/tmp/cudnnwatch-tree-XXXXXX")));
    assert_int_equal(chdir(root), 0);
    setenv("OPENER", opener_source, 1);
    setenv("PROGRAM", program_source, 1);
    must("echo \"$OPENER\" | cc -fPIC -c -x c - -o opener.o && echo \"$PROGRAM\" | cc -fPIC -c -x "
         "c - -o program.o && mkdir names");
    for (int number = 0; number < LIBRARIES; number++)
        must(format(ARENA,
                    "cc -shared -o names/libtree%1$d.so -Wl,-soname,libtree%1$d.so opener.o -ldl",
                    number));
    int successes = 0;
    for (int trial = 0; trial < TREES * PATHS_PER_TREE; trial++) {
        if (trial % PATHS_PER_TREE == 0)
            build_tree(root);
        Loader loader = {object_read(ARENA, "0/program", NULL), random_folders(root, false),
                         CACHE_PATH};
        const char *first = format(ARENA, "libtree%u.so", random_below(LIBRARIES));
        const char *second = format(ARENA, "libtree%u.so", random_below(LIBRARIES));
        const char *output =
            output_of(format(ARENA, "LD_LIBRARY_PATH=%s 0/program %s %s 2>/dev/null",
                             loader.library_path, first, second));
        assert_string_equal(predicted(&loader, first, second),
                            output ? tree_files(split(ARENA, output, "\n")) : "failure");
        successes += output != NULL;
    }
    // Both outcomes have to be common for the comparison to mean anything.
    assert_in_range(successes, TREES * PATHS_PER_TREE / 5, TREES * PATHS_PER_TREE * 4 / 5);
    assert_int_equal(chdir("/"), 0);
    must(format(ARENA, "rm -rf %s", root));
}

TEST(the_cache_is_read_as_ldconfig_prints_it)
{
    const char *listing = output_of("PATH=$PATH:/sbin ldconfig -p");
    List entries = cache_read(ARENA, CACHE_PATH, "lib");
    assert_true(entries.count > 0);
    EACH (CacheEntry, entry, entries)
        assert_true(
            contains(copy_until(ARENA, after(listing, format(ARENA, "\t%s (", entry->name)), ""),
                     entry->path));
    assert_int_equal(cache_read(ARENA, "/etc/passwd", "").count, 0);
}
