#!/usr/bin/env bats
# `cudnnwatch report`: many processes, damaged logs, and the formats.
load ../helpers

SAMPLES=$BATS_TEST_DIRNAME/../logs/schema-1

prepare() { watches_no_job; }

rank_log() { # RANK WORLD_SIZE CUDNN_VERSION GPU [MORE LINES...]
    mkdir -p logs
    printf '%s\n' \
        "{\"event\":\"process\",\"pid\":7,\"schema\":1,\"host\":\"node$(($1 / 8))\",\"rank\":$1,\"world_size\":$2}" \
        "{\"event\":\"load\",\"path\":\"/x/libcudnn.so.$3\",\"family\":\"cudnn\",\"version\":\"$3\",\"rule\":\"cache\"}" \
        "${@:5}" "{\"event\":\"summary\",\"gpu\":\"$4\",\"cudnn_calls\":1,\"kernel_launches\":2}" >"logs/$1.jsonl"
}

FAULT='{"event":"finding","code":"cudnn-mixed","severity":"error","message":"m","files":["/x/a"]}'

valid() {
    PYTHONPATH=$DEPS/root/usr/lib/python3/dist-packages system-python -c 'import json, sys, jsonschema
jsonschema.validate(json.load(open(sys.argv[1])), json.load(open(sys.argv[2])))' .report "$TESTS/../docs/report.schema.json"
}

@test "logs of schema 1 are read whole" {
    json report "$SAMPLES/mismatch"
    problems error:cudnn-mismatch
    equal "$(report '"\(.gpu) \(.gaps) \(.smoke[0].result) \(.processes[0].libraries[0].version) \(.exit.status)"')" "not-used [] passed 8.0.5 1"
    json report "$SAMPLES/killed"
    problems error:library-unreachable
    json report "$SAMPLES/ranks"
    equal "$(report '"\(.gpu) \(.gaps) \([.processes[].rank] | sort)"')" "used [] [0,1]"
    problems ""
}

@test "sixty-four ranks with one fault are one finding" {
    for rank in {0..63}; do rank_log "$rank" 64 9.1.0 used "$FAULT"; done
    json report logs
    equal "$(report '"\(.gpu) \(.findings | length) \(.findings[0].processes | length)"')" "used 1 64"
    cudnnwatch report logs
    has "$out" "ranks 0-63 on 8 hosts"
    (($(wc -l <.out) < 12))
}

@test "a rank with another version, an idle rank and a missing one stand out" {
    for rank in 0 1 3; do rank_log "$rank" 4 9.1.0 used; done
    json report --require-gpu logs
    equal "$status $(report '"\(.gpu) \(.gaps[])"')" "3 unknown rank 2 left no log"
    rank_log 2 4 9.5.0 not-used
    json report logs
    equal "$(finding ranks-differ .message)" "rank 2 bound cuDNN 9.5.0, where ranks 0-1 and 3 bound 9.1.0"
    equal "$(finding gpu-not-used .message)" "rank 2 did no work on the GPU"
    sed s/not-used/used/ logs/2.jsonl >logs/worker.jsonl
    json report logs
    equal "$(report .gpu)" used
}

@test "different faults of one file on two ranks stay two findings" {
    rank_log 0 2 9.1.0 used "$FAULT"
    rank_log 1 2 9.1.0 used "${FAULT/\"m\"/\"other\"}"
    json report logs
    problems error:cudnn-mixed error:cudnn-mixed
}

@test "a later finding replaces an earlier one, and gates use the last" {
    rank_log 0 1 9.1.0 used "$FAULT" "${FAULT/error/note}"
    cudnnwatch report --fail-on error logs
    equal "$status" 0
}

@test "harmless damage costs nothing" {
    rank_log 0 1 9.1.0 used '{"event":"future","deep":[{"a":1.5e3}]}' "${FAULT/\{/\{\"new\":true,}"
    json report logs
    mv .report clean
    { printf '\xef\xbb\xbf' && sed 's/$/\r\n \r/' logs/0.jsonl && printf '{"event":"lo'; } >damaged.jsonl
    json report damaged.jsonl
    diff clean .report
}

@test "other damage is named by file and line, and the rest is reported, but passes no gate" {
    rank_log 0 1 9.1.0 used 'oops' "$(printf '[%.0s' {1..40})" "{\"a\":\"$(head -c 2000000 /dev/zero | tr '\0' x)\"}" "$FAULT"
    json report logs
    equal "$status $(report '.gaps[]')" "0 logs/0.jsonl:3: not valid JSON
logs/0.jsonl:4: nested deeper than the limit of 32
logs/0.jsonl:5: a line longer than the limit of 1 MiB"
    problems error:cudnn-mixed
    cudnnwatch report --fail-on no-device logs
    equal "$status" 3
}

