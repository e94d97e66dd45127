#include "diagnose/fix_package.h"

#include "base/environment.h"
#include "base/escape.h"
#include "base/path.h"
#include "base/strings.h"
#include "diagnose/fix_environment.h"

// What is to be installed, and where.
typedef struct Order {
    const Client *client;
    int major;
    Version least;
    Version pin; // a release that everyone accepts, or unknown
    Version cuda;
    const char *suits; // "for a and b"
} Order;

const char *pip_command(Review *review, const char *site, const char *verb)
{
    Arena *arena = review->arena;
    const Process *process = review->process;
    const char *prefix = path_folder(arena, path_folder(arena, path_folder(arena, site)));
    const char *python = path_join(arena, prefix, "bin/python");
    if (!file_exists(python))
        python = process->launcher && starts_with(path_name(process->launcher), "python")
                     ? process->launcher
                     : "python";
    const char *venv = file_head(arena, path_join(arena, prefix, "pyvenv.cfg"), 4096, NULL);
    bool uv = starts_with(venv, "uv =") || contains(venv, "\nuv =");
    EACH (Package, wheel,
          wheels_in(arena, site, "nvidia-cudnn* torch tensorflow*", review->deadline))
        uv |= starts_with(file_head(arena, path_join(arena, wheel->record, "INSTALLER"), 8, NULL),
                          "uv");
    if (uv)
        return format(arena, "uv pip %s --python %s", verb, for_shell(arena, python));
    return format(arena, "%s -m pip %s%s", for_shell(arena, python), verb,
                  same(verb, "uninstall") ? " -y" : "");
}

static const char *conda_command(Arena *arena, const char *prefix, const char *arguments)
{
    const char *history =
        file_head(arena, path_join(arena, prefix, "conda-meta/history"), 512, NULL);
    return format(arena, "%s install -p %s %s",
                  contains(history, "micromamba") ? "micromamba" : "conda",
                  for_shell(arena, prefix), arguments);
}

bool fix_reinstall(Review *review, Finding *finding, const Package *package)
{
    Arena *arena = review->arena;
    if (!package)
        return false;
    const char *command =
        format(arena, "sudo apt-get install --reinstall %s", for_shell(arena, package->name));
    if (package->manager == MANAGER_WHEEL)
        command =
            format(arena, "%s --force-reinstall --no-deps %s",
                   pip_command(review, package->root, "install"),
                   for_shell(arena, format(arena, "%s==%s", package->name, package->version)));
    if (package->manager == MANAGER_CONDA)
        command =
            conda_command(arena, package->root,
                          format(arena, "--force-reinstall %s", for_shell(arena, package->name)));
    set_fix(review, finding, command, "reinstall %s", package->name);
    return true;
}

List neighbours_of(Review *review, const Client *client, int major)
{
    List neighbours = {0};
    EACH (Client, other, inventory_clients(review->process, review->deadline))
        if (other->cudnn.parts && other->cudnn.major == major &&
            !same(other->label, client->label) &&
            !(client->framework && client->framework == other->framework))
            list_add(review->arena, &neighbours, other);
    return neighbours;
}

// The CUDA that an unknown client uses is that of the cudart in the process.
static Version cuda_of(const Process *process, const Client *client)
{
    const Load *cudart = process_first_load(process, CUDART);
    return client->cuda.parts || !cudart ? client->cuda : cudart->library->version;
}

// Returns a client that no cuDNN of this order can suit, or NULL.
static const Client *agree(Review *review, Order *order)
{
    List everyone = neighbours_of(review, order->client, order->major);
    List labels = {0};
    list_add(review->arena, &everyone, order->client);
    EACH (Client, client, everyone) {
        if (client->cudnn.major == order->major &&
            (order->least.parts < 2 || version_compare(client->cudnn, order->least, 2) > 0))
            order->least = client->cudnn;
        if (client->pin.parts == 4 && client->pin.major == order->major &&
            (!order->pin.parts || version_compare(client->pin, order->pin, 3) > 0))
            order->pin = client->pin;
        list_add_string(review->arena, &labels, client->label);
    }
    EACH (Client, client, everyone) {
        if (!client_accepts(client, version_shorten(order->least, 2)) ||
            !client_accepts_cuda(client, order->cuda))
            return client;
        if (!client_accepts(client, order->pin) || version_compare(order->pin, order->least, 2) < 0)
            order->pin = (Version){0};
    }
    order->suits = join_as_prose(review->arena, labels, 4);
    return NULL;
}

