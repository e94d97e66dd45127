#!/usr/bin/env bats
# Databases that the real rpm and the real Berkeley DB have written.
load machine

@test "a broken file is put down to its rpm, in either kind of database" {
    needs rpmbuild && needs sqlite3 && needs db5.3_load
    mkdir -p var/rpm local
    for number in 8 9 {10..40}; do
        cat >package.spec <<SPEC
Name: libcudnn$number
Version: $number.1.0
Release: 1
Summary: none
License: none
%description
%install
mkdir -p %{buildroot}/usr/local/lib && cd %{buildroot}/usr/local/lib
touch libcudnn.so.$number \$(seq -f "$number-%g" 200)
%files
/usr/local/lib/*
SPEC
        rpmbuild --quiet -bb --define "_topdir $HERE/top" package.spec
    done
    rpm --dbpath "$HERE/var/rpm" -i --justdb --nodeps top/RPMS/*/*.rpm
    rpm --dbpath "$HERE/var/rpm" -e --justdb libcudnn8
    touch local/libcudnn.so.{8,9}
    c app <<<'int main(int count, char **words) { return !dlopen(words[1], RTLD_NOW) && dlerror(); }'
    fix_for() {
        LD_LIBRARY_PATH=/usr/local/lib fails unshare -m sh -c "mount -B local /usr/local/lib && mount -B var /var/lib && exec ./app $1"
        equal "$(finding library-broken .fix.command)" "$2"
    }
    fix_for libcudnn.so.9 "sudo dnf reinstall libcudnn9"
    fix_for libcudnn.so.8 null
    sqlite3 -separator $'\n' var/rpm/rpmdb.sqlite "SELECT printf(' %02x000000', hnum), ' ' || lower(hex(blob)) FROM Packages" |
        cat <(printf '%s\n' VERSION=3 format=bytevalue type=hash HEADER=END) - <(echo DATA=END) | db5.3_load var/rpm/Packages
    rm var/rpm/rpmdb.sqlite*
    fix_for libcudnn.so.9 "sudo dnf reinstall libcudnn9"
}
