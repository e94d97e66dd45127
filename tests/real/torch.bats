#!/usr/bin/env bats
# Real PyTorch, from the wheel and from conda-forge.
load real

WORK='import torch
torch.manual_seed(0)
print(torch.backends.cudnn.version(), torch.nn.Conv2d(2, 2, 3)(torch.ones(1, 2, 4, 4)).sum().item(), torch.cuda.is_available())'

healthy_install() {
    local python
    python=$(real "$1")/bin/python
    agrees_with_loader "$python" -c "$WORK"
    agrees_with_bindings "$python" -c "$WORK"
    doctor_agrees "$python"
}

@test "the wheel" { healthy_install torch_wheel; }
@test "conda's build" { healthy_install torch_conda; }

@test "the wheel with its cuDNN downgraded, cured by the printed fix" {
    copy_of torch_wheel
    "$PYTHON" -m pip install -q --no-deps nvidia-cudnn-cu12==9.0.0.312
    fails "$PYTHON" -c "$WORK"
    problems warning:cudnn-mismatch
    in_order "$err" "warning[cudnn-mismatch]" "cuDNN version incompatibility"
    doctor_agrees "$PYTHON"
    apply_fix cudnn-mismatch
    works "$PYTHON" -c "$WORK"
    healthy
}

@test "torchrun with two processes and their data workers" {
    cat >train.py <<'PY'
import torch, torch.distributed as d
d.init_process_group("gloo")
total = sum(torch.utils.data.DataLoader(torch.ones(4), num_workers=2))
d.all_reduce(total)
assert total.item() == 8
PY
    json run --fail-on warning "$(real torch_wheel)/bin/torchrun" --nproc-per-node 2 --master-addr 127.0.0.1 --master-port $((20000 + RANDOM % 9999)) train.py
    equal "$status $(report '"\([.processes[].rank] | sort) \(.idle_ranks[])"')" "0 [null,0,1] 0-1"
}

@test "a Jupyter kernel started under run" {
    local python
    python=$(real torch_wheel)/bin/python
    mkdir -p kernels/watched
    jq -n --arg tool "$COMMAND" --arg python "$python" --arg logs "$HERE/logs" '{display_name: "watched", language: "python",
        argv: [$tool, "run", "--dir", $logs, "--", $python, "-m", "ipykernel_launcher", "-f", "{connection_file}"]}' >kernels/watched/kernel.json
    JUPYTER_PATH=$HERE launch "$python" -c 'import time, jupyter_client.manager as m
manager, client = m.start_new_kernel(kernel_name="watched")
print(client.execute_interactive("import torch, time")["content"]["status"])
client.execute("time.sleep(60)"); time.sleep(1); manager.interrupt_kernel()
print(client.get_shell_msg(timeout=20)["content"]["ename"])
manager.shutdown_kernel()'
    equal "$out" $'ok\nKeyboardInterrupt'
    json report logs
    has "$(report '.processes[] | select(.name == "ipykernel_launcher") | .libraries[].family')" cudnn
    problems ""
}