static const char *version_range(Arena *arena, const Order *order)
{
    Version least = version_shorten(order->least, 2);
    if (least.parts < 2)
        return format(arena, ">=%d,<%d", order->major, order->major + 1);
    if (order->client->exact_minor || order->major < 7)
        return format(arena, ">=%s,<%d.%d", least.text, least.major, least.minor + 1);
    // 9.10.0 broke compatibility, and JAX refuses it.
    return format(arena, ">=%s,<%d%s", least.text, order->major + 1,
                  order->major == 9 && least.minor <= 10 ? ",!=9.10.0.*" : "");
}

// Returns false if no wheel can do it: they start at cuDNN 8 and CUDA 11.
static bool order_wheel(Review *review, Finding *finding, const Order *order, const char *site,
                        const Load *bound)
{
    Arena *arena = review->arena;
    if (order->major < 8 || order->cuda.major < 11)
        return false;
    const char *wheel =
        for_shell(arena, format(arena, "nvidia-cudnn-cu%d%s", order->cuda.major,
                                order->pin.parts ? format(arena, "==%s", order->pin.text)
                                                 : version_range(arena, order)));
    const char *install = pip_command(review, site, "install");
    const char *root = site;
    const char *text = format(arena, "install a cuDNN that suits %s", order->suits);
    // Every major of the wheel has the same name, so a second one has to go elsewhere.
    EACH (Package, other, wheels_in(arena, site, "nvidia-cudnn-cu*", review->deadline))
        if (version_parse(other->version).major != order->major && root == site) {
            root = format(arena, "%s/cudnn%d", path_folder(arena, site), order->major);
            install = format(arena, "%s --no-deps --target %s", install, for_shell(arena, root));
            text = format(arena,
                          "install cuDNN %d in a folder of its own, which leaves cuDNN %s in "
                          "place for whatever needs it",
                          order->major, other->version);
        }
    const char *folder = path_join(arena, root, "nvidia/cudnn/lib");
    bool in_place = bound && same(path_folder(arena, bound->library->path), folder);
    if (bound && !in_place && bound->found_by < FOUND_BY_LIBRARY_PATH)
        return false;
    const char *export = export_line(arena, for_shell(arena, folder));
    set_fix(
        review, finding,
        format(arena, "%s %s%s%s", install, wheel, in_place ? "" : " && ", in_place ? "" : export),
        "%s", text);
    return true;
}

static bool order_conda(Review *review, Finding *finding, const Order *order, const char *prefix,
                        const Load *bound)
{
    Arena *arena = review->arena;
    const char *folder = path_join(arena, prefix, "lib");
    bool in_place = !bound || starts_with(bound->library->path, path_join(arena, prefix, ""));
    if (!in_place && bound->found_by < FOUND_BY_LIBRARY_PATH)
        return false;
    EACH (Package, other, conda_packages_in(arena, prefix, "cudnn", review->deadline)) {
        int major = version_parse(other->version).major;
        const Client *user = list_first(neighbours_of(review, order->client, major));
        if (major != order->major && user) {
            set_fix(review, finding, NULL,
                    "a conda environment holds one cuDNN, and no version suits both %s and %s: "
                    "give each its own environment",
                    order->client->label, user->label);
            return true;
        }
    }
    const char *install = conda_command(
        arena, prefix, for_shell(arena, format(arena, "cudnn%s", version_range(arena, order))));
    set_fix(review, finding,
            in_place
                ? install
                : format(arena, "%s && %s", install, export_line(arena, for_shell(arena, folder))),
            "install a cuDNN that suits %s", order->suits);
    return true;
}

