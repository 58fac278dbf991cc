#nullable enable
using System;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>One group of an inventory's slots, as the server had confirmed it when it was read.</summary>
    public sealed unsafe class Container
    {
        private readonly ReadOnlyArray<int> _corners;

        internal Container(IntPtr container, Copier copier)
        {
            Key = Utf8.Read(Native.coffer_container_key(container));
            Shape = Native.coffer_container_shape(container);
            Capacity = (int)Native.coffer_container_capacity(container);
            GridWidth = (int)Native.coffer_grid_width(container);
            Weight = Native.coffer_container_weight(container);
            MaxWeight = Native.coffer_container_max_weight(container);
            Tier = Utf8.ReadOrNull(Native.coffer_container_tier(container));
            IsBank = Native.coffer_container_is_bank(container);
            IsTakeOnly = Native.coffer_container_is_take_only(container);
            IsLocked = Native.coffer_container_is_locked(container);
            Stacks = ReadOnlyArray<ItemStack>.Of(Native.coffer_container_length(container),
                i => copier.Copy(Native.coffer_container_stack(container, i)));
            SlotNames = ReadOnlyArray<string>.While(
                i => Native.coffer_slot_name(container, (long)i) != null,
                i => Utf8.Read(Native.coffer_slot_name(container, (long)i)));
            _corners = ReadOnlyArray<int>.Of(
                Shape == Shape.Grid ? Stacks.Count : 0, i => (int)Native.coffer_grid_corner(container, i));
        }

        public string Key { get; }
        public Shape Shape { get; }
        public int Capacity { get; }

        /// <summary>A grid's cells are numbered row by row. It is 0 for other shapes.</summary>
        public int GridWidth { get; }
        public double Weight { get; }

        /// <summary>0 for no limit.</summary>
        public double MaxWeight { get; }
        public string? Tier { get; }
        public bool IsBank { get; }
        public bool IsTakeOnly { get; }

        /// <summary>A bank that the game has not allowed.</summary>
        public bool IsLocked { get; }

        /// <summary>
        /// One for each slot to draw: for a list those in use, and more than the capacity while stacks
        /// lie past its end.
        /// </summary>
        public ReadOnlyArray<ItemStack> Stacks { get; }

        /// <summary>Such as "head". It is empty if the slots have only numbers.</summary>
        public ReadOnlyArray<string> SlotNames { get; }

        internal bool IsHeld => Key.StartsWith('@');

        /// <summary>The slot of the stack that covers a grid's cell; else the cell itself.</summary>
        public int GetCorner(int cell) => cell >= 0 && cell < _corners.Count ? _corners[cell] : cell;

        /// <summary>-1 if there is none of that name.</summary>
        public int FindSlot(string name)
        {
            int index = SlotNames.Count - 1;
            while (index >= 0 && SlotNames[index] != name)
            {
                index--;
            }
            return index;
        }
    }
}
