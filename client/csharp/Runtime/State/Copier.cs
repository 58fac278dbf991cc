#nullable enable
using System;
using System.Collections.Generic;
using System.Text;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>
    /// Copies what libcoffer lends, so that nothing that the game holds points into native memory.
    /// Each item, and each name from the catalog, is copied once.
    /// </summary>
    internal sealed unsafe class Copier
    {
        private const int NameBytesMax = 256;

        private readonly Dictionary<long, Item> _itemsByAddress = new();
        private readonly Dictionary<int, string> _namesByHash = new();

        public static ReadOnlyArray<Tag> CopyTags(Func<nuint, CofferTag> at) =>
            ReadOnlyArray<Tag>.While(i => at(i).name != null, i => new Tag(Utf8.Read(at(i).name), at(i).value));

        public static ReadOnlyArray<Amount> CopyRolled(CofferEvent* from) => ReadOnlyArray<Amount>.While(
            i => Native.coffer_rolled(from, i) != null,
            i => new Amount(Utf8.Read(Native.coffer_rolled(from, i)->item), Native.coffer_rolled(from, i)->count));

        /// <summary>Null for no one.</summary>
        public static Owner? Copy(CofferOwner owner) =>
            owner.name == null ? null : new Owner(owner.kind, Utf8.Read(owner.name));

        /// <summary>Must come before the old catalog is freed, since new items can then get its addresses.</summary>
        public void ForgetCatalog()
        {
            _itemsByAddress.Clear();
            _namesByHash.Clear();
        }

        public Item? CopyItem(IntPtr item)
        {
            if (item == IntPtr.Zero)
            {
                return null;
            }
            if (!_itemsByAddress.TryGetValue((long)item, out Item? copy))
            {
                copy = _itemsByAddress[(long)item] = new Item(item);
            }
            return copy;
        }

        /// <summary>For the few short texts that the catalog bounds, such as the keys of containers.</summary>
        public string? CopyName(byte* name)
        {
            if (name == null || Utf8.BytesOf(name).Length > NameBytesMax)
            {
                return Utf8.ReadOrNull(name);
            }
            Span<char> characters = stackalloc char[NameBytesMax];
            characters = characters[..Encoding.UTF8.GetChars(Utf8.BytesOf(name), characters)];
            int hash = 0;
            foreach (char character in characters)
            {
                hash = unchecked((hash ^ character) * 16777619);
            }
            if (!_namesByHash.TryGetValue(hash, out string? copy) || !characters.SequenceEqual(copy.AsSpan()))
            {
                copy = _namesByHash[hash] = new string(characters);
            }
            return copy;
        }

        public Slot Copy(CofferSlot slot) => new(slot.inventory, CopyName(slot.container), (int)slot.index);

        /// <summary>Null where C gives an index of -1.</summary>
        public Slot? CopyOrNull(CofferSlot slot) => slot.index < 0 ? null : Copy(slot);

        /// <param name="stack">What to copy.</param>
        /// <param name="known">An earlier copy of its traits, if there is one.</param>
        public ItemStack Copy(CofferStack stack, Traits? known = null) => CopyItem(stack.item) is Item item
            ? new ItemStack(stack, item, stack.traits == IntPtr.Zero ? null : known ?? new Traits(stack, this))
            : default;

        /// <summary>Of a list that ends with an empty stack.</summary>
        public ReadOnlyArray<ItemStack> CopyStacks(Func<nuint, CofferStack> at) =>
            ReadOnlyArray<ItemStack>.While(i => at(i).item != IntPtr.Zero, i => Copy(at(i)));
    }
}
