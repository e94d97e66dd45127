// The tables of which drivers and GPUs each release supports.
#include "diagnose/cuda/support.h"

#include "base/list.h"
#include "base/strings.h"

// Sources: NVIDIA, "CUDA Compatibility: Minor Version Compatibility" (from 11), and the cuDNN
// 7.6 support matrix (9.2 to 10.1). 9.0, 10.2 and 11 (whose first release takes a slightly older
// driver than later ones) are from copies of the table in CUDA's release notes.
static const struct {
    char cuda[8], driver[16];
} drivers[] = {
    {"9.0", "384.81"},  {"9.2", "396.26"},   {"10.0", "410.48"},  {"10.1", "418.39"},
    {"10.2", "440.33"}, {"11", "450.36.06"}, {"12", "525.60.13"}, {"13", "580"},
};

typedef struct Row {
    char first[8], last[8];
    Capabilities range;
} Row;

// Sources: NVIDIA's cuDNN support matrices for 7.6.0, 8.9.1, 9.0.0 and 9.10.2; for 9.11, the check
// in PyTorch's torch/backends/cudnn/__init__.py.
static const Row cudnn_rows[] = {
    {"7.6", "7.6", {30, 75}},
    {"8.9", "9.10", {50, 0}},
    {"9.11", "9", {75, 0}},
};

// Sources: `nvcc --list-gpu-arch` of CUDA 13.0, and the cuDNN 9.0.0 matrix for CUDA 12.
static const Row cuda_rows[] = {
    {"11", "11", {35, 0}},
    {"12", "12", {50, 0}},
    {"13", "13", {75, 0}},
};

// Source: TensorRT's release notes. It has no PTX to fall back on, and refuses a newer GPU.
static const Row tensorrt_rows[] = {
    {"7.0", "8.4", {0, 87}},    {"8.5", "8.6", {0, 90}}, {"10.0", "10.4", {70, 90}},
    {"10.5", "10.7", {75, 90}}, {"10.8", "11", {75, 0}},
};

// Sources: the GPU code in cuDNN 8.0.5 and 9.2.1, and the release notes of 8.6 and 9.7.
static const Row cudnn_native_rows[] = {
    {"8.0", "8.5", {0, 89}},
    {"8.6", "9.6", {0, 90}},
};

// Source: the table of toolkits and their drivers in CUDA's release notes.
static const struct {
    short branch;
    char cuda[6];
} branches[] = {
    {450, "11.0"}, {455, "11.1"}, {460, "11.2"}, {465, "11.3"}, {470, "11.4"}, {495, "11.5"},
    {510, "11.6"}, {515, "11.7"}, {520, "11.8"}, {525, "12.0"}, {530, "12.1"}, {535, "12.2"},
    {545, "12.3"}, {550, "12.4"}, {555, "12.5"}, {560, "12.6"}, {565, "12.7"}, {570, "12.8"},
    {575, "12.9"}, {580, "13.0"}, {590, "13.1"}, {595, "13.2"},
};

Version cuda_of_driver(Version driver)
{
    for (size_t i = 0; i < COUNT(branches); i++)
        if (branches[i].branch == driver.major)
            return version_parse(branches[i].cuda);
    return (Version){0};
}

// Source: nvcc's list of architectures in each release.
Version first_cuda_for(int capability)
{
    static const struct {
        short capability;
        char cuda[6];
    } firsts[] = {{80, "11.0"},  {86, "11.1"},  {89, "11.8"},  {90, "11.8"}, {100, "12.8"},
                  {103, "12.9"}, {110, "13.0"}, {120, "12.8"}, {121, "12.9"}};
    for (size_t i = 0; i < COUNT(firsts); i++)
        if (firsts[i].capability == capability)
            return version_parse(firsts[i].cuda);
    return (Version){0};
}

// Those that came with the first CUDA for Blackwell, and for Ada and Hopper.
Version driver_needed_for_gpu(int capability)
{
    return version_parse(capability >= 100 ? "570.26" : capability >= 89 ? "520" : NULL);
}

// Source: NVIDIA's Unix deprecation schedule, on Maxwell, Pascal and Volta.
bool driver_has_dropped(Version driver, int capability)
{
    return capability && capability < 75 && driver.major >= 590;
}

Version driver_needed_for(Version cuda)
{
    for (size_t i = 0; i < COUNT(drivers); i++) {
        Version row = version_parse(drivers[i].cuda);
        if (cuda.parts >= row.parts && version_compare(cuda, row, 2) == 0)
            return version_parse(drivers[i].driver);
    }
    return (Version){0};
}

