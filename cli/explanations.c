#include "cli/explanations.h"

const Explanation explanations[CODE_COUNT] = {
    [DRIVER_STUB] = {"The toolkit's stub was loaded as the driver.", "error",
                     "The CUDA toolkit ships a libcuda.so in its stubs folder, so that programs "
                     "can be linked on machines "
                     "without a driver. Every function in it fails. It does harm once something "
                     "asks for that name, or a "
                     "libcuda.so.1 link to it is on the loader's path.",
                     "Take the stubs folder out of LD_LIBRARY_PATH and ld.so.conf. It belongs in "
                     "LIBRARY_PATH, for the linker.",
                     "CUDA driver is a stub library\nfailed call to cuInit: UNKNOWN ERROR (34)"},
    [SONAME_MISMATCH] = {"A file named for one major version holds another.", "error",
                         "A library was linked or renamed to pass for another major. Majors differ "
                         "in their functions and "
                         "structures, so this fails at load, or later and less clearly.",
                         "Undo the link, and install the major that the program asks for. Two "
                         "majors can be installed side by side.",
                         "version `libcudnn.so.8' not found"},
    [LIBRARY_BROKEN] = {"The file that was found can't be loaded.",
                        "error; a note if the program can do without it",
                        "It is empty, cut short, unreadable or for another CPU, or it lacks a "
                        "symbol. A missing symbol usually "
                        "means that an older copy comes earlier on the loader's path than the one "
                        "the program came with.",
                        "Put the good copy first, or reinstall the package. An empty libcuda.so.1 "
                        "comes from an image that was saved "
                        "from a container with a GPU.",
                        "undefined symbol: __nvJitLinkComplete_12_4, version "
                        "libnvJitLink.so.12\nlibcuda.so.1: file too short"},
    [DRIVER_MISSING] =
        {"NVIDIA's driver is not there.",
         "note; a warning if the machine has an NVIDIA GPU or cudnnCreate is called; an error if "
         "the program can't start",
         "There is no libcuda.so.1. It comes with the driver, never with the toolkit, pip or "
         "conda. On a machine "
         "without a GPU this is normal.",
         "Install the driver on the host. Start a container with --gpus all (Docker) or --nv "
         "(Apptainer). For WSL2, "
         "install the driver on Windows only.",
         "Found no NVIDIA driver on your system\nCould not load dynamic library 'libcuda.so.1'"},
    [DRIVER_MISMATCH] = {"The driver library does not fit the kernel module or the GPU.", "error",
                         "The library and the module must be of one release. They part when the "
                         "driver is upgraded without a "
                         "restart, when a container's compat folder is on the path, or when a "
                         "Linux driver is installed inside WSL2.",
                         "Restart after an upgrade. Otherwise take the wrong library's folder off "
                         "the loader's path.",
                         "system has unsupported display driver / cuda driver combination\nforward "
                         "compatibility was attempted on non supported HW"},
    [DRIVER_TOO_OLD] = {"The driver can't run this CUDA.",
                        "warning when a table predicts it; an error once a call fails",
                        "CUDA 11 needs driver 450, CUDA 12 needs 525 and CUDA 13 needs 580. Within "
                        "a major an older driver will do, "
                        "except that it can't compile newer PTX.",
                        "Upgrade the driver, or install the framework's build for the older CUDA.",
                        "CUDA driver version is insufficient for CUDA runtime version\nThe NVIDIA "
                        "driver on your system is too old"},
    [CUDA_AFTER_FORK] =
        {"CUDA was used in a child of a process that had started it.", "error",
         "CUDA's state does not survive fork. Even asking whether a GPU is available can start it.",
         "Start workers with spawn, or fork before the first CUDA call.",
         "Cannot re-initialize CUDA in forked subprocess\ninitialization error"},
    [NO_DEVICE] =
        {"The driver sees no GPU.",
         "note; a warning if the machine has an NVIDIA GPU or cudnnCreate is called, unless the "
         "GPU was hidden on purpose",
         "CUDA_VISIBLE_DEVICES hides every GPU or names one that is not there, or the container or "
         "the scheduler "
         "gave the job none.",
         "Compare `nvidia-smi -L` with CUDA_VISIBLE_DEVICES, and ask the scheduler for a GPU.",
         "no CUDA-capable device is detected"},
    [DRIVER_BROKEN] = {"The driver failed to start.", "error",
                       "Status 999 often follows a suspend. Status 802 means that a machine with "
                       "NVSwitch is waiting for its "
                       "fabric manager.",
                       "For 999, reload the nvidia_uvm module or restart. For 802, start "
                       "nvidia-fabricmanager. Otherwise see "
                       "nvidia-smi and dmesg.",
                       "Unexpected error from cudaGetDeviceCount()\nsystem not yet initialized"},
    [CUDNN_MIXED] = {"cuDNN's parts come from different releases.",
                     "error; a note if only the front differs",
                     "From version 8, libcudnn is a small front that opens libcudnn_* parts as "
                     "they are needed. The parts must "
                     "agree down to the patch. LD_LIBRARY_PATH can replace some of them even where "
                     "the framework's RPATH has "
                     "fixed the front.",
                     "Put one complete cuDNN first on the loader's path, or take the other off it.",
                     "CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH\nCUDNN_STATUS_VERSION_MISMATCH"},
    [LIBRARY_UNREACHABLE] =
        {"A library is on this machine, where the loader does not look.",
         "error; a note if it is optional, or if the program carries on where there is no GPU",
         "pip puts NVIDIA's libraries in folders that only some frameworks know about. Setting "
         "LD_LIBRARY_PATH "
         "inside a running program or notebook has no effect, as the loader reads it once, at "
         "start.",
         "Run the export line that the finding gives, before the program starts.",
         "Failed to load library libonnxruntime_providers_cuda.so with error\nCannot dlopen some "
         "GPU libraries\n"
         "Unable to load any of {libcudnn_ops.so.9.1.0, ...}\nInvalid handle. Cannot load symbol"},
    [LIBRARY_MISSING] =
        {"A library was not found anywhere.",
         "error; a note if it is optional, or if the program carries on where there is no GPU",
         "No copy of the right major is in the Python environment, the conda prefix, a toolkit's "
         "folder, the "
         "loader's cache or beside the caller. Another major can't stand in.",
         "Install that major. If the environment needs another as well, install this one in a "
         "folder of its own.",
         "Could not load dynamic library 'libcudnn.so.8'\nCould not load library "
         "libcudnn_ops_infer.so.8\n"
         "Unable to load cuDNN. Is it installed?\nCannot load cudnn shared library"},
    [GPU_MEMORY_FULL] =
        {"cuDNN failed on a GPU that is full.", "error",
         "A call failed, and the smoke test then measured less than 256 MiB free. Memory is never "
         "blamed without "
         "that measurement.",
         "Find what holds the memory with nvidia-smi. For TensorFlow, set "
         "TF_FORCE_GPU_ALLOW_GROWTH=true.",
         "Could not create cudnn handle: CUDNN_STATUS_INTERNAL_ERROR\nCUDNN_STATUS_ALLOC_FAILED"},
    [GPU_UNSUPPORTED] =
        {"This cuDNN or CUDA does not support this GPU.",
         "warning when a table predicts it; an error once a call fails",
         "cuDNN 9.11 and CUDA 13 need compute capability 7.5. cuDNN 7.6 ends there.",
         "For an older GPU, use cuDNN 9.10.2 with a framework built for CUDA 12 and for that cuDNN "
         "or an older one.",
         "CUDNN_STATUS_NOT_SUPPORTED_ARCH_MISMATCH\nis not compatible with devices with SM < 7.5\n"
         "no kernel image is available for execution on the device"},
    [CUDA_MAJOR_MISMATCH] = {"A library was built for another CUDA than its user.",
                             "warning; an error once a call fails",
                             "Each cuDNN release has one build for each CUDA major, under the same "
                             "file names. pip lets "
                             "nvidia-cudnn-cu12 and nvidia-cudnn-cu13 overwrite each other.",
                             "Remove the wrong wheel, then force a reinstall of the right one.",
                             NULL},
    [CUDNN_MISMATCH] =
        {"The cuDNN that was bound is not one that the caller accepts.",
         "warning; an error once TensorFlow, JAX or a program described by CUDNNWATCH_BUILT_WITH "
         "calls it",
         "A program needs the major that it was built with, and at least that minor. Before cuDNN "
         "7 the minor had to "
         "be equal. Usually a good copy is installed, and an older one comes first on the loader's "
         "path.",
         "Put the good copy first, or install one. Copying newer headers changes nothing.",
         "Failed to get convolution algorithm\nLoaded runtime CuDNN library: 8.0.5 but source was "
         "compiled with: 8.1.0\n"
         "cuDNN version incompatibility: PyTorch was compiled  against\nOutdated cuDNN "
         "installation found\n"
         "TensorRT was linked against cuDNN\nThe installed Paddle is compiled with CUDNN"},
    [CUDNN_MULTIPLE] =
        {"One process holds two complete cuDNNs.",
         "warning; a note if their majors differ, each caller binds its own and nothing fails",
         "Two frameworks brought one each. That can work, so it is never given as the cause of a "
         "failure.",
         "To rule it out, use builds that share one cuDNN, or separate processes.", NULL},
    [HEADER_MISMATCH] =
        {"cuDNN's headers and the library beside them differ.", "warning; from doctor only",
         "Guides tell you to read cuDNN's version from its header, but programs run the library.",
         "Install both from one release.", NULL},
    [INIT_FAILED] =
        {"cudnnCreate failed.", "error",
         "This is a symptom. Its `cause` names the finding behind it, where one was seen.",
         "Mend the cause. Without one, turn on cuDNN's own log with CUDNN_LOGLEVEL_DBG=1 and "
         "CUDNN_LOGDEST_DBG=stderr.",
         "Could not create cudnn handle\ncuDNN error: CUDNN_STATUS_NOT_INITIALIZED\nCUDNN failure "
         "1: CUDNN_STATUS_NOT_INITIALIZED"},
    [CALL_FAILED] = {"cuDNN work failed for good.", "error",
                     "The program's last cuDNN operation failed. Frameworks try algorithms and "
                     "plans that fail, so a failure "
                     "followed by a success is not reported, and nor is NOT_SUPPORTED or BAD_PARAM "
                     "in a program that ends well.",
                     "Mend the cause, if one is named. Otherwise run with CUDA_LAUNCH_BLOCKING=1: "
                     "the fault may be an earlier kernel's.",
                     "cuDNN error: CUDNN_STATUS_EXECUTION_FAILED\ncuDNN failed with status"},
    [SMOKE_FAILED] = {"The smoke test failed.", "error",
                      "A tiny convolution, in a process of its own, did not give the right "
                      "numbers. The stage says how far it got: "
                      "load, driver, context, create, convolve or verify.",
                      "Mend the cause, if one is named. `cudnnwatch smoke --cudnn FILE` repeats "
                      "the test without the job.",
                      NULL},
    [RANKS_DIFFER] =
        {"Some ranks bound another version than the rest.", "note; from run and report only",
         "The hosts of one job have different drivers or libraries, which can make one rank "
         "slower, or its numbers differ.",
         "Give every host the same environment. `--fail-on ranks-differ` makes this a gate.", NULL},
    [GPU_NOT_USED] = {"The job, or one of its ranks, did no work on the GPU.",
                      "note; an error under --require-gpu",
                      "No cuDNN operation and no kernel launch succeeded. Loading a library or "
                      "making a handle is not use.",
                      "Mend the cause, if one is named. Otherwise check that the framework is a "
                      "GPU build, and that the model is "
                      "put on the GPU.",
                      "Failed to create CUDAExecutionProvider"},
    [CUDART_DIFFERS] = {"cuDNN was built with another minor of the same CUDA.", "note",
                        "This is harmless: from CUDA 11, one cuDNN build serves a whole major.",
                        "None. Do not downgrade.", NULL},
};
