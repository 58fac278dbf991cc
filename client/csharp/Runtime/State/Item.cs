#nullable enable
using System;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>An item's definition, as one catalog had it. Compare items by <see cref="Key"/>.</summary>
    public sealed unsafe class Item
    {
        internal Item(IntPtr item)
        {
            Id = Native.coffer_item_id(item);
            Key = Utf8.Read(Native.coffer_item_key(item));
            Name = Utf8.Read(Native.coffer_item_name(item));
            Description = Utf8.ReadOrNull(Native.coffer_item_description(item));
            Icon = Utf8.ReadOrNull(Native.coffer_item_icon(item));
            Type = Utf8.ReadOrNull(Native.coffer_item_type(item));
            Equip = Utf8.ReadOrNull(Native.coffer_item_equip(item));
            Data = Utf8.ReadOrNull(Native.coffer_item_data(item));
            UseText = Utf8.ReadOrNull(Native.coffer_item_use_text(item));
            SlotTags = ReadOnlyArray<string>.While(
                i => Native.coffer_item_slot_tag(item, i) != null,
                i => Utf8.Read(Native.coffer_item_slot_tag(item, i)));
            StartingTags = Copier.CopyTags(i => Native.coffer_item_starting_tag(item, i));
            Weight = Native.coffer_item_weight(item);
            Width = (int)Native.coffer_item_width(item);
            Height = (int)Native.coffer_item_height(item);
            BagSlots = (int)Native.coffer_item_bag_slots(item);
            MaxStack = Native.coffer_item_max_stack(item);
            Binds = Native.coffer_item_binds(item);
            IsBound = Native.coffer_item_is_bound(item);
            CanUse = Native.coffer_item_can_use(item);
            CanDiscard = Native.coffer_item_can_discard(item);
            IsPlaceholder = Native.coffer_item_is_placeholder(item);
        }

        public long Id { get; }
        public string Key { get; }

        /// <summary>The key, if the catalog gives no name.</summary>
        public string Name { get; }
        public string? Description { get; }
        public string? Icon { get; }
        public string? Type { get; }

        /// <summary>The slot that it is made for.</summary>
        public string? Equip { get; }

        /// <summary>JSON.</summary>
        public string? Data { get; }
        public string? UseText { get; }
        public ReadOnlyArray<string> SlotTags { get; }
        public ReadOnlyArray<Tag> StartingTags { get; }
        public double Weight { get; }
        public int Width { get; }
        public int Height { get; }

        /// <summary>0 unless it is a bag.</summary>
        public int BagSlots { get; }
        public long MaxStack { get; }
        public Binds Binds { get; }
        public bool IsBound { get; }
        public bool CanUse { get; }
        public bool CanDiscard { get; }

        /// <summary>It stands for an item that has left the catalog, of which only the key is known.</summary>
        public bool IsPlaceholder { get; }

        public override string ToString() => Key;
    }
}
