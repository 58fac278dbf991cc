#nullable enable
using System;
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

        /// <summary>On the world clock; null if it is not ageing.</summary>
        public long? SpoilsAtMilliseconds => Traits?.SpoilsAtMilliseconds;

        /// <summary>How long new units would last at the pace at which it ages; 0 if it has no age.</summary>
        public long ShelfLifeMilliseconds => Traits?.ShelfLifeMilliseconds ?? 0;

        internal Traits? Traits { get; }

        /// <summary>
        /// At that <see cref="CofferClient.ClockMilliseconds"/>: from 1 if it is new, or does not spoil, down to 0.
        /// </summary>
        public double GetFreshness(long clockMilliseconds) => SpoilsAtMilliseconds is long spoilsAt
            ? Math.Clamp((double)(spoilsAt - clockMilliseconds) / ShelfLifeMilliseconds, 0, 1)
            : Traits?.StoppedFreshness ?? 1;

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
            long spoilsAt = Native.coffer_spoils_at_ms(stack);
            SpoilsAtMilliseconds = spoilsAt < 0 ? null : spoilsAt;
            ShelfLifeMilliseconds = Native.coffer_shelf_life_ms(stack);
            StoppedFreshness = spoilsAt < 0 ? Native.coffer_freshness(stack, 0) : null;
        }

        public ReadOnlyArray<Tag> Tags { get; }
        public string? Data { get; }
        public string? BoundTo { get; }
        public ReadOnlyArray<ItemStack> Contents { get; }
        public long? SpoilsAtMilliseconds { get; }
        public long ShelfLifeMilliseconds { get; }
        public double? StoppedFreshness { get; }
    }
}
