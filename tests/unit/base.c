// JSON, escapes, lists and the file reader.
#include "base/escape.h"
#include "base/file.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "base/map.h"
#include "base/path.h"
#include "unit.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const Json *parse(const char *text)
{
    const char *error;
    return json_parse(ARENA, text, strlen(text), &error);
}

static const char *random_bytes(void)
{
    static const char *const pieces[] = {"a", " ", "'", "\"", "\\",   "\n",   "\033", "$",
                                         "`", "*", "é", "😀",  "\xff", "\xc3", "!"};
    Text text = {.arena = ARENA};
    for (uint32_t i = random_below(8); i > 0; i--)
        text_add(&text, pieces[random_below(COUNT(pieces))]);
    return text_string(&text);
}

TEST(json_strings_survive_writing_and_reading)
{
    for (int i = 0; i < 2000; i++) {
        const char *original = random_bytes();
        Text text = {.arena = ARENA};
        json_open(&text, NULL, '{');
        json_string(&text, "key", original);
        json_close(&text, '}');
        const char *read = json_get_string(parse(text.data), "key");
        assert_non_null(read);
        if (!contains(for_terminal(ARENA, original), "\\xff") &&
            !contains(for_terminal(ARENA, original), "\\xc3"))
            assert_string_equal(read, original);
        else
            assert_true(contains(read, "\xEF\xBF\xBD"));
    }
}

TEST(json_that_is_not_valid_is_refused)
{
    const char *const bad[] = {
        "",     "{",      "{\"a\"}", "{\"a\":1,}", "{\"a\":1 \"b\":2}", "{\"a\":tru}",
        "{}{}", "[1,,2]", "{1:2}",   "{\"a\"::1}"};
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_null(parse(bad[i]));
    const Json *good =
        parse(" {\"a\" : [1, {\"b\": null}], \"s\": \"\\ud83d\\ude00\\n\", \"n\": -12} ");
    assert_string_equal(json_get_string(good, "s"), "😀\n");
    assert_int_equal(json_get_integer(good, "n", 0), -12);
    assert_int_equal(json_get_integer(good, "s", 7), 7);
    assert_int_equal(json_get_integer(parse("{\"n\": 30.0}"), "n", 0), 30);
    assert_int_equal(json_get_integer(parse("{\"n\": \"30\"}"), "n", 0), 30);
    assert_int_equal(json_get_integer(parse("{\"n\": 30.5}"), "n", 0), 0);
}

TEST(json_may_nest_to_the_limit_and_no_further)
{
    for (size_t depth = JSON_DEEPEST; depth <= JSON_DEEPEST + 1; depth++) {
        char *text = arena_alloc(ARENA, 2 * depth + 1);
        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        assert_int_equal(parse(text) != NULL, depth == JSON_DEEPEST);
    }
}

TEST(bash_reads_a_quoted_word_back_exactly)
{
    Text script = {.arena = ARENA};
    Text expected = {.arena = ARENA};
    text_add(&script, "printf '%s|'");
    for (int i = 0; i < 300; i++) {
        const char *word = random_bytes();
        assert_null(strchr(for_shell(ARENA, word), '\n'));
        text_format(&script, " %s", for_shell(ARENA, word));
        text_format(&expected, "%s|", word);
    }
    setenv("SCRIPT", script.data, 1);
    FILE *bash = popen("bash -c \"$SCRIPT\"", "r");
    char *output = arena_alloc(ARENA, expected.length + 2);
    assert_int_equal(fread(output, 1, expected.length + 1, bash), expected.length);
    pclose(bash);
    assert_string_equal(output, expected.data);
}

TEST(escapes_leave_only_text)
{
    assert_string_equal(for_terminal(ARENA, "a\033[2J\n\xff\xc2\x9bé"),
                        "a\\x1b[2J\\n\\xff\\xc2\\x9bé");
    assert_string_equal(for_xml(ARENA, "<a&\"\1"), "&#60;a&#38;&#34;\\x01");
    assert_string_equal(for_markdown(ARENA, "[a](b)|`"), "\\[a\\](b)\\|\\`");
    assert_string_equal(for_annotation(ARENA, "5%\n::x"), "5%25\\n::x");
}

