# shellcheck shell=bash
# How to run a C# program on each runtime, with the tools that tests/kits/csharp.sh has put in build/.

# use_runtime dotnet|mono|wine: sets RUN to the command that runs an assembly, and exports what it needs.
use_runtime() {
    local tools=$ROOT/build/csharp
    export DOTNET_EnableDiagnostics=0 LC_ALL=C.UTF-8
    # shellcheck disable=SC2034 # for the caller
    case $1 in
    dotnet) RUN=("$DOTNET_ROOT/dotnet") ;;
    mono) RUN=(env MONO_PATH="$tools/mono" mono --debug) ;;
    wine) RUN=(wine "$tools/windows/dotnet/dotnet.exe") ;;
    esac
}
