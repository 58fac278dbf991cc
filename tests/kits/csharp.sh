# shellcheck shell=bash
# What ./dev does for C# and Unity. The tools and all that they build are kept in build/csharp.
CSHARP_TOOLS=$PWD/build/csharp
MONO_NEEDS=("mono-runtime mono" "libmono-system-core4.0-cil /usr/lib/mono/4.5/System.Core.dll")

# install_dotnet FOLDER PLATFORM PACKAGE: from conda-forge, since Debian has no .NET.
install_dotnet() {
    [[ ! -f $1/is-installed ]] || return 0
    CONDA_OVERRIDE_WIN=10 install_from_conda "$1" --platform "${@:2}"
    touch "$1/is-installed"
}

# Sets DOTNET_ROOT. Nothing is asked of NuGet's servers, or written outside build/.
find_dotnet() {
    install_dotnet "$CSHARP_TOOLS/sdk" linux-64 dotnet-sdk=8
    export DOTNET_ROOT=$CSHARP_TOOLS/sdk/lib/dotnet DOTNET_CLI_HOME=$CSHARP_TOOLS/home
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
    mkdir -p "$DOTNET_CLI_HOME"
}

# Mono has .NET Standard's facade only in mono-devel, which would install over a hundred packages.
find_mono() {
    install_missing "${MONO_NEEDS[@]}"
    local folder=$CSHARP_TOOLS/mono
    [[ ! -f $folder/netstandard.dll ]] || return 0
    mkdir -p "$folder"
    (cd "$folder" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" mono-devel)
    dpkg-deb --fsys-tarfile "$folder"/mono-devel*.deb |
        tar -x -C "$folder" --strip-components=6 ./usr/lib/mono/4.5/Facades/netstandard.dll
    rm "$folder"/mono-devel*.deb
}

# run_msbuild build|pack PROJECT [OPTION]...: the SDK's analyzers and .editorconfig's style are the lint.
run_msbuild() {
    find_dotnet
    "$DOTNET_ROOT/dotnet" "$@" --configuration Release --artifacts-path "$CSHARP_TOOLS" --verbosity quiet \
        --source "$DOTNET_CLI_HOME" --disable-build-servers -maxCpuCount:1 -warnAsError -p:Version="$(project_version)" \
        -p:EnableNETAnalyzers=true -p:AnalysisLevel=8-recommended -p:EnforceCodeStyleInBuild=true \
        -p:GenerateDocumentationFile=true -p:NoWarn=CS1591 -p:IncludeSourceRevisionInInformationalVersion=false
}

# gather_csharp_runtimes FOLDER LINUX_BUILD WINDOWS_BUILD: the native libraries, laid out for NuGet.
gather_csharp_runtimes() {
    rm -rf "$1"
    mkdir -p "$1"/{linux-x64,win-x64}/native
    cp "$2/client/libcoffer.so" "$2/server/embedded/libcoffer_server.so" "$1/linux-x64/native/"
    cp "$3"/bin/{coffer,coffer_server}.dll "$1/win-x64/native/"
    # The game's process may have another OpenSSL or libuv, with which these must not mix.
    if nm --dynamic --defined-only --format=just-symbols "$1"/linux-x64/native/* | grep -v '^coffer_'; then
        echo "dev: the libraries for C# export these, which are not Coffer's" >&2
        exit 1
    fi
    strip "$1"/linux-x64/native/*
    x86_64-w64-mingw32-strip "$1"/win-x64/native/*
}

# pack_csharp FOLDER LINUX_BUILD WINDOWS_BUILD: leaves the Unity package and the NuGet package there.
pack_csharp() {
    local stage=$CSHARP_TOOLS/stage
    gather_csharp_runtimes "$stage/runtimes" "$2" "$3"
    rm -rf "$stage/licences"
    mkdir -p "$stage/licences" "$1"
    cp LICENSE "$stage/licences/coffer.txt"
    # A build has this folder if it has linked pinned sources in.
    find "$2" "$3" -maxdepth 2 -path '*/licences/*' -exec cp {} "$stage/licences/" \;
    cp /usr/share/doc/mingw-w64-common/copyright "$stage/licences/mingw-w64.txt" # its runtime is linked in
    client/csharp/pack_for_unity "$(project_version)" "$stage" "$1"
    run_msbuild pack client/csharp -p:CofferStage="$stage" -p:PackageOutputPath="$(realpath "$1")"
}

package_kit_csharp() {
    local options=(-DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG") folder
    install_missing "jq jq"
    configure_windows build/windows-release "${options[@]}"
    configure build/linux-release "${options[@]}" -DCOFFER_PROGRAMS=OFF -DCOFFER_EMBEDDED=ON \
        -DCOFFER_PINNED_SOURCES=ON -DCOFFER_ARCHIVES="${COFFER_ARCHIVES:-$PWD/build/archives}"
    for folder in build/{linux,windows}-release; do
        cmake --build "$folder" --target coffer_shared coffer_server_shared
    done
    pack_csharp build/package build/{linux,windows}-release
}

try_kit_csharp() {
    install_missing "jq jq" "libcmocka-dev module:cmocka"
    configure build -DCOFFER_TESTS=ON
    cmake --build build --target coffer_shared coffer_server_shared conformance-live
    build_windows
    find_mono
    install_dotnet "$CSHARP_TOOLS/windows" win-64 --no-deps dotnet-runtime=10
    run_msbuild build tests/csharp
    tests/csharp/coverage.sh

    pack_csharp "$CSHARP_TOOLS/packages" build build/windows
    tests/csharp/packages.sh "$CSHARP_TOOLS/packages" "$(project_version)"
    # Each runtime looks for them beside the assembly.
    cp "$CSHARP_TOOLS"/stage/runtimes/*/native/* "$CSHARP_TOOLS/bin/Coffer.Tests/release/"
    local runtime
    for runtime in dotnet mono wine; do
        tests/csharp/run $runtime
    done
    wineserver --wait
}

prepare_sharer_csharp() {
    cmake --build build --target coffer_shared
    run_msbuild build tests/csharp
    cp build/client/libcoffer.so "$CSHARP_TOOLS/bin/Coffer.Tests/release/"
}

run_sharer_csharp() {
    find_dotnet
    DOTNET_EnableDiagnostics=0 exec "$DOTNET_ROOT/dotnet" "$CSHARP_TOOLS/bin/Coffer.Tests/release/Coffer.Tests.dll" share
}
