#!/usr/bin/env bash
# Installs both packages outside the checkout, and runs the manual's first example. Usage: packages.sh FOLDER VERSION
packages=$(realpath "$1") version=$2
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
# shellcheck source=tests/csharp/runtimes.sh
source "$ROOT/tests/csharp/runtimes.sh"

# Each in a folder of its own.
plays_twice() {
    mkdir "$1"
    use_runtime "$1"
    for gold in 10 20; do
        exits 0 env --chdir="$1" timeout 120 "${RUN[@]}" "$2"
        says "ann has $gold Gold"
    done
}

awk '/^```csharp/ {on = 1; next} on && /^```/ {exit} on' "$ROOT/docs/csharp.md" >Program.cs

tar -xzf "$packages/org.coffer.client-$version.tgz"
exits 0 test "$(jq -r .version package/package.json)" = "$version"
exits 0 test -d "package/$(jq -r '.samples[0].path' package/package.json)"
exits 0 diff <(find package -mindepth 1 ! -name '*~' ! -name '*.meta' -printf '%p.meta\n' | sort) \
    <(find package -name '*.meta' | sort)
exits 0 test -z "$(grep -rh --include='*.meta' '^guid: ' package | sort | uniq -d)"
# Projects refer to the assembly by this.
exits 0 grep -qx 'guid: 28aeba527e8187341124f9b74d8baa73' package/Runtime/Coffer.Client.asmdef.meta

# As Unity does: the compiler alone, with C# 9 and .NET Standard, on the sources that the asmdef covers.
csc=("$DOTNET_ROOT/dotnet" "$DOTNET_ROOT"/sdk/*/Roslyn/bincore/csc.dll -nologo -noconfig -langversion:9 -warnaserror
    -reference:"$DOTNET_ROOT/packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll")
assembly=game/$(jq -r .name package/Runtime/*.asmdef).dll
mkdir game
exits 0 "${csc[@]}" -target:library -unsafe -out:"$assembly" -recurse:'package/Runtime/*.cs'
exits 0 "${csc[@]}" -reference:"$assembly" -out:game/Game.dll Program.cs package/Samples~/*/*.cs "$ROOT/tests/csharp/UnityEngine.cs"
cp package/Plugins/Linux/*.so package/Plugins/Windows/*.dll game/
cp "$ROOT/tests/csharp/Coffer.Tests.runtimeconfig.json" game/Game.runtimeconfig.json
plays_twice mono "$WORK/game/Game.dll"
plays_twice wine "$WORK/game/Game.dll"

mkdir app
mv Program.cs app/
cat >app/App.csproj <<END
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><OutputType>Exe</OutputType><TargetFramework>net8.0</TargetFramework></PropertyGroup>
  <ItemGroup><PackageReference Include="Coffer.Client" Version="$version" /></ItemGroup>
</Project>
END
NUGET_PACKAGES=$WORK/nuget exits 0 "$DOTNET_ROOT/dotnet" build app --source "$packages" --disable-build-servers \
    -maxCpuCount:1 -warnAsError -p:RunAnalyzers=false
plays_twice dotnet "$WORK/app/bin/Debug/net8.0/App.dll"
echo "csharp: the first example has run from both packages"
