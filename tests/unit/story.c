// How findings are folded under one another on the screen.
#include "diagnose/record/story.h"
#include "unit.h"

static List stories_with(const char *other_command)
{
    VariableChange path = {"LD_LIBRARY_PATH", "/env/cublas/lib", true};
    Finding unreachable = {ARENA, "library-unreachable", ERROR,
                           .fix = {"", "export LD_LIBRARY_PATH=/env/cublas/lib", FIX_ENVIRONMENT,
                                   .variables = list_of(ARENA, CLONE(ARENA, path))}};
    Finding missing = {ARENA, "library-missing", ERROR, .fix = {"", other_command, FIX_PACKAGE}};
    List findings = list_of(ARENA, CLONE(ARENA, unreachable));
    list_add(ARENA, &findings, CLONE(ARENA, missing));
    return stories_of(ARENA, findings);
}

TEST(a_fix_that_another_includes_is_folded_under_it)
{
    List stories = stories_with("pip install x && export LD_LIBRARY_PATH=/env/cublas/lib:/env/x");
    assert_int_equal(stories.count, 1);
    assert_string_equal(((Story *)list_first(stories))->root->code, "library-missing");
}

TEST(a_fix_that_another_does_not_include_stands_alone)
{
    assert_int_equal(stories_with("pip install x && export LD_LIBRARY_PATH=/env/x").count, 2);
}