int newest_cuda_for(Version driver)
{
    int newest = 0;
    for (size_t i = 0; driver.parts && i < COUNT(drivers); i++) {
        Version cuda = version_parse(drivers[i].cuda);
        if (cuda.parts == 1 && version_compare(driver, version_parse(drivers[i].driver), 3) >= 0)
            newest = cuda.major;
    }
    return newest;
}

static Capabilities look_up(const Row *rows, size_t count, Version version)
{
    for (size_t i = 0; i < count; i++) {
        Version first = version_parse(rows[i].first);
        if (version.parts >= first.parts && version_compare(version, first, 2) >= 0 &&
            version_compare(version, version_parse(rows[i].last), 2) <= 0)
            return rows[i].range;
    }
    return (Capabilities){0};
}

Capabilities cudnn_capabilities(Version cudnn)
{
    return look_up(cudnn_rows, COUNT(cudnn_rows), cudnn);
}

Capabilities tensorrt_capabilities(Version tensorrt)
{
    return look_up(tensorrt_rows, COUNT(tensorrt_rows), tensorrt);
}

bool cudnn_must_compile(Version cudnn, int capability)
{
    return !capabilities_include(look_up(cudnn_native_rows, COUNT(cudnn_native_rows), cudnn),
                                 capability);
}

Version cudnn_first_without(Version least, int capability)
{
    for (size_t i = 0; i < COUNT(cudnn_rows); i++) {
        Version first = version_parse(cudnn_rows[i].first);
        if (first.major == least.major && first.minor > least.minor &&
            !capabilities_include(cudnn_rows[i].range, capability))
            return first;
    }
    return (Version){0};
}

Capabilities cuda_capabilities(Version cuda)
{
    return look_up(cuda_rows, COUNT(cuda_rows), cuda);
}

bool capabilities_include(Capabilities range, int capability)
{
    return !capability ||
           (capability >= range.lowest && (!range.highest || capability <= range.highest));
}

// Source: NVIDIA's lists of CUDA GPUs, current and legacy.
int capability_of_model(const char *model)
{
    static const struct {
        char words[15];
        unsigned char capability;
    } models[] = {
        {"Tesla K", 35},    {"GTX 750", 50},     {"GTX 9", 52},    {"Tesla M", 52},
        {"Quadro M", 52},   {"GTX TITAN X", 52}, {"Quadro P", 61}, {"P100", 60},
        {"GTX 10", 61},     {"GT 10", 61},       {"Tesla P", 61},  {"TITAN X", 61},
        {"V100", 70},       {"TITAN V", 70},     {"B200", 100},    {"GeForce RTX 50", 120},
        {"Blackwell", 120}, {"GB10", 121},
    };
    for (size_t i = 0; i < COUNT(models); i++)
        if (contains(model, models[i].words))
            return models[i].capability;
    return 0;
}

// Source: the same lists.
static const struct {
    unsigned char capability;
    char cards[44];
} cards[] = {
    {30, ""},
    {35, "k40"},
    {37, "k80"},
    {50, ""},
    {52, "m40 m60"},
    {53, ""},
    {60, "p100"},
    {61, "p4 p40 1050 1060 1070 1080"},
    {62, ""},
    {70, "v100"},
    {72, ""},
    {75, "t4 1650 1660 2060 2070 2080"},
    {80, "a100 a800 a30"},
    {86, "a10 a10g a40 a6000 3050 3060 3070 3080 3090"},
    {87, ""},
    {89, "l4 l40 l40s 4060 4070 4080 4090"},
    {90, "h100 h200 h800 h20 gh200"},
    {100, "b200 gb200"},
    {103, "b300 gb300"},
    {110, ""},
    {120, "5050 5060 5070 5080 5090"},
    {121, "gb10"},
};

int capability_of_card(Arena *arena, const char *name)
{
    EACH (char, word, split(arena, name, " -_")) {
        // "rtx3080ti" is a 3080.
        const char *card = is_one_of(word, "rtx* gtx*") ? copy_until(arena, word + 3, "ts") : word;
        for (size_t i = 0; *card && i < COUNT(cards); i++)
            if (is_one_of(card, cards[i].cards))
                return cards[i].capability;
    }
    return 0;
}

bool capability_exists(int capability)
{
    for (size_t i = 0; i < COUNT(cards); i++)
        if (cards[i].capability == capability)
            return true;
    return false;
}
