#nullable enable
using Coffer.Interop;

namespace Coffer
{
    /// <summary>What a slot held when it was read. The default value is an empty slot's.</summary>
    public readonly struct ItemStack
    {
        internal ItemStack(CofferStack stack, Item item, Traits? traits)
        {
            Item = item;
            Count = stack.count;
            Serial = stack.serial;
            IsTurned = stack.is_turned != 0;
            Weight = Native.coffer_stack_weight(stack);
            Traits = traits;
        }

        /// <summary>Null if the slot is empty.</summary>
        public Item? Item { get; }
        public long Count { get; }

        /// <summary>0 for a plain stack of an item that stacks, and for a predicted new one.</summary>
        public long Serial { get; }
        public bool IsTurned { get; }

        /// <summary>Of all its units, and a bag's contents.</summary>
        public double Weight { get; }

        /// <summary>By name.</summary>
        public ReadOnlyArray<Tag> Tags => Traits?.Tags ?? ReadOnlyArray<Tag>.Empty;

        /// <summary>The JSON that the game has given this stack.</summary>
        public string? Data => Traits?.Data;

        /// <summary>The player or account that it is bound to; null if it is free.</summary>
        public string? BoundTo => Traits?.BoundTo;

        /// <summary>A bag's slots, open or closed, up to the last that is filled.</summary>
        public ReadOnlyArray<ItemStack> Contents => Traits?.Contents ?? ReadOnlyArray<ItemStack>.Empty;

        internal Traits? Traits { get; }

        /// <summary>0 if the stack has no such tag.</summary>
        public long GetTag(string name)
        {
            foreach (Tag tag in Tags)
            {
                if (tag.Name == name)
                {
                    return tag.Value;
                }
            }
            return 0;
        }

        public override string ToString() => Item == null ? "empty" : $"{Count} {Item.Key}";
    }

    /// <summary>The parts of a stack that most stacks lack.</summary>
    internal sealed unsafe class Traits
    {
        public Traits(CofferStack stack, Copier copier)
        {
            Tags = Copier.CopyTags(i => Native.coffer_tag_at(stack, i));
            Data = Utf8.ReadOrNull(Native.coffer_stack_data(stack));
            BoundTo = Utf8.ReadOrNull(Native.coffer_stack_bound_to(stack));
            Contents = ReadOnlyArray<ItemStack>.Of(
                Native.coffer_bag_length(stack), i => copier.Copy(Native.coffer_bag_stack(stack, i)));
        }

        public ReadOnlyArray<Tag> Tags { get; }
        public string? Data { get; }
        public string? BoundTo { get; }
        public ReadOnlyArray<ItemStack> Contents { get; }
    }
}
