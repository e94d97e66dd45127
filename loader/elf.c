// Reads an ELF file's headers and dynamic section, trusting none of them.
#include "loader/elf.h"

#include "base/strings.h"
#include "base/text.h"

#include <errno.h>

#if defined(__x86_64__)
enum { THIS_MACHINE = EM_X86_64 };
#elif defined(__aarch64__)
enum { THIS_MACHINE = EM_AARCH64 };
#else
#error "cudnnwatch runs on x86-64 and aarch64"
#endif

// Bounds on what a damaged file can make us read.
enum { MOST_TAGS = 4096, MOST_SECTIONS = 1024, LONGEST_STRING = 32768 };

static const Elf64_Phdr *find_segment(const Elf *elf, Elf64_Word type)
{
    for (size_t i = 0; i < elf->segment_count; i++)
        if (elf->segments[i].p_type == type)
            return &elf->segments[i];
    return NULL;
}

// The dynamic section's tags, read a block at a time.
typedef struct Tags {
    const Elf *elf;
    size_t index;
    Elf64_Dyn block[64];
} Tags;

// NULL after the last.
static const Elf64_Dyn *next_tag(Tags *tags)
{
    const Elf64_Phdr *dynamic = find_segment(tags->elf, PT_DYNAMIC);
    size_t index = tags->index++;
    size_t count = dynamic ? dynamic->p_filesz / sizeof(Elf64_Dyn) : 0;
    if (index >= count || index >= MOST_TAGS)
        return NULL;
    Elf64_Dyn *tag = &tags->block[index % COUNT(tags->block)];
    size_t wanted = count - index < COUNT(tags->block) ? count - index : COUNT(tags->block);
    if (tag == tags->block && !file_read(&tags->elf->file, dynamic->p_offset + index * sizeof *tag,
                                         tag, wanted * sizeof *tag))
        return NULL;
    return tag->d_tag == DT_NULL ? NULL : tag;
}

static ElfState reject(Elf *elf, ElfState state, const char *problem)
{
    elf->problem = problem;
    elf->segment_count = 0;
    return state;
}

static ElfState reject_unopened(Elf *elf, int error)
{
    if (error == ENOENT || error == ENOTDIR)
        return reject(elf, ELF_ABSENT, "does not exist");
    if (error == EACCES)
        return reject(elf, ELF_FORBIDDEN, "may not be read by this user");
    if (error == EISDIR || error == ENXIO)
        return reject(elf, ELF_DAMAGED, "is not a regular file");
    return reject(elf, ELF_UNOPENABLE, error == ELOOP ? "is a loop of links" : "can't be opened");
}

bool elf_is_for_this_cpu(const Elf64_Ehdr *header)
{
    return header->e_ident[EI_CLASS] == ELFCLASS64 && header->e_machine == THIS_MACHINE;
}