static void order_by_hand(Review *review, Finding *finding, const Order *order, const Load *bound,
                          const Package *owner)
{
    Arena *arena = review->arena;
    Client wanted = *order->client;
    wanted.cudnn =
        order->least.parts ? order->least : version_parse(format(arena, "%d", order->major));
    const char *what = format(arena, "cuDNN %s%s%s", client_needs(arena, &wanted),
                              order->cuda.parts ? " for CUDA " : "",
                              version_shorten(order->cuda, order->cuda.major >= 11 ? 1 : 2).text);
    if (owner && owner->manager == MANAGER_DEB)
        set_fix(review, finding, NULL, "install %s; `apt-cache madison %s` lists the versions",
                what, owner->name);
    else if (bound && bound->found_by && bound->found_by < FOUND_BY_LIBRARY_PATH)
        set_fix(review, finding, NULL,
                "install %s in place of the one in %s, which is chosen through %s, ahead of any "
                "search path that you can set",
                what, path_folder(arena, bound->library->path), found_by_phrase(bound->found_by));
    else
        set_fix(review, finding, NULL,
                "install %s, from NVIDIA or your package manager, where the loader looks", what);
}

void fix_install_cudnn(Review *review, Finding *finding, const Client *client, int major,
                       Version least, const Load *bound)
{
    Order order = {client, major, least, .cuda = cuda_of(review->process, client)};
    const Package *owner =
        bound ? list_first(library_owners(review->arena, bound->library, review->deadline)) : NULL;
    if (!order.cuda.parts && owner)
        order.cuda = cuda_of_wheel(owner->name);
    const Client *odd = agree(review, &order);
    if (odd) {
        const Client *other =
            odd == client ? list_first(neighbours_of(review, client, major)) : odd;
        set_fix(review, finding, NULL,
                "no one cuDNN suits both %s and %s: give each its own environment", client->label,
                other ? other->label : "this job");
        return;
    }
    const Package *home = owner && owner->manager != MANAGER_DEB ? owner : client->package;
    if (home && home->manager == MANAGER_WHEEL &&
        order_wheel(review, finding, &order, home->root, bound))
        return;
    if (home && home->manager == MANAGER_CONDA &&
        order_conda(review, finding, &order, home->root, bound))
        return;
    order_by_hand(review, finding, &order, bound, owner);
}

void fix_install_library(Review *review, Finding *finding, const Client *client, List names)
{
    Arena *arena = review->arena;
    Version cuda = cuda_of(review->process, client);
    List wheels = {0};
    bool all = true;
    EACH (char, name, names)
        if (!cuda.parts && family_of(name) == CUDART)
            cuda = version_in_name(name);
    EACH (char, name, names) {
        const Family *family = family_of(name);
        int major = version_in_name(name).major;
        all &= family && family->wheel && major && (family != CUDNN || major >= 8);
        if (all)
            list_add_string(
                arena, &wheels,
                for_shell(arena, format(arena, "%s-cu%d%s", family->wheel, cuda.major,
                                        family == CUDNN ? format(arena, "==%d.*", major) : "")));
    }
    // From CUDA 13 most of these wheels go by other names.
    const Package *home = client->package;
    if (all && home && home->manager == MANAGER_WHEEL && (cuda.major == 11 || cuda.major == 12))
        set_fix(review, finding, NULL,
                "install %s with `%s %s`; if the loader then misses them, the next run says how to "
                "reach them",
                names.count > 1 ? "them" : "it", pip_command(review, home->root, "install"),
                join(arena, wheels, " "));
    else
        set_fix(review, finding, NULL,
                "install the %s%s%spackage%s with %s, where the loader looks",
                cuda.parts ? "CUDA " : "", cuda.text, cuda.parts ? " " : "",
                names.count > 1 ? "s" : "", join_as_prose(arena, names, 6));
}
