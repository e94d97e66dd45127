#!/usr/bin/env bash
# Gets what the build and the tests lack, without root: on Debian and Ubuntu it unpacks packages
# into a folder; elsewhere it names them.
# Usage: need.sh FOLDER KIND:NAME:PACKAGE...   KIND is `header`, `program` or `module` (Python's).
set -euo pipefail

mkdir -p "$1"
folder=$(cd "$1" && pwd)
root=$folder/root
shift
PATH=$folder/bin:$PATH
# Under `make -j` several of these run at once, and they share apt's lists.
exec 9>"$folder/lock"
flock 9

have() {
    # shellcheck disable=SC2086 # CC and CPPFLAGS may hold several words
    case $1 in
    header) echo "#include <$2>" | ${CC:-cc} ${CPPFLAGS:-} -I"$folder/include" -E - >/dev/null 2>&1 ;;
    program) command -v "$2" >/dev/null ;;
    module) PYTHONPATH=$root/usr/lib/python3/dist-packages system-python -c "import $2" 2>/dev/null ;;
    esac
}

apt() {
    apt-get -qq -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)" \
        -o Dir::State::Lists="$folder/apt/lists" -o Dir::Cache="$folder/apt/cache" "$@"
}

unpack() {
    mkdir -p "$folder"/apt/{lists,cache/archives}/partial "$root"
    [[ -e $folder/apt/updated ]] || { apt update && touch "$folder/apt/updated"; }
    # A package may be installed and still out of reach, as /usr/include is for a cross compiler.
    apt install --download-only --reinstall --no-install-recommends -y "$@" >&2
    for package in "$folder"/apt/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$root"
        rm "$package"
    done
}

# An unpacked program has to be told where its libraries are.
wrap() {
    local libraries
    libraries=$(printf '%s:' "$root"/{usr/,}lib/*-linux-gnu)
    mkdir -p "$folder/bin"
    # shellcheck disable=SC2016 # expanded when the wrapper runs
    printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}%q exec %q "$@"\n' \
        "${libraries%:}" "$2" >"$folder/bin/$1"
    chmod +x "$folder/bin/$1"
}

expose() {
    case $1 in
    header) mkdir -p "$folder/include" && cp "$root/usr/include/$2" "$folder/include/" ;;
    program) wrap "$2" "$root/usr/bin/$2" ;;
    module)
        if [[ -x $root/usr/bin/python3 ]]; then
            wrap system-python "$root/usr/bin/python3"
        else
            wrap system-python /usr/bin/python3
        fi
        ;;
    esac
}

missing=() packages=()
for need in "$@"; do
    IFS=: read -r kind name package <<<"$need"
    have "$kind" "$name" || missing+=("$need") packages+=("$package")
done
((${#missing[@]})) || exit 0

if ! command -v apt-get >/dev/null || ! command -v dpkg-deb >/dev/null; then
    echo "Please install what Debian calls: ${packages[*]}" >&2
    exit 1
fi
echo "Fetching ${packages[*]} into $folder" >&2
unpack "${packages[@]}"
for need in "${missing[@]}"; do
    IFS=: read -r kind name _ <<<"$need"
    expose "$kind" "$name"
done