static ElfState read_headers(Elf *elf)
{
    Elf64_Ehdr header;
    if (!file_read(&elf->file, 0, &header, sizeof header))
        return reject(elf, ELF_DAMAGED,
                      elf->file.size ? "is too short to be a library" : "is empty");
    if (memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return reject(elf, ELF_DAMAGED, "is not an ELF library");
    if (!elf_is_for_this_cpu(&header))
        return reject(elf, ELF_FOREIGN, "is for another CPU");
    if (header.e_phentsize != sizeof(Elf64_Phdr) || header.e_phnum > ELF_MOST_SEGMENTS)
        return reject(elf, ELF_DAMAGED, "has a damaged header");
    elf->segment_count = header.e_phnum;
    if (!file_read(&elf->file, header.e_phoff, elf->segments, header.e_phnum * sizeof(Elf64_Phdr)))
        return reject(elf, ELF_DAMAGED, "is cut short");
    for (size_t i = 0; i < elf->segment_count; i++) {
        const Elf64_Phdr *segment = &elf->segments[i];
        if (segment->p_type == PT_LOAD && segment->p_filesz &&
            (segment->p_offset > elf->file.size ||
             segment->p_filesz > elf->file.size - segment->p_offset))
            return reject(elf, ELF_DAMAGED, "is cut short");
    }
    return ELF_USABLE;
}

void elf_open(Elf *elf, const char *path)
{
    *elf = (Elf){0};
    int error = file_open(&elf->file, path);
    elf->state = error ? reject_unopened(elf, error) : read_headers(elf);
    Tags tags = {elf};
    for (const Elf64_Dyn *tag; (tag = next_tag(&tags));) {
        if (tag->d_tag == DT_STRTAB)
            elf->strings = tag->d_un.d_ptr;
        else if (tag->d_tag == DT_SYMTAB)
            elf->symbols = tag->d_un.d_ptr;
        else if (tag->d_tag == DT_HASH)
            elf->hash = tag->d_un.d_ptr;
        else if (tag->d_tag == DT_GNU_HASH)
            elf->gnu_hash = tag->d_un.d_ptr;
    }
}

void elf_close(Elf *elf)
{
    file_close(&elf->file);
}

size_t elf_read_some(const Elf *elf, Elf64_Addr address, void *buffer, size_t size)
{
    for (size_t i = 0; i < elf->segment_count; i++) {
        const Elf64_Phdr *segment = &elf->segments[i];
        Elf64_Addr inside = address - segment->p_vaddr;
        if (segment->p_type != PT_LOAD || address < segment->p_vaddr || inside >= segment->p_filesz)
            continue;
        size = size < segment->p_filesz - inside ? size : segment->p_filesz - inside;
        return file_read(&elf->file, segment->p_offset + inside, buffer, size) ? size : 0;
    }
    return 0;
}

bool elf_read(const Elf *elf, Elf64_Addr address, void *buffer, size_t size)
{
    return size > 0 && elf_read_some(elf, address, buffer, size) == size;
}

static bool read_section(const Elf *elf, const Elf64_Ehdr *header, size_t index,
                         Elf64_Shdr *section)
{
    return index < header->e_shnum && index < MOST_SECTIONS &&
           file_read(&elf->file, header->e_shoff + index * sizeof *section, section,
                     sizeof *section);
}

bool elf_find_section(const Elf *elf, const char *name, Elf64_Shdr *section)
{
    Elf64_Ehdr header;
    Elf64_Shdr names;
    char found[64];
    size_t size = strlen(name) + 1;
    if (elf->problem || size > sizeof found || !file_read(&elf->file, 0, &header, sizeof header) ||
        !read_section(elf, &header, header.e_shstrndx, &names))
        return false;
    for (size_t i = 0; read_section(elf, &header, i, section); i++)
        if (file_read(&elf->file, names.sh_offset + section->sh_name, found, size) &&
            memcmp(found, name, size) == 0)
            return true;
    return false;
}

char *elf_string(Arena *arena, const Elf *elf, Elf64_Addr address)
{
    Text text = {.arena = arena};
    char block[128];
    for (size_t length = sizeof block; length == sizeof block && text.length < LONGEST_STRING;) {
        length = strnlen(block, elf_read_some(elf, address + text.length, block, sizeof block));
        text_add_span(&text, block, length);
    }
    return text_string(&text);
}

bool dynamic_tag_is_string(const Elf64_Dyn *tag)
{
    return tag->d_tag == DT_NEEDED || tag->d_tag == DT_SONAME || tag->d_tag == DT_RPATH ||
           tag->d_tag == DT_RUNPATH;
}

void dynamic_add_tag(Arena *arena, Dynamic *dynamic, const Elf64_Dyn *tag, const char *string)
{
    if (tag->d_tag == DT_NEEDED)
        list_add(arena, &dynamic->needed, string);
    else if (tag->d_tag == DT_SONAME)
        dynamic->soname = string;
    else if (tag->d_tag == DT_RPATH)
        dynamic->rpath = string;
    else if (tag->d_tag == DT_RUNPATH)
        dynamic->runpath = string;
    else if (tag->d_tag == DT_FLAGS_1)
        dynamic->no_default_folders = tag->d_un.d_val & DF_1_NODEFLIB;
    if (dynamic->runpath)
        dynamic->rpath = NULL;
}

Dynamic elf_dynamic(Arena *arena, const Elf *elf)
{
    Dynamic dynamic = {0};
    Tags tags = {elf};
    for (const Elf64_Dyn *tag; (tag = next_tag(&tags));)
        dynamic_add_tag(arena, &dynamic, tag,
                        dynamic_tag_is_string(tag)
                            ? elf_string(arena, elf, elf->strings + tag->d_un.d_val)
                            : NULL);
    return dynamic;
}
