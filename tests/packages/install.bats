#!/usr/bin/env bats
# Each way of installing, from a copy of the checkout that is gone by the time the product runs.
load ../helpers

setup_file() {
    export SHELF=$BATS_FILE_TMPDIR
    copy_checkout "$SHELF/checkout"
    "$SHELF/checkout/packaging/release.sh" "$SHELF/release"
    rm -rf "$SHELF/checkout"
    python3 -m venv "$SHELF/tools"
    "$SHELF/tools/bin/pip" install -q auditwheel uv pipx
}

copy_checkout() {
    mkdir "$1"
    tar -C "$TESTS/.." --exclude=./build --exclude=./.git -c . | tar -C "$1" -x
}

prepare() {
    with_smoke
    cudnn "$HERE/lib" 9.1.0
    driver "$HERE/lib"
    program "$HERE/job" lib/libcudnn.so.9 "$(rpath "$HERE/lib")"
    rm -r .tool
    WHEEL=$(echo "$SHELF"/release/*"$(uname -m)".whl)
    PATH=$SHELF/tools/bin:$PATH
}

does_its_job() { # COMMAND
    COMMAND=$1
    export LD_LIBRARY_PATH=$HERE/lib
    json run --require-gpu ./job
    equal "$status $(report '.smoke[0].result')" "0 passed"
    [[ $1 != *" "* ]] || return 0
    PRELOAD=$("$1" path) launch ./job
    has "$err" "smoke test passed"
}

pip_installs() {
    python3 -m venv "$HERE/an env"
    "$HERE/an env/bin/python" -m pip install -q "$@"
    rm -rf checkout
    does_its_job "$HERE/an env/bin/cudnnwatch"
}

@test "the wheels are manylinux2014 for both CPUs, by auditwheel" {
    for cpu in x86_64 aarch64; do
        launch auditwheel show "$SHELF"/release/*-py3-none-manylinux_2_17_"$cpu".manylinux2014_"$cpu".whl
        has "$(tr '\n' ' ' <.out)" "platform tag: \"manylinux_2_17_$cpu\""
    done
}

@test "pip, from the wheel" { pip_installs --no-index "$WHEEL"; }

@test "pip, from the source distribution, which fetches nothing" {
    mkdir traps && ln -s /bin/false traps/apt-get
    PATH=$HERE/traps:$PATH pip_installs --no-index --no-cache-dir "$SHELF/release/cudnnwatch-$(<"$TESTS/../VERSION").tar.gz"
}

@test "pip, from a git URL" {
    copy_checkout checkout
    git -C checkout init -q
    git -C checkout add .
    git -C checkout -c user.name=test -c user.email=test@example.org commit -qm copy
    pip_installs --no-cache-dir "git+file://$HERE/checkout"
}

@test "uv and pipx" {
    UV_CACHE_DIR=$HERE/cache UV_TOOL_DIR=$HERE/uv UV_TOOL_BIN_DIR=$HERE/bin1 uv tool install -q --offline "$WHEEL"
    PIPX_HOME=$HERE/pipx PIPX_BIN_DIR=$HERE/bin2 PIPX_MAN_DIR=$HERE/man pipx install -q "$WHEEL"
    does_its_job "$HERE/bin1/cudnnwatch"
    does_its_job "$HERE/bin2/cudnnwatch"
}

@test "the tarball, wherever it is unpacked" {
    mkdir "some where"
    tar -C "some where" -xf "$SHELF"/release/*-linux-"$(uname -m)".tar.gz
    does_its_job "$HERE/some where"/cudnnwatch-*/bin/cudnnwatch
    has "$(cat "some where"/*/THIRD_PARTY_LICENSES)" "Troy D. Hanson"
}

@test "make install under DESTDIR, the man page, and make uninstall" {
    copy_checkout checkout
    make -s -j2 -C checkout install PREFIX=/opt/x DESTDIR="$HERE/the stage"
    mv checkout away
    does_its_job "$HERE/the stage/opt/x/bin/cudnnwatch"
    launch man --warnings -l "the stage/opt/x/share/man/man1/cudnnwatch.1"
    equal "$err" ""
    has "$out" "cudnnwatch $(<"$TESTS/../VERSION")"
    make -s -C away uninstall PREFIX=/opt/x DESTDIR="$HERE/the stage"
    equal "$(find "the stage" -type f)" ""
}

@test "the README's commands, ending with the bare preload from a standard prefix" {
    unshare -rm true || skip "needs a private mount namespace"
    copy_checkout checkout
    cp job checkout/
    echo 'import ctypes; h = ctypes.c_void_p(); l = ctypes.CDLL("libcudnn.so.9"); l.cudnnCreate(ctypes.byref(h)); l.cudnnBackendExecute(0, None)' >checkout/train.py
    # `make test` is left to the caller of this test, and root is had without sudo.
    # shellcheck disable=SC2016
    sed -n '/^```sh$/,/^```$/{/^```/d;/^make test/d;s/sudo //;p}' "$TESTS/../README.md" >commands
    mkdir -p upper work
    # shellcheck disable=SC2016
    LD_LIBRARY_PATH=$HERE/lib launch unshare -rm bash -ec '
        for folder in bin lib share; do mount -t tmpfs none "/usr/local/$folder"; done
        mount -t overlay -o lowerdir=/etc,upperdir=upper,workdir=work none /etc || exit 77
        mount -t tmpfs none /var/cache/ldconfig
        cd checkout && source ../commands'
    ((status != 77)) || skip "needs an overlay mount"
    equal "$status" 0
    lacks "$err" "cannot be preloaded"
    equal "$(grep -c 'train.py used GPU 0' .err)" "$(grep -c ^LD_PRELOAD commands)"
    has "$err" "gate passed"
}
