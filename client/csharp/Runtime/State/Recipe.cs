#nullable enable
using System;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>A recipe, as one catalog had it.</summary>
    public sealed unsafe class Recipe
    {
        internal Recipe(byte* key, ClientHandle client, Copier copier)
        {
            Key = Utf8.Read(key);
            Name = Utf8.Read(Native.coffer_recipe_name(client, key));
            Data = Utf8.ReadOrNull(Native.coffer_recipe_data(client, key));
            Seconds = Native.coffer_recipe_seconds(client, key);
            Inputs = copier.CopyStacks(i => Native.coffer_recipe_input(client, key, i));
            Outputs = copier.CopyStacks(i => Native.coffer_recipe_output(client, key, i));
            Tools = copier.CopyStacks(i => Native.coffer_recipe_tool(client, key, i));
            AnyInputs = CopyKinds(i => Native.coffer_recipe_any(client, key, i));
            AnyTools = CopyKinds(i => Native.coffer_recipe_any_tool(client, key, i));
            Flags = ReadOnlyArray<string>.While(
                i => Native.coffer_recipe_flag(client, key, i) != null,
                i => Utf8.Read(Native.coffer_recipe_flag(client, key, i)));
        }

        public string Key { get; }

        /// <summary>The key, unless the catalog has a name.</summary>
        public string Name { get; }

        /// <summary>The game's own JSON.</summary>
        public string? Data { get; }

        /// <summary>How long one craft takes; 0 if it is done at once.</summary>
        public long Seconds { get; }
        public ReadOnlyArray<ItemStack> Inputs { get; }
        public ReadOnlyArray<ItemStack> Outputs { get; }

        /// <summary>Needed, but not spent.</summary>
        public ReadOnlyArray<ItemStack> Tools { get; }

        /// <summary>Further inputs and tools, which any items of those kinds can be.</summary>
        public ReadOnlyArray<KindAmount> AnyInputs { get; }
        public ReadOnlyArray<KindAmount> AnyTools { get; }

        /// <summary>What the game must have allowed the player, such as "anvil".</summary>
        public ReadOnlyArray<string> Flags { get; }

        private static ReadOnlyArray<KindAmount> CopyKinds(Func<nuint, CofferTag> at) =>
            ReadOnlyArray<KindAmount>.While(
                i => at(i).name != null, i => new KindAmount(Utf8.Read(at(i).name), at(i).value));
    }
}