@test "an empty folder, an empty log, a FIFO and a newer schema pass no gate" {
    refuses() {
        json report --fail-on error logs
        has "$status $(report '"\(.gpu) \(.gaps[])"')" "3 unknown $1"
        rm -f logs/*
    }
    mkdir logs
    refuses "logs holds no logs"
    : >logs/a.jsonl
    refuses "logs/a.jsonl: the log is empty"
    mkfifo logs/a.jsonl
    refuses logs/a.jsonl
    rank_log 0 1 9.1.0 used && sed -i 's/"schema":1/"schema":2/' logs/0.jsonl
    refuses "logs/0.jsonl:1: this log has schema 2"
}

@test "the JSON of every subcommand fits the published schema" {
    for sample in "$SAMPLES"/*; do json report "$sample" && valid; done
    with_gpu
    venv "$HERE/env"
    cudnn_wheel 9.1.0.70
    torch_wheel rpath 9.5.1.17
    json run --require-gpu "$PYTHON" import "$TORCH" train && valid
    problems warning:cudnn-mismatch
    json smoke --cudnn "$SITE/nvidia/cudnn/lib/libcudnn.so.9" && valid
    json doctor env && valid
    sed -i 's/"gpu": "unknown"/"gpu": "maybe"/' .report
    if valid 2>/dev/null; then complain "the schema accepts anything"; fi
}

@test "any path stays text in each format" {
    # shellcheck disable=SC2016
    local path='/x/a\n::error::b\u001b[2J<i>]]>&|`c`%0A*d*'
    rank_log 0 1 9.1.0 used "{\"event\":\"finding\",\"code\":\"cudnn-mixed\",\"severity\":\"error\",\"message\":\"$path\",\"files\":[\"$path\"],\"fix\":{\"text\":\"$path\"}}"
    cudnnwatch report logs
    lacks "$out" $'\e'
    lacks "$out" $'\n::error'
    cudnnwatch report --format github logs
    equal "$(grep -c '^::error' .out)" 1
    has "$out" %250A
    cudnnwatch report --format markdown logs
    # shellcheck disable=SC2016
    has "$out" '\<i\>\]\]\>\&\|\`c\`%0A\*d\*'
    cudnnwatch report --format junit --output report.xml logs
    has "$(system-python -c 'import xml.etree.ElementTree as X; print(X.parse("report.xml").find(".//failure").text)')" '[2J<i>]]>&|'
}

@test "Markdown masks users and hosts, also in a log's name" {
    mkdir logs
    printf '%s\n' '{"event":"process","pid":7,"host":"gpu-7.lab.example","user":"ada"}' \
        '{"event":"load","path":"/home/grace/a/ada/gpu-7/libcudnn.so.9","family":"cudnn"}' >logs/a.jsonl
    : >logs/gpu-8_lab_example-30022-1798203792311591-cb3654.jsonl
    cudnnwatch report --format markdown logs
    has "$out" /home/USER/a/USER/HOST/libcudnn.so.9
    has "$out" HOST-30022-
    lacks "$out" example
}

@test "subfolders, pipes and stdin are read, and a copy of a log counts once" {
    rank_log 0 1 9.1.0 used "$FAULT"
    mkdir -p all/a/b && mv logs/0.jsonl all/a/b/ && ln -s .. all/a/up
    echo '{"loss": 1}' >all/a/metrics.jsonl
    expected() { problems error:cudnn-mixed && equal "$(report '"\(.processes | length) \(.gaps)"')" "1 []"; }
    json report all && expected
    json report <(cat all/a/b/0.jsonl) && expected
    json report - <all/a/b/0.jsonl && expected
    cp -r "$SAMPLES/ranks" one && cp -r one two
    json report one two
    equal "$(report '.processes | length')" 2
}

@test "what looks like a log and can't be read is named, and fails a gate" {
    rank_log 0 2 9.1.0 used && rank_log 1 2 9.1.0 used "$FAULT"
    mkdir logs/old && gzip <logs/1.jsonl >logs/old/1.jsonl.gz && echo oops >logs/old/2.jsonl
    : >logs/more.tgz
    rank_log 1 2 9.1.0 used
    json report --fail-on error logs
    equal "$status" 3
    has "$(report '.gaps[]')" "logs/old/1.jsonl.gz: this log is compressed"
    has "$(report '.gaps[]')" "logs/old/2.jsonl:1: not valid JSON"
    has "$(report '.remarks[]')" "logs/more.tgz was not opened"
}

@test "released logs of two runs in one folder are judged apart" {
    cp -r "$SAMPLES/mismatch" logs && cp "$SAMPLES"/ranks/* logs/
    json report logs
    equal "$(report '"\(.gpu) \([.runs[].gpu])"')" 'not-used ["not-used","used"]'
}