static int by_first_letter(const void *a, const void *b)
{
    return *(const char *)a - *(const char *)b;
}

TEST(sorting_is_ordered_and_stable)
{
    for (uint32_t length = 0; length < 70; length++) {
        List list = {0};
        for (uint32_t i = 0; i < length; i++)
            list_add(ARENA, &list, format(ARENA, "%c%02u", 'a' + random_below(4), i));
        list_sort(ARENA, list, by_first_letter);
        for (size_t i = 1; i < list.count; i++)
            assert_true(strcmp(list.items[i - 1], list.items[i]) < 0);
    }
}

TEST(a_map_keeps_the_last_value_of_many_keys)
{
    Map *map = NULL;
    for (int i = 0; i < 3000; i++)
        map_put(ARENA, &map, format(ARENA, "%d", i % 1000), format(ARENA, "%d", i));
    assert_string_equal(map_get(map, "7"), "2007");
    assert_null(map_get(map, "1000"));
}

TEST(words_are_matched_listed_and_suggested)
{
    assert_true(is_one_of("libcudnn_ops", "libcudnn libcudnn_*"));
    assert_false(is_one_of("libcudnnwatch", "libcudnn libcudnn_*"));
    List words = split(ARENA, "run report doctor", " ");
    assert_string_equal(join_as_prose(ARENA, words, 3), "run, report and doctor");
    assert_string_equal(join_as_prose(ARENA, words, 1), "run and 2 more");
    assert_string_equal(closest_word("doctr", words), "doctor");
    assert_null(closest_word("python", words));
}

TEST(the_reader_refuses_a_fifo_and_finds_text_across_blocks)
{
    const char *folder = mkdtemp(copy(ARENA, "/tmp/cudnnwatch-unit-XXXXXX"));
    const char *path = path_join(ARENA, folder, "file");
    File file;
    assert_int_equal(mkfifo(path, 0600), 0);
    assert_int_equal(file_open(&file, path), ENXIO);
    for (int padding = 16370; padding < 16390; padding++) {
        unlink(path);
        FILE *out = fopen(path, "w");
        fprintf(out, "%*sneedle:tail", padding, "");
        fclose(out);
        assert_string_equal(file_find(ARENA, path, "needle:", NO_DEADLINE), "tail");
    }
    assert_null(file_find(ARENA, path, "needle:", 0));
    assert_int_equal(folder_list(ARENA, folder, "", 0).count, 0);
    unlink(path);
    rmdir(folder);
}

TEST(links_are_resolved_as_realpath_does)
{
    const char *root = mkdtemp(copy(ARENA, "/tmp/cudnnwatch-links-XXXXXX"));
    assert_int_equal(
        system(format(ARENA,
                      "cd %s && mkdir -p a/a && touch a/f && ln -s a/a d && ln -s .. a/d && "
                      "ln -s \"$PWD/a\" a/a/d && ln -s l l && ln -s a/f f",
                      root)),
        0);
    static const char *const names[] = {"a", "a", "d", "d", "f", "l", ".", "..", ""};
    int resolved = 0;
    for (int trial = 0; trial < 3000; trial++) {
        const char *path = root;
        for (uint32_t depth = 1 + random_below(5); depth > 0; depth--)
            path = format(ARENA, "%s/%s", path, names[random_below(COUNT(names) - (depth == 1))]);
        char real[PATH_MAX];
        bool exists = realpath(path, real);
        assert_string_equal(path_real(ARENA, path), exists ? real : path);
        resolved += exists;
    }
    assert_in_range(resolved, 600, 2400);
    assert_int_equal(system(format(ARENA, "rm -r %s", root)), 0);
}
