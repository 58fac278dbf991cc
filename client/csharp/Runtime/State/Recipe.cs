#nullable enable
using Coffer.Interop;

namespace Coffer
{
    /// <summary>A recipe, as one catalog had it.</summary>
    public sealed unsafe class Recipe
    {
        internal Recipe(byte* key, ClientHandle client, Copier copier)
        {
            Key = Utf8.Read(key);
            Inputs = copier.CopyStacks(i => Native.coffer_recipe_input(client, key, i));
            Outputs = copier.CopyStacks(i => Native.coffer_recipe_output(client, key, i));
            Tools = copier.CopyStacks(i => Native.coffer_recipe_tool(client, key, i));
            Flags = ReadOnlyArray<string>.While(
                i => Native.coffer_recipe_flag(client, key, i) != null,
                i => Utf8.Read(Native.coffer_recipe_flag(client, key, i)));
        }

        public string Key { get; }
        public ReadOnlyArray<ItemStack> Inputs { get; }
        public ReadOnlyArray<ItemStack> Outputs { get; }

        /// <summary>Needed, but not spent.</summary>
        public ReadOnlyArray<ItemStack> Tools { get; }

        /// <summary>What the game must have allowed the player, such as "anvil".</summary>
        public ReadOnlyArray<string> Flags { get; }
    }
}
