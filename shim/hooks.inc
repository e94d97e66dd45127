// The exported hooks whose caller matters, each with its C half in hooks.c.
hook dlopen, hook_dlopen
hook dlmopen, hook_dlmopen
hook dlsym, hook_dlsym
hook dlvsym, hook_dlvsym
hook abort, hook_abort
hook __gmon_start__, hook_gmon_start
