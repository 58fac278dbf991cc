#nullable enable
using System;
using System.Collections.Generic;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>
    /// The slots of a player or a chest, as the server had confirmed them when it was read. It never
    /// changes: ask the client again for a newer one.
    /// </summary>
    public sealed unsafe class Inventory
    {
        private readonly Dictionary<string, long> _counts = new();

        internal Inventory(IntPtr inventory, Copier copier)
        {
            Name = Utf8.Read(Native.coffer_inventory_name(inventory));
            IsChest = Native.coffer_inventory_is_chest(inventory);
            Layout = Utf8.ReadOrNull(Native.coffer_inventory_layout(inventory));
            OwnName = Utf8.ReadOrNull(Native.coffer_inventory_own_name(inventory));
            Revision = Native.coffer_inventory_revision(inventory);
            Weight = Native.coffer_weight(inventory);
            WeightTier = Utf8.ReadOrNull(Native.coffer_weight_tier(inventory));
            Hand = copier.CopyOrNull(Native.coffer_hand(inventory));
            HotbarLength = (int)Native.coffer_hotbar_length(inventory);
            Belt = ReadOnlyArray<Slot?>.Of(
                Native.coffer_belt_length(inventory), i => copier.CopyOrNull(Native.coffer_belt(inventory, i)));
            ReadOnlyArray<Container> all = ReadOnlyArray<Container>.While(
                i => Native.coffer_container(inventory, i) != IntPtr.Zero,
                i => new Container(Native.coffer_container(inventory, i), copier));
            Containers = all.Where(container => !container.IsHeld);
            Held = all.Where(container => container.IsHeld);
            Orders = Order.CopyAll(inventory);
            Totals = CopyTotals(inventory, copier);
            foreach (ItemStack total in Totals)
            {
                _counts[total.Item!.Key] = total.Count;
            }
        }

        public string Name { get; }
        public bool IsChest { get; }

        /// <summary>Null for a chest without one.</summary>
        public string? Layout { get; }

        /// <summary>A player's account, or the name whose own a chest is.</summary>
        public string? OwnName { get; }
        public long Revision { get; }

        /// <summary>Of all that is carried.</summary>
        public double Weight { get; }

        /// <summary>Null below the first.</summary>
        public string? WeightTier { get; }

        /// <summary>The slot that the hand points at.</summary>
        public Slot? Hand { get; }

        /// <summary>The hotbar is the first slots of the hand's container.</summary>
        public int HotbarLength { get; }

        /// <summary>The slot that each belt slot points at.</summary>
        public ReadOnlyArray<Slot?> Belt { get; }

        /// <summary>An open bag follows the container of its slot.</summary>
        public ReadOnlyArray<Container> Containers { get; }

        /// <summary>A player's queue, or a furnace's craft, in the order in which they finish.</summary>
        public ReadOnlyArray<Order> Orders { get; }

        /// <summary>The inputs of a player's orders. They are out of reach, and in no total.</summary>
        public ReadOnlyArray<Container> Held { get; }

        /// <summary>
        /// Each item with its count in all that is carried: equipment, cursor and open bags, but no bank.
        /// </summary>
        public ReadOnlyArray<ItemStack> Totals { get; }

        /// <summary>The total of the item with that key.</summary>
        public long CountOf(string item) => _counts.TryGetValue(item, out long count) ? count : 0;

        public Container? FindContainer(string key)
        {
            foreach (Container container in Containers)
            {
                if (container.Key == key)
                {
                    return container;
                }
            }
            return null;
        }

        private static ReadOnlyArray<ItemStack> CopyTotals(IntPtr inventory, Copier copier)
        {
            var totals = new CofferStack[Native.coffer_totals(inventory, null, 0)];
            fixed (CofferStack* first = totals)
            {
                _ = Native.coffer_totals(inventory, first, (nuint)totals.Length);
            }
            return ReadOnlyArray<ItemStack>.Of(totals.Length, i => copier.Copy(totals[i]));
        }
    }
}
